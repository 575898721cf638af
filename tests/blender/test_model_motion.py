"""Whatever moves a model in Blender moves it alike in real Ogre, and again after an import."""

import sys

import pytest
from support.posing import MILLIMETRE, OGRES, drawn, moments_of, posed, worst_error

TOLERANCE = 2 * MILLIMETRE


def build(kit, case):
    """Returns the names of the animations, and the origin in Blender."""
    return getattr(kit.motions, case)(kit, kit.rigs)


def export(kit, dialect):
    before = kit.motions.state()
    said = kit.export_model(dialect=dialect)
    assert kit.motions.state() == before
    return said


def expected(kit, moments, origin):
    return kit.motions.samples(kit.rigs, moments, origin)


def import_and_export(kit):
    kit.reset(kit.media)
    kit.load(kit.media / "meshes/imp.mesh")
    kit.export_model("again")


def check(blender, media, case, ogre="ogre"):
    names, origin = blender(build, case)
    said = blender(export, "SION_TOWER" if ogre == "ogre" else "OGRE")
    moments = moments_of(*names)
    found = posed(media / "meshes/imp.mesh", moments, ogre)
    assert sorted(found["animations"]) == sorted(names)
    assert worst_error(drawn(found), blender(expected, moments, origin)) < TOLERANCE
    low, high = found["bounds"][:3], found["bounds"][3:]
    for point in (it for frame in found["frames"] for it in frame):
        assert all(a <= it <= b for a, it, b in zip(low, point, high, strict=True))
    blender(import_and_export)
    again = posed(media / "meshes/again.mesh", moments, ogre)
    assert worst_error(drawn(again), drawn(found)) < TOLERANCE
    return said, found


@pytest.mark.parametrize("ogre", OGRES)
@pytest.mark.parametrize(
    "case",
    [
        "six_actions",
        "keyed_shapes",
        "keyed_properties",
        "keyed_target",
        "properties_of_others",
        "spare_properties",
        "properties_of_the_scene",
        "spare_motion",
        "influence_left_on",
        "stashed_target",
        "still_prop",
        "still_part",
        "still_rig",
        "still_shape",
        "muted_strip",
        "action_constraint",
        "unmuted_shape",
        "driver_that_reads_the_scene",
        "from_fbx",
        "fbx_takes",
        "rotor_on_a_bone",
        "rotor_under_an_empty",
        "part_with_a_constraint",
        "part_with_a_driver",
        "unrigged_machine",
        "part_that_pops_up",
        "instanced_rig",
        "loose_mesh",
        "absolute_shapes",
        "hair",
        "mirror_seam",
        "uneven_armature",
        "stretched_bone",
        "bendy_bone",
        "fast_turn",
    ],
)
def test_it_moves_as_in_blender(blender, media, case, ogre):
    assert "Warning" not in check(blender, media, case, ogre)[0]


@pytest.mark.parametrize(
    ("turn", "frames", "interpolation"),
    [
        ((12, 0, 0), 12, "BEZIER"),
        ((3, 1, 2), 2, "BEZIER"),
        ((0.002, 0, 0), 2, "BEZIER"),
        ((1, 0, 0), 12, "ELASTIC"),
        ((1.4, 0, 0), 12, "LINEAR"),
    ],
)
def test_a_long_limb_is_as_near_as_a_short_one(blender, media, turn, frames, interpolation):
    def swing(kit, *motion):
        kit.motions.long_limb(kit, kit.rigs, *motion)
        return kit.export_model()

    assert "Warning" not in blender(swing, turn, frames, interpolation)
    moments = [(name, it * frames / 24 / 61) for name in ("swing", "fold") for it in range(62)]
    ours = drawn(posed(media / "meshes/imp.mesh", moments))
    assert worst_error(ours, blender(expected, moments, (0, 0, 0))) < TOLERANCE


@pytest.mark.parametrize("target", ["model", "scene"])
@pytest.mark.parametrize("motion", ["sin(frame * 40)", "floor(frame / 2)"])
def test_a_shake_that_keys_cannot_follow_is_named_but_a_jump_is_not(blender, target, motion):
    def shake(kit, target, motion):
        part = kit.motions._choose(kit.add("imp", kit.shape("imp")))
        part.driver_add("location", 0).driver.expression, kit.scene.frame_end = motion, 5
        return kit.export_model() if target == "model" else kit.export(dialect="OGRE")

    said = blender(shake, target, motion)
    assert ('"imp": it shakes or turns too fast' in said) == motion.startswith("sin")


def test_two_armatures_keep_their_bones_apart(blender, media):
    assert check(blender, media, "hair")[1]["bones"] == [
        "bone0",
        "bone1",
        "bone0 (hair rig)",
        "bone1 (hair rig)",
    ]


@pytest.mark.parametrize("ogre", OGRES)
def test_poses_make_up_for_weights_beyond_four(blender, media, ogre):
    said, found = check(blender, media, "many_weights", ogre)
    assert f"has {len(found['poses'])} corrective poses" in said and "mm off" not in said


def test_each_rig_takes_its_own_slot_of_an_action(blender, media):
    def has_slots(kit):
        return kit.bpy.app.version >= (4, 4)

    if not blender(has_slots):
        pytest.skip("actions have slots from Blender 4.4")
    check(blender, media, "shared_action")


def test_an_active_empty_is_the_origin_and_still_parts_need_no_bones(blender, media):
    def export(kit):
        holder = kit.bpy.context.view_layer.objects.active = kit.add("holder", at=(5, 6, 7))
        holder.select_set(True)
        for name, x in (("a", 1), ("b", 3)):
            part = kit.add(name, kit.shape(name), (x, 0, 0), parent=holder)
            kit.rigs.key(part, "location", {1: (x, 0, 0), 9: (x, 0, 0)})
        kit.export_model()

    blender(export)
    found = posed(media / "meshes/imp.mesh")
    assert found["bounds"] == [0.5, -0.5, -0.5, 3.5, 0.5, 0.5] and not found["skeleton"]


def test_a_part_takes_no_action_that_is_thrown_away_or_is_its_materials(blender, media):
    def export(kit):
        part = kit.add("lid", kit.wedge())
        part.select_set(True)
        kit.rigs.key(kit.material("lid", part.data)[0], "pass_index", {1: 0, 9: 1})
        kit.rigs.key(part, "location", {1: (0, 0, 0), 9: (1, 0, 0)})
        part.animation_data.action = None
        kit.export_model()
        kit.rigs.key(part, "scale", {1: (1, 1, 1), 9: (2, 2, 2)})
        part.animation_data.action.name = "grow"
        kit.export_model("growing")

    blender(export)
    assert not posed(media / "meshes/imp.mesh")["skeleton"]
    assert list(posed(media / "meshes/growing.mesh")["animations"]) == ["grow"]


@pytest.mark.parametrize("target", ["model", "scene"])
def test_an_unused_action_that_does_not_say_whose_it_is_is_named(blender, target):
    def export(kit, target):
        lid = kit.motions._choose(kit.add("lid", kit.wedge()))
        kit.motions._animate("open", lid, "location", (0, 1, 2), "spare")
        lid.name = "cover"  # which a slot's name does not follow
        said = [kit.export_model() if target == "model" else kit.export(dialect="OGRE")]
        strips = lid.animation_data.nla_tracks.new().strips
        strips.new("open", 1, action := kit.bpy.data.actions["open"])
        if hasattr(action, "slots"):
            strips[0].action_slot = action.slots[0]
        return [*said, kit.export_model() if target == "model" else kit.export(dialect="OGRE")]

    unused, stashed = blender(export, target)
    assert 'the unused action "open" is left out' in unused and "Warning" not in stashed


def test_the_current_frame_makes_no_difference(blender):
    def export(kit, frame):
        if frame == 1:
            rig, body = kit.rigs.arm(kit)
            rig.parent = kit.add("ship")
            kit.rigs.key(rig.parent, "rotation_euler", {1: (0, 0, 0), 13: (0, 1, 2)})
            kit.rigs.key(rig.parent, "location", {1: (1, 0, 0), 13: (0, 1, 2)})
            body.modifiers.new("Split", "EDGE_SPLIT").show_viewport = False
            kit.motions._shapes(body, "smile")
            kit.rigs.key(body.data.shape_keys.key_blocks[1], "value", {1: 0, 13: 1})
        kit.scene.frame_set(frame)
        return kit.export_model()

    blender(export, 1)
    assert "0 written" in blender(export, 8)


def test_an_animated_modifier_is_named(blender):
    def export(kit):
        body = kit.rigs.arm(kit)[1]
        body.modifiers.clear()
        kit.rigs.key(body.modifiers.new("Swell", "DISPLACE"), "strength", {1: 0, 9: 1})
        body.modifiers.new("Armature", "ARMATURE").object = body.parent
        return kit.export_model()

    assert 'cannot play its modifier "Swell"' in blender(export)


def export_with_guide(kit, kind, moves, target):
    """The modifier follows an object that moves alone, or together with the mesh."""
    bpy = kit.bpy
    if target == "model":
        rig, body = kit.motions._waving_arm(kit, kit.rigs)
        body.modifiers.clear()
    else:
        rig = kit.add("cart")
        (body := kit.rigs.ball(kit)).parent = rig
    kit.motions._animate("wave", rig, "location", (0, 2, 0))
    body.modifiers.new("Split", "EDGE_SPLIT")
    if kind == "CURVE":
        bpy.ops.curve.primitive_bezier_circle_add()
        guide = bpy.context.object
    elif kind == "LATTICE":
        guide = kit.add("guide", bpy.data.lattices.new("guide"))
        guide.data.points[0].co_deform.x -= 1
    else:
        guide = kit.add("guide") if kind != "SHRINKWRAP" else kit.add("guide", kit.quad())
    guide.parent = rig
    modifier = body.modifiers.new("Guided", kind)
    field = {"MIRROR": "mirror_object", "SHRINKWRAP": "target"}.get(kind, "object")
    setattr(modifier, field, guide)
    if kind == "HOOK":
        modifier.vertex_indices_set([0, 1, 2])
    if moves:
        kit.motions._animate("wave", guide, "location", (0.4, 0, 0.2))
    if target == "model":
        body.modifiers.new("Armature", "ARMATURE").object = rig
    guide.select_set(False)
    kit.motions._choose(rig)
    before = kit.motions.state()
    said = kit.export_model() if target == "model" else kit.export(dialect="OGRE")
    assert kit.motions.state() == before and all(it.show_viewport for it in body.modifiers)
    return said


@pytest.mark.parametrize("target", ["model", "scene"])
@pytest.mark.parametrize("moves", [True, False])
@pytest.mark.parametrize("kind", ["MIRROR", "HOOK", "LATTICE", "CURVE", "SHRINKWRAP"])
def test_a_modifier_is_named_only_if_its_result_changes(blender, kind, moves, target):
    said = blender(export_with_guide, kind, moves, target)
    assert ('"body": Ogre cannot play its modifier "Guided"' in said) == moves
    assert said.count("cannot play") == moves


def test_geometry_nodes_that_read_the_time_are_named(blender):
    def export(kit):
        body = kit.motions._choose(kit.rigs.ball(kit))
        kit.bpy.ops.node.new_geometry_nodes_modifier()
        body.modifiers[0].name, tree = "Drift", body.modifiers[0].node_group
        start, end = tree.links[0].from_socket, tree.links[0].to_socket
        move = tree.nodes.new("GeometryNodeSetPosition")
        tree.links.new(start, move.inputs[0])
        tree.links.new(move.outputs[0], end)
        time = tree.nodes.new("GeometryNodeInputSceneTime")
        tree.links.new(time.outputs[0], move.inputs["Offset"])
        return kit.export_model()

    assert 'cannot play its modifier "Drift"' in blender(export)


def test_what_a_render_does_not_draw_is_no_part(blender, media):
    def export(kit):
        holder = kit.bpy.context.view_layer.objects.active = kit.add("holder")
        helpers = kit.bpy.data.collections.new("helpers")
        kit.scene.collection.children.link(helpers)
        helpers.hide_render = True
        kit.add("cutter", kit.shape("cutter"), (9, 0, 0), helpers, parent=holder)
        corners = kit.add("corners", kit.quad(), parent=holder, instance_type="VERTS")
        corners.show_instancer_for_render = False
        kit.add("post", kit.shape("post"), parent=corners)
        kit.export_model(dialect="OGRE")

    blender(export)
    found = posed(media / "meshes/imp.mesh")
    assert found["bounds"] == [-1.5, -0.5, -1.5, 1.5, 0.5, 1.5]
    assert len(found["triangles"]) == 4 * 12 * 3


def test_a_part_moves_on_while_keys_hide_it(blender, media):
    def export(kit):
        part = kit.bpy.context.view_layer.objects.active = kit.add("part", kit.wedge())
        kit.rigs.key(part, "location", {1: (0, 0, 0), 13: (3, 0, 0)})
        kit.rigs.key(part, "hide_viewport", {5: True, 1: False})
        part.animation_data.action.name = "go"
        kit.export_model(dialect="OGRE")

    blender(export)
    (end,) = posed(media / "meshes/imp.mesh", [("go", 0.5)])["frames"]
    assert min(it[0] for it in end) == pytest.approx(3, abs=TOLERANCE)


def test_a_node_follows_its_bone_while_the_armature_shows_its_rest(blender, media):
    def export(kit, position):
        kit.reset(kit.media)
        kit.motions.rotor_on_a_bone(kit, kit.rigs)
        rig = kit.objects["rig"]
        rig.pose.bones[1].rotation_euler.x, rig.data.pose_position = 0, position
        path = kit.media / position / "arm.scene"
        kit.export(filepath=str(path), dialect="OGRE")
        return path.read_text().count("<keyframe")

    assert blender(export, "REST") == blender(export, "POSE") > 4


def test_an_instanced_armature_is_not_said_to_be_left_out(blender):
    def export(kit):
        kit.motions.instanced_rig(kit, kit.rigs)
        return kit.export(dialect="OGRE")

    assert "left out" not in blender(export)


def test_too_many_moving_parts_are_refused_before_any_is_played(blender):
    def export(kit):
        holder = kit.bpy.context.view_layer.objects.active = kit.add("holder")
        for x in range(300):
            part = kit.add("part", kit.wedge(), parent=holder)
            kit.rigs.key(part, "location", {1: (x, 0, 0), 50: (x, 0, 1)})
        played = []
        kit.bpy.app.handlers.frame_change_pre.append(lambda *_: played.append(1))
        return kit.export_model(fails=True), len(played)

    said, frames = blender(export)
    assert "300 bones move" in said and frames < 50


@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read from /proc")
def test_shape_keys_take_memory_only_for_the_vertices_that_they_move(blender, media):
    def megabytes_more(kit):
        """Than without the shape keys."""
        from pathlib import Path

        holder = kit.bpy.context.view_layer.objects.active = kit.add("holder")
        grid = kit.shape("cloak", "create_grid", x_segments=200, y_segments=200, size=1)
        kit.add("cloak", grid, parent=holder)
        face, peaks = kit.add("face", kit.wedge(), parent=holder), []
        face.shape_key_add()
        for count in (0, 400):
            for number in range(count):
                face.shape_key_add(from_mix=False).data[number % 4].co.x += 0.1
            Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
            kit.export_model(dialect="OGRE")
            status = Path("/proc/self/status").read_text().split()
            peaks.append(int(status[status.index("VmHWM:") + 1]) / 1024)
        return peaks[1] - peaks[0]

    assert blender(megabytes_more) < 60
    assert len(posed(media / "meshes/imp.mesh")["poses"]) == 400


def test_a_seam_that_jumps_open_is_named_with_its_distance(blender, media):
    def export(kit):
        kit.motions.mirror_seam(kit, kit.rigs)
        kit.objects["body"].modifiers.new("Smooth", "SUBSURF").levels = 2
        return kit.export_model()

    assert 'its shape key "open" opens a seam' in (said := blender(export))
    moments = [("talk", 0.5)]
    ours = drawn(posed(media / "meshes/imp.mesh", moments))
    assert worst_error(ours, blender(expected, moments, (0, 0, 0))) < TOLERANCE, said


@pytest.mark.parametrize(
    "case", ["six_actions", "keyed_shapes", "keyed_properties", "properties_of_the_scene"]
)
def test_a_scenes_mesh_starts_each_animation_from_rest(blender, media, case):
    def export(kit):
        before = kit.motions.state()
        kit.export(dialect="OGRE")
        assert kit.motions.state() == before

    names, origin = blender(build, case)
    blender(export)
    moments = moments_of(*names)
    found = posed(next(media.glob("meshes/*.mesh")), moments)
    assert worst_error(found["frames"], blender(expected, moments, origin)) < TOLERANCE


def test_a_moving_part_is_at_rest_in_a_clip_of_its_shape_keys(blender, media):
    def slide(kit):
        base = kit.bpy.context.view_layer.objects.active = kit.add("base")
        part = kit.add("part", kit.wedge(), parent=base)
        kit.rigs.key(part, "location", {1: (0, 0, 0), 13: (3, 0, 0)})
        part.shape_key_add()
        shape = part.shape_key_add()
        shape.data[0].co.x += 0.1
        kit.rigs.key(shape, "value", {1: 0, 13: 1})
        kit.rigs.push_down(part.data.shape_keys, "dent")
        other = kit.add("other", kit.wedge(), (0, 5, 0), parent=base)
        kit.rigs.key(other, "location", {13: (0, 6, 0), 1: (0, 5, 0)})
        kit.rigs.push_down(other, "bob")
        kit.scene.frame_set(7)
        kit.export_model()

    blender(slide)
    found = posed(media / "meshes/imp.mesh", [("dent", 0)])
    assert worst_error(found["frames"], [found["rest"]]) < TOLERANCE


def test_a_strip_is_not_cut_short_by_the_keys_of_another_slot(blender):
    def share(kit):
        rig, _ = kit.rigs.arm(kit)
        action = rig.animation_data.action
        if not hasattr(action, "slots"):
            return None
        kit.rigs.push_down(rig, "wave")
        data = (other := kit.add("other")).animation_data_create()
        data.action, data.action_slot = action, action.slots.new("OBJECT", "other")
        kit.rigs.key(other, "location", {1: (0, 0, 0), 40: (1, 0, 0)})
        return kit.export_model()

    if (said := blender(share)) is None:
        pytest.skip("this Blender's actions have no slots")
    assert "Warning" not in said
