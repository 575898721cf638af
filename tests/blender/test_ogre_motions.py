"""In Ogre's dialect, nodes move as Blender's objects do."""

import re

import numpy as np
import pytest
from support.level import rules
from support.ogre import Scene, in_ogre14, picture
from support.ogre_triangles import drawn_by_ogre

# Between frames too, and past the end of the shorter actions.
FRAMES = [1, 25, 40, *np.random.default_rng(16).uniform(1, 40, 60).tolist()]


def build(kit):
    bpy, scene = kit.bpy, kit.scene
    scene.frame_end, scene.unit_settings.scale_length = 40, 0.5

    def key(obj, path, values):
        for frame, value in values.items():
            setattr(obj, path, value)
            obj.keyframe_insert(path, frame=frame)
        obj.animation_data.action.name = f"Move {obj.name}"
        return obj

    def prop(name, at=(0, 0, 0), **settings):
        return kit.add(name, kit.wedge(), at, **settings)

    base = prop("base", (1, 2, 3), rotation_euler=(0.3, 0.2, 1), scale=(2, 2, 2))
    wheel = key(
        prop("wheel", (1, 0, 0), parent=base), "rotation_euler", {1: (0, 0, 0), 25: (0, 1, 9)}
    )
    prop("rider", (3, 0, 0), parent=wheel)
    key(
        prop("arm", parent=wheel, scale=(-1, 1, 1)),
        "location",
        {1: (2, 0, 0), 12: (0, 4, 1), 30: (1, 1, 1)},
    )
    swell = key(prop("swell", (0, 5, 0)), "scale", {1: (1, 2, 1), 20: (3, 1, 0.5)})
    prop("on swell", (1, 1, 1), parent=swell)
    pop = key(prop("pop", (5, 5, 0)), "scale", {7: (0, 0, 0), 20: (1, 1, 1)})
    prop("on pop", (1, 0, 0), parent=pop)
    key(prop("hidden", hide_viewport=True), "location", {1: (0, 0, 0), 9: (0, 0, 2)})
    camera = scene.camera = kit.add("Camera", bpy.data.cameras.new("Camera"), (9, -9, 5))
    camera.constraints.new("TRACK_TO").target = bpy.data.objects["arm"]
    spot = kit.add("Spot", bpy.data.lights.new("Spot", "SPOT"), (0, 0, 8))
    spot.driver_add("rotation_euler", 0).driver.expression = "sin(frame / 5)"
    parts = bpy.data.collections.new("parts")
    key(
        kit.add("blade", kit.wedge(), collection=parts),
        "rotation_euler",
        {1: (0, 0, 0), 30: (2, 0, 0)},
    )
    kit.add("mill", at=(0, -6, 0), instance_type="COLLECTION", instance_collection=parts)
    prop("still", (7, 7, 7))
    scene.frame_set(5)


def export(kit):
    return kit.export(dialect="OGRE")


def play(kit, frames):
    """For each frame, where each object has its origin and the ends of its axes."""
    found = []
    for obj in kit.objects:
        obj.hide_viewport = False
    for frame in frames:
        kit.scene.frame_set(int(frame), subframe=frame % 1)
        instances = kit.bpy.context.evaluated_depsgraph_get().object_instances
        found.append({it.object.name: [list(row) for row in it.matrix_world] for it in instances})
    return found


def worst_miss(media, poses, worlds, metres=1):
    """Of the nodes' origins, their meshes' corners, and a point that lights and cameras aim at."""
    scene, worst = Scene(media), {}
    to_ogre = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]]) * metres
    wedge = np.array([(0, 0, 0, 1), (1, 0, 0, 1), (0, 2, 0, 1), (0.2, 0.3, 3, 1)])
    for name in scene.nodes:
        theirs = ours = np.array([(0, 0, 0, 1)])
        if scene.file(name):
            corners = scene.mesh(name).iter("position")
            theirs, ours = (
                wedge,
                np.array([[*(float(it.get(k)) for k in "xyz"), 1] for it in corners]),
            )
        elif name in ("Camera", "Spot"):
            theirs = np.array([(0, 0, -1 / metres, 1), (0, 1 / metres, 0, 1)])
            ours = theirs * [metres, metres, metres, 1]
        for pose, world in zip(poses, worlds, strict=True):
            a = (ours @ np.reshape(pose[name], (4, 4)).T)[:, :3]
            b = (theirs @ np.transpose(world[name]))[:, :3] @ to_ogre.T
            miss = np.linalg.norm(a[:, None] - b, axis=2).min(axis=0).max()
            worst[name] = max(worst.get(name, 0), miss)
    return worst


def animations(media):
    return {it.get("name"): it for it in Scene(media).root.iter("animation")}


def test_ogre14_plays_the_timeline_within_a_millimetre(blender, media):
    blender(build)
    assert "Warning" not in blender(export)
    poses = in_ogre14(media, times=[(it - 1) / 24 for it in FRAMES])["clips"]["timeline"]
    misses = worst_miss(media, poses, blender(play, FRAMES), 0.5)
    assert len(misses) == 14 and {k: it for k, it in misses.items() if it > 0.001} == {}


def test_only_what_moves_from_its_parent_is_animated_and_only_while_it_does(blender, media):
    blender(build)
    blender(export)
    found = animations(media)
    own = {f"{it}/Move {it}" for it in ("wheel", "arm", "swell", "pop", "hidden", "blade")}
    assert found.keys() - {"on pop/Scene"} == own | {"Camera/Scene", "Spot/Scene"}
    assert float(found["wheel/Move wheel"].get("length")) == pytest.approx(1, abs=1e-4)
    assert float(found["Spot/Scene"].get("length")) == pytest.approx(39 / 24, abs=1e-4)
    assert rules("--dialect", "ogre", Scene(media).path) == []


def test_a_steady_move_needs_two_keys_and_the_game_gets_none(blender, media):
    def slide(kit):
        kit.add("sled", kit.wedge()).driver_add("location", 0).driver.expression = "frame / 10"
        kit.export("game", allow_errors=True)

    blender(slide)
    blender(export)
    assert len(animations(media)["sled/Scene"]) == 2
    assert "animation" not in Scene(media, "game").path.read_text()


def add_tracks(kit):
    door = kit.add("door", kit.wedge(), (1, 0, 0))
    kit.add("knob", kit.wedge(), (1, 0, 1), parent=door)
    for name, path, end in (("Open", "rotation_euler", (0, 0, 2)), ("Lift", "location", (1, 0, 3))):
        start = getattr(door, path).copy()
        for frame, value in ((20, end), (1, start)):
            setattr(door, path, value)
            door.keyframe_insert(path, frame=frame)
        track = door.animation_data.nla_tracks.new()
        track.name = door.animation_data.action.name = name
        track.strips.new(name, 1, door.animation_data.action)
        door.animation_data.action = None
    kit.scene.frame_end = 30
    kit.scene.frame_set(1)


@pytest.mark.parametrize("track", ["Open", "Lift"])
def test_ogre14_plays_each_nla_track_alone(blender, media, track):
    def solo(kit, name):
        for it in kit.objects["door"].animation_data.nla_tracks:
            it.mute = it.name != name

    blender(add_tracks)
    blender(export)
    report = in_ogre14(media, times=[(it - 1) / 24 for it in FRAMES], tracks=[track])
    assert report["lengths"][f"door/{track}"] == pytest.approx(19 / 24, abs=1e-4)
    blender(solo, track)
    assert max(worst_miss(media, report["clips"][track], blender(play, FRAMES)).values()) < 0.001


def test_the_scene_is_left_as_it_was_even_where_it_has_no_key_yet(blender, media):
    def nudge(kit):
        kit.scene.frame_set(8)
        kit.objects["door"].location.z = 9
        kit.objects["door"].animation_data.nla_tracks[0].mute = False

    def state(kit):
        kit.bpy.context.view_layer.update()
        door, data = kit.objects["door"], kit.bpy.data
        tracks = [(it.mute, it.is_solo) for it in door.animation_data.nla_tracks]
        place = [[list(row) for row in it.matrix_world] for it in kit.objects]
        return kit.scene.frame_current, place, tracks, door.animation_data.action, len(data.scenes)

    blender(add_tracks)
    blender(nudge)
    before = blender(state)
    blender(export)
    first = Scene(media).path.read_bytes()
    assert blender(state) == before
    blender(export)
    assert Scene(media).path.read_bytes() == first


def test_a_shear_that_comes_and_goes_is_reported(blender):
    def skew(kit):
        parent = kit.add("parent")
        parent.driver_add("scale", 0).driver.expression = "1 + frame / 100"
        kit.add("child", kit.wedge(), parent=parent, rotation_euler=(0, 0, 0.7))

    blender(skew)
    assert "a node cannot shear" in blender(export)


def test_the_shear_that_is_reported_is_the_worst_of_any_animation(blender):
    def skew(kit):
        parent = kit.add("parent", scale=(1, 2, 1))
        child = kit.add("child", kit.wedge(), parent=parent)
        for name, angle in (("nod", 0.01), ("turn", 0.7)):
            kit.rigs.key(child, "rotation_euler", {13: (0, 0, angle), 1: (0, 0, 0)})
            kit.rigs.push_down(child, name)

    blender(skew)
    assert re.search(r'"child": a node cannot shear, .* in "turn"', blender(export))


@pytest.mark.parametrize("angle", [np.pi / 2, 0.7])
def test_scattered_instances_follow_an_uneven_stretch_or_are_reported(blender, media, angle):
    def scatter(kit, angle):
        points = kit.add("points", kit.mesh("points", [(0, 0, 0)], []), instance_type="VERTS")
        kit.add("stone", kit.wedge(), parent=points, rotation_euler=(0, 0, angle))
        kit.rigs.key(points, "scale", {13: (2, 1, 1), 1: (1, 1, 1)})
        kit.rigs.push_down(points, "grow")

    blender(scatter, angle)
    is_reported = '"stone": a node cannot shear' in blender(export)
    rest, grown = drawn_by_ogre(media, Scene(media).path, [(["grow"], 0.5)]).positions
    assert is_reported == (np.abs(grown - rest * (2, 1, 1)).max() > 0.002) == (angle == 0.7)


def test_a_clip_of_shape_keys_takes_nothing_from_one_of_bones(blender, media):
    def blink(kit):
        rig, body = kit.rigs.arm(kit)
        rig.parent = kit.add("cart", kit.wedge())
        for obj, name in ((body, "blink"), (rig.parent, "dent")):
            obj.shape_key_add()
            shape = obj.shape_key_add()
            shape.data[0].co.x += 0.1
            kit.rigs.key(shape, "value", {1: 1, 13: 0})
            kit.rigs.push_down(obj.data.shape_keys, name)

    blender(blink)
    blender(export)
    moments = [(["wave"], 0.5), (["wave", "blink", "dent"], 0.5)]
    rest, alone, together = drawn_by_ogre(media, Scene(media).path, moments).positions
    assert np.abs(alone - rest).max() > 0.1 and np.abs(together - alone).max() < 1e-4


def test_corrective_poses_are_said_to_suit_one_animation_at_a_time(blender):
    def blink(kit):
        rig, body = kit.rigs.arm(kit)
        rig.scale.z = body.scale.y = 2
        body.shape_key_add()
        shape = body.shape_key_add()
        shape.data[0].co.x += 0.1
        kit.rigs.key(shape, "value", {1: 1, 13: 0})
        kit.rigs.push_down(body.data.shape_keys, "blink")

    blender(blink)
    assert re.search(r'"body": its corrective poses .* "blink" plays over', blender(export))


def test_ogre_1_12_draws_an_animated_scene_at_rest(blender, media):
    def stop(kit):
        for obj in kit.objects:
            obj.animation_data_clear()

    def drive(kit):
        kit.swatches.build(kit, list(kit.swatches.CASES)[:1], 0.5)
        square = next(it for it in kit.objects if it.type == "MESH")
        square.driver_add("rotation_euler", 2).driver.expression = "frame / 10"

    blender(drive)
    blender(export)
    assert len(animations(media)) == 1
    animated = picture(media)
    blender(stop)
    blender(export)
    assert not animations(media) and animated.std() > 0.001
    assert np.abs(picture(media) - animated).max() < 0.01


def test_ogre14_moves_what_a_bone_or_a_path_carries(blender, media):
    def carry(kit):
        bpy = kit.bpy
        rig = bpy.context.view_layer.objects.active = kit.add("rig", bpy.data.armatures.new("rig"))
        bpy.ops.object.mode_set(mode="EDIT")
        rig.data.edit_bones.new("hand").tail = (0, 1, 1)
        bpy.ops.object.mode_set(mode="OBJECT")
        for frame, turn in ((1, (1, 0, 0, 0)), (30, (0.5, 0.5, 0.5, 0.5))):
            rig.pose.bones["hand"].rotation_quaternion = turn
            rig.pose.bones["hand"].keyframe_insert("rotation_quaternion", frame=frame)
        kit.add("sword", kit.wedge(), parent=rig, parent_type="BONE", parent_bone="hand")
        bpy.ops.curve.primitive_bezier_circle_add(radius=3)
        path = bpy.context.object
        path.data.use_path = True
        path.data.driver_add("eval_time").driver.expression = "frame / 2"
        kit.add("cart", kit.wedge()).constraints.new("FOLLOW_PATH").target = path
        kit.scene.frame_end = 40

    blender(carry)
    blender(export)
    assert animations(media).keys() == {"sword/Scene", "cart/Scene"}
    poses = in_ogre14(media, times=[(it - 1) / 24 for it in FRAMES])["clips"]["timeline"]
    assert max(worst_miss(media, poses, blender(play, FRAMES)).values()) < 0.001


def test_ogre14_keeps_a_sword_on_a_bone_whose_target_plays_in_every_clip(blender, media):
    def build(kit):
        rig = kit.rigs.arm(kit)[0]
        kit.rigs.push_down(rig, "wave")
        aim = rig.pose.bones[0].constraints.new("DAMPED_TRACK")
        aim.target = kit.add("target")
        kit.rigs.key(aim.target, "location", {1: (0, 1, 2), 13: (2, 0, 1)})
        kit.add("sword", kit.wedge(), parent=rig, parent_type="BONE", parent_bone="bone1")
        kit.scene.frame_set(1)

    blender(build)
    blender(export)
    poses = in_ogre14(media, times=[0.25], tracks=["wave"])["clips"]["wave"]
    x, y, z = np.array(blender(play, [7])[0]["sword"])[:3, 3]
    assert np.reshape(poses[0]["sword"], (4, 4))[:3, 3] == pytest.approx([x, z, -y], abs=0.001)


@pytest.mark.parametrize("is_keyed", [True, False])
@pytest.mark.parametrize("held_by", ["parent", "constraint", "instance"])
def test_what_a_posed_bone_carries_rests_on_the_skin(blender, media, held_by, is_keyed):
    def build(kit, held_by, is_keyed):
        rig, body = kit.rigs.arm(kit)
        sword = kit.add("sword", kit.wedge(), (0, 0.5, 0))
        tip = kit.add("tip", kit.wedge(), (1, 0, 0), parent=sword)
        if held_by == "constraint":
            hold = sword.constraints.new("CHILD_OF")
            hold.target, hold.subtarget = rig, "bone1"
        else:
            sword.parent, sword.parent_type, sword.parent_bone = rig, "BONE", "bone1"
        if held_by == "instance":
            members = kit.bpy.data.collections.new("members")
            for obj in (rig, body, sword, tip):
                members.objects.link(obj)
                kit.scene.collection.objects.unlink(obj)
            kit.add("guard", at=(3, 0, 0), instance_type="COLLECTION", instance_collection=members)
        kit.scene.frame_end = 13
        kit.scene.frame_set(1)
        found = [kit.motions.samples(None, [("", 0)], (0, 0, 0))[0]]
        found += kit.motions.samples(None, [("", 0.5)], (0, 0, 0))
        if not is_keyed:
            rig.animation_data_clear()
            rig.pose.bones[1].rotation_euler.x = 1
            kit.bpy.data.batch_remove(kit.bpy.data.actions)
        return found

    rest, posed = blender(build, held_by, is_keyed)
    blender(export)
    moments = [(["wave", "Scene"], 0.5)] * is_keyed
    drawn = drawn_by_ogre(media, Scene(media).path, moments).positions
    for ours, theirs in zip(drawn, [rest, posed], strict=False):
        apart = np.linalg.norm(ours.reshape(-1, 1, 3) - np.array(theirs), axis=2)
        assert apart.min(axis=0).max() < 0.002


def test_a_node_follows_the_keys_of_a_scenes_property(blender, media):
    def build(kit):
        kit.scene["bend"], kit.scene.frame_end = 0.0, 40
        kit.motions._drive(kit.add("lift", kit.wedge()), "location", 2, kit.scene, '["bend"]')
        kit.motions._animate("rise", kit.scene, '["bend"]', 2.0, "active")
        kit.scene.frame_set(1)

    blender(build)
    blender(export)
    poses = in_ogre14(media, times=[(it - 1) / 24 for it in FRAMES])["clips"]["timeline"]
    assert max(worst_miss(media, poses, blender(play, FRAMES)).values()) < 0.001


def test_more_nodes_move_than_a_skeleton_has_bones(blender, media):
    def swarm(kit):
        mesh, kit.scene.frame_end = kit.wedge(), 3
        for number in range(300):
            bee = kit.add(f"bee{number}", mesh)
            bee.driver_add("location", 0).driver.expression = f"frame + {number}"

    blender(swarm)
    blender(export)
    assert [len(it) for it in animations(media).values()] == [2] * 300


def test_ogre14_plays_a_track_the_same_after_an_import_and_an_export(blender, media):
    def again(kit):
        kit.bpy.data.batch_remove([*kit.objects, *kit.bpy.data.actions])
        kit.load(kit.media / "levels/keep_scene.xml")
        kit.export("again", dialect="OGRE")

    def knob(name):
        poses = in_ogre14(media, name, [0, 0.2, 0.5, 0.7], tracks=["Open"])["clips"]["Open"]
        return np.array([it["knob"] for it in poses])

    blender(add_tracks)
    blender(export)
    blender(again)
    assert "door/Open" in in_ogre14(media, "again")["lengths"]
    assert np.abs(knob("again") - knob("keep")).max() < 0.002
