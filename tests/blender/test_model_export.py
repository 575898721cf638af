"""File > Export > Sion Tower Model, judged by where real Ogre puts the vertices."""

import math
import shutil
import subprocess

import pytest
from support.paths import STVALIDATE, snapshot, trashed
from support.posing import MILLIMETRE, OGRES, drawn, moments_of, posed, worst_error


def samples(kit, moments, origin=None):
    return kit.rigs.samples(moments, origin)


def assert_follows(blender, mesh, moments, ogre="ogre", origin=None):
    found = posed(mesh, moments, ogre)
    assert worst_error(found["frames"], blender(samples, moments, origin)) < MILLIMETRE
    low, high = found["bounds"][:3], found["bounds"][3:]
    for point in (it for frame in found["frames"] for it in frame):
        assert all(a <= it <= b for a, it, b in zip(low, point, high, strict=True))
    return found


@pytest.mark.parametrize("ogre", OGRES)
@pytest.mark.parametrize("seed", range(6))
def test_a_random_rig_moves_as_in_blender(blender, media, seed, ogre):
    def export(kit, seed):
        kit.rigs.random_rig(kit, seed)
        return kit.export_model()

    assert "Warning" not in blender(export, seed)
    found = assert_follows(blender, media / "meshes/imp.mesh", moments_of("run", "die"), ogre)
    assert found["skeleton"] == "imp.skeleton"
    assert found["animations"] == {"run": 0.5, "die": 0.5}
    assert set(found["poses"]) == {"smile", "bulge", "fat"}


@pytest.mark.parametrize("interpolation", ["BEZIER", "LINEAR", "BOUNCE"])
def test_samples_that_are_worked_out_are_as_blenders(blender, media, interpolation):
    def export(kit, interpolation):
        rig, compat = kit.rigs.character(kit, 12, 16, clips=1), kit.addon.host.compat
        strip = rig.animation_data.nla_tracks[0].strips[0]
        for curve in compat.curves_of(strip.action, compat.slot_of(strip)):
            for key in curve.keyframe_points:
                key.interpolation = interpolation
        kit.export_model()

    blender(export, interpolation)
    assert_follows(blender, media / "meshes/imp.mesh", [("clip0", it / 61) for it in range(100)])


@pytest.mark.parametrize("kind", ["IK", "LIMIT_ROTATION", "FLOOR", "shape"])
def test_corners_between_keys_are_not_smoothed_away(blender, media, kind):
    def export(kit, kind):
        rig = kit.rigs.character(kit, 12, 16, clips=1)
        if kind == "shape":
            body = kit.objects["body"]
            body.shape_key_add(name="Basis")
            shape = body.shape_key_add(name="bulge")
            shape.data[0].co.x += 0.3
            kit.rigs.key(shape, "value", {1: 0, 21: 1, 41: 0})
            shape.slider_max = 0.6
            kit.rigs.push_down(body.data.shape_keys, "clip0")
        else:
            limit = rig.pose.bones[2].constraints.new(kind)
        if kind == "LIMIT_ROTATION":
            limit.use_limit_x, limit.max_x, limit.owner_space = True, 0.1, "LOCAL"
        elif kind != "shape":
            limit.target = kit.add("target", at=(0, 0, 0.195 if kind == "FLOOR" else 0.4))
        if kind == "IK":
            limit.chain_count = 2
        played, handlers = [], kit.bpy.app.handlers.frame_change_post
        handlers.append(lambda *unused: played.append(1))
        kit.export_model()
        handlers.pop()
        return len(played)

    # Of about 180 samples, many are worked out, unless the IK solver's jitter looks like corners.
    assert blender(export, kind) < (200 if kind == "IK" else 140)
    assert_follows(blender, media / "meshes/imp.mesh", [("clip0", it / 151) for it in range(250)])


def test_the_scene_is_left_as_it_was_and_gives_the_same_bytes(blender, media):
    def export(kit):
        bpy, rig = kit.bpy, kit.rigs.random_rig(kit, 3)
        kit.rigs.key(rig.pose.bones[0], "location", {1: (0, 0, 0), 9: (0, 1, 0)})
        rig.animation_data.nla_tracks[0].is_solo = True
        kit.scene.frame_set(5, subframe=0.25)
        rig.pose.bones[0].location.y = 3  # which has no key
        bpy.context.view_layer.update()

        def state():
            data = rig.animation_data
            return (
                kit.scene.frame_current_final,
                data.action.name,
                [(it.mute, it.is_solo) for it in data.nla_tracks],
                [len(it) for it in (bpy.data.scenes, bpy.data.objects, bpy.data.meshes)],
                [it.users for it in (*bpy.data.actions, *bpy.data.objects)],
                [(it.value, it.mute) for it in bpy.data.shape_keys[0].key_blocks],
                kit.rigs.vertices([kit.objects["body"]], rig.location),
            )

        before = state()
        kit.export_model()
        return before, state()

    def again(kit):
        kit.scene.frame_set(11)
        return kit.export_model()

    before, after = blender(export)
    assert before == after
    files = snapshot(media)
    assert "0 written" in blender(again)
    assert snapshot(media) == files


def test_straight_motion_has_two_keys_and_a_still_bone_none(blender, media):
    def export(kit):
        rig = kit.rigs.arm(kit)[0]
        rig.animation_data.action = None  # so that "wave" is a spare action
        rig.pose.bones[1].rotation_euler = (0, 0, 0)
        kit.rigs.key(rig.pose.bones[0], "location", {1: (0, 0, 0), 101: (1, 2, 3)})
        data, compat = rig.animation_data, kit.addon.host.compat
        data.action.name = "slide"
        for curve in compat.curves_of(data.action, compat.slot_of(data)):
            curve.keyframe_points[0].interpolation = "LINEAR"
        kit.export_model()

    blender(export)
    found = posed(media / "meshes/imp.mesh")
    assert found["keys"]["slide"] == 2 and 2 < found["keys"]["wave"] < 60


@pytest.mark.parametrize(
    "case", ["stretched", "hidden", "travelling", "strip", "centimetres", "envelopes", "limited"]
)
def test_unusual_motion(blender, media, case):
    def export(kit, case):
        rig, body = kit.rigs.arm(kit)
        if case == "stretched":
            kit.rigs.key(rig.pose.bones[1], "scale", {1: (1, 1, 1), 13: (0.7, 2, 0.7)})
        elif case == "hidden":
            kit.rigs.key(rig.pose.bones[0], "scale", {1: (1, 1, 1), 13: (0, 0, 0)})
        elif case == "travelling":
            kit.rigs.key(rig, "location", {1: (0, 0, 0), 13: (1, 2, 0)})
            kit.scene.frame_set(7)
        elif case == "strip":
            kit.rigs.push_down(rig, "wave")
            strip = rig.animation_data.nla_tracks[0].strips[0]
            strip.scale, strip.use_reverse = 1.5, True
        elif case == "envelopes":
            body.modifiers[0].use_bone_envelopes = True
            rig.data.bones[0].envelope_distance = rig.data.bones[1].envelope_distance = 0.6
            for group in body.vertex_groups:
                group.remove(range(30))
        elif case == "limited":
            limit = rig.pose.bones[1].constraints.new("LIMIT_ROTATION")
            limit.owner_space, limit.use_limit_x, limit.max_x = "LOCAL", True, 0.45
        else:
            rig.scale, body.scale = (0.01,) * 3, (100,) * 3
        return kit.export_model()

    assert "Warning" not in blender(export, case)
    assert_follows(blender, media / "meshes/imp.mesh", moments_of("wave"), origin=(0, 0, 0))


@pytest.mark.parametrize("ogre", OGRES)
def test_small_shape_keys_are_not_lost(blender, media, ogre):
    def export(kit):
        body = kit.rigs.ball(kit)
        body.shape_key_add(name="Basis")
        for name in ("twitch", "shiver"):
            shape = body.shape_key_add(name=name, from_mix=False)
            for point in shape.data:
                point.co.x += 0.0009
            kit.rigs.key(shape, "value", {1: 0, 13: 1})
        kit.rigs.push_down(body.data.shape_keys, "wave")
        body.select_set(True)
        kit.export_model()

    blender(export)
    assert_follows(blender, media / "meshes/imp.mesh", moments_of("wave"), ogre, (0, 0, 0))


def test_an_unnamed_track_gives_each_of_its_actions(blender, media):
    def export(kit):
        rig = kit.rigs.arm(kit)[0]
        nod = rig.animation_data.action.copy()
        nod.name = "nod"
        kit.rigs.push_down(rig, "wave")
        track = rig.animation_data.nla_tracks[0]
        track.strips.new("nod", 13, nod)
        kit.export_model("named")
        track.name = "NlaTrack.001"
        kit.export_model("unnamed")

    blender(export)
    assert posed(media / "meshes/named.mesh")["animations"] == {"wave": 1}
    assert posed(media / "meshes/unnamed.mesh")["animations"] == {"wave": 0.5, "nod": 0.5}


def test_what_ogre_cannot_show_is_named(blender):
    def export(kit):
        rig = kit.rigs.armature(kit, [((0, 0, 0), (1, it, 1), None) for it in range(5)])
        body = kit.rigs.skin(kit.rigs.ball(kit), rig, lambda it: dict.fromkeys(range(5), 1))
        body.modifiers[0].use_deform_preserve_volume = True
        body.modifiers.new("Smooth", "SUBSURF")
        rig.data.bones[0].bbone_segments = 3
        kit.rigs.key(rig.pose.bones[0], "scale", {1: (1, 1, 1), 5: (1, 3, 1)})
        return kit.export_model()

    said = blender(export)
    for words in ("Preserve Volume", '"Smooth"', "bendy", "four bones", 'the bone "bone0" is up'):
        assert words in said


def test_a_few_vertices_with_five_bones_get_one_of_their_own(blender, media):
    def export(kit):
        rig = kit.rigs.armature(kit, [((0, 0, 0), (1, it, 1), None) for it in range(6)])
        rig.rotation_euler, rig.scale = (1, 2, 3), (2, 2, 2)
        kit.rigs.skin(
            kit.rigs.ball(kit),
            rig,
            lambda it: {n: 1 / (n + 1) for n in range(6 if it.index in (3, 9) else 2)},
        )
        for number, bone in enumerate(rig.pose.bones):
            turned = (1, 0.1 * number, 0.3, 0)
            kit.rigs.key(bone, "rotation_quaternion", {1: (1, 0, 0, 0), 13: turned})
        kit.rigs.push_down(rig, "wave")
        return kit.export_model()

    assert "has 2 extra" in blender(export)
    assert len(assert_follows(blender, media / "meshes/imp.mesh", moments_of("wave"))["bones"]) == 8


@pytest.mark.parametrize("mode", ["EDIT", "SCULPT", "VERTEX_PAINT", "WEIGHT_PAINT"])
def test_the_mode_stays_and_makes_no_difference(blender, mode):
    def export(kit, mode):
        body = kit.rigs.arm(kit)[1]
        body.data.color_attributes.new("Colour", "BYTE_COLOR", "CORNER")
        kit.export_model()
        kit.bpy.context.view_layer.objects.active = body
        body.select_set(True)
        kit.bpy.ops.object.mode_set(mode=mode)
        return kit.export_model(), body.mode

    said, after = blender(export, mode)
    assert "0 written" in said and after == mode


def test_more_than_256_bones(blender, media):
    def export(kit, used):
        kit.reset(kit.media)
        rig = kit.rigs.armature(kit, [((it, 0, 0), (it, 0, 1), None) for it in range(300)])
        kit.rigs.skin(kit.rigs.ball(kit, segments=26), rig, lambda it: {it.index % used: 1})
        return kit.export_model(fails=used > 256)

    assert "257 bones move" in blender(export, 257)
    assert not media.exists()
    assert "the 44 that move no vertex" in blender(export, 256)
    assert len(posed(media / "meshes/imp.mesh")["bones"]) == 256


@pytest.mark.parametrize("ogre", OGRES)
@pytest.mark.parametrize("segments", [30, 100])
def test_levels_of_detail_each_have_a_shadow_that_fits(blender, media, segments, ogre):
    def export(kit, segments):
        body = kit.rigs.arm(kit, segments)[1]
        body.data.polygons.foreach_set("use_smooth", [segments > 50] * len(body.data.polygons))
        kit.export_model(detail_levels=3)

    blender(export, segments)
    found = posed(media / "meshes/imp.mesh", [("wave", 0.5)], ogre)
    levels = found["levels"]
    assert len(levels) == 4 and all(0 < it["shadow"] <= 3000 for it in levels)
    for near, far in zip(levels, levels[1:], strict=False):
        assert far["distance"] > near["distance"] and far["triangles"] < 0.6 * near["triangles"]
    # A stand-in's vertices are the last ones, and bend with the rest.
    assert all(0.3 < math.hypot(*it) < 0.51 for it in found["frames"][0])
    assert found["frames"][0][-50:] != found["rest"][-50:]


def test_an_unrigged_model_has_its_files_beside_it(blender, media):
    def export(kit):
        kit.picture(kit.media.parent / "wood.png", (1, 0, 0))
        crate = kit.textured("crate", kit.media.parent / "wood.png")
        crate.scale.x = -2
        assert "select the model" in kit.export_model(fails=True)
        crate.select_set(True)
        kit.export_model(filepath=str(kit.media / "crate"))

    blender(export)
    assert set(snapshot(media)) == {
        "crate.mesh",
        "crate.material",
        "crate_wood.png",
        "crate_model.json",
    }
    found = posed(media / "crate.mesh")
    assert found["bounds"] == [-1, 0, -0.5, 1, 0, 0.5] and found["normals"][0][:3] == [0, 1, 0]


def test_a_character_without_the_games_animations_is_refused(blender, media):
    def export(kit):
        kit.rigs.arm(kit)
        return kit.export_model("goblin", fails=True)

    assert "damaged" in blender(export) and not media.exists()


def test_nobody_loses_a_file(blender, media):
    def export(kit, colour):
        if "rig" not in kit.objects:
            kit.material("skin", kit.rigs.arm(kit)[1].data)
        shader = kit.bpy.data.materials["skin"].node_tree.nodes["Principled BSDF"]
        shader.inputs["Base Color"].default_value = (colour, 0, 0, 1)
        kit.rigs.key(kit.objects["rig"].pose.bones[0], "location", {13: (colour, 0, 0)})
        return kit.export_model()

    meshes = media / "meshes"
    meshes.mkdir(parents=True)
    for name in ("imp.mesh", "imp.skeleton"):
        (meshes / name).write_text("someone's")
    assert "imp.skeleton was not written by this" in blender(export, 0.1)
    names = set(snapshot(media))
    blender(export, 0.2)
    assert set(snapshot(media)) == names
    assert trashed(media).count(b"someone's") == 2

    shutil.copy(meshes / "imp.mesh", meshes / "cousin.mesh")
    before = snapshot(media)
    blender(export, 0.3)
    for name in ("meshes/imp.skeleton", "materials/imp.material"):
        assert (media / name).read_bytes() == before[name]
    assert posed(meshes / "imp.mesh")["skeleton"] == "imp_2.skeleton"
    check = subprocess.run(
        [STVALIDATE, *meshes.glob("*.mesh"), *media.glob("*/*.material")],
        capture_output=True,
        text=True,
    )
    assert check.returncode == 0 and "warning" not in check.stdout.replace("0 warnings", ""), (
        check.stdout
    )


def test_a_scene_for_ogre_moves_and_a_level_does_not(blender, media):
    def export(kit):
        rig, body = kit.rigs.arm(kit, 20)
        body.scale, rig.location = (1, 2, 0.5), (0, 0, 0)
        kit.scene.frame_set(13)
        kit.export(dialect="OGRE", filepath=str(kit.media / "levels/yard.scene"), detail_levels=1)
        kit.export(allow_errors=True)

    blender(export)
    moving = next(media.glob("meshes/yard*.mesh"))
    assert len(assert_follows(blender, moving, moments_of("wave"))["levels"]) == 2
    still = posed(next(media.glob("meshes/keep*.mesh")))
    assert not still["skeleton"]
    bent = [(x, y * 0.5, z * 2) for x, y, z in still["rest"]]
    assert worst_error([bent], blender(samples, [("wave", 0.5)])) < MILLIMETRE


@pytest.mark.parametrize("ogre", OGRES)
@pytest.mark.parametrize("name", ["goblin", "demonio", "golem", "personaje"])
def test_the_games_characters_survive_import_and_export(blender, shipped, name, ogre):
    def round_trip(kit, path):
        kit.bpy.ops.import_scene.sion_tower(filepath=path)
        return kit.export_model(filepath=path)

    mesh = shipped / f"meshes/{name}.mesh"
    lengths = posed(mesh)["animations"]
    moments = [it for clip in lengths for it in moments_of(clip, seconds=lengths[clip])]
    # After their last keys the game goes back to the first, as Ogre 1.12 does and 14 does not.
    before = posed(mesh, moments)
    blender(round_trip, mesh)
    after = posed(mesh, moments, ogre)
    assert after["animations"] == pytest.approx(lengths, abs=1e-5)
    assert after["skeleton"] == before["skeleton"] and set(after["bones"]) == set(before["bones"])
    assert worst_error(drawn(after), drawn(before)) < MILLIMETRE


def test_a_normal_map_brings_tangents(blender, media):
    def export(kit):
        kit.picture(kit.media.parent / "bumps.png", (0.5, 0.5, 1))
        crate = kit.textured("crate", kit.media.parent / "bumps.png")
        tree = crate.active_material.node_tree
        image = next(it for it in tree.nodes if it.type == "TEX_IMAGE")
        image.image.colorspace_settings.name = "Non-Color"
        tree.links.clear()
        shader, normal = tree.nodes["Principled BSDF"], tree.nodes.new("ShaderNodeNormalMap")
        tree.links.new(shader.outputs[0], tree.nodes["Material Output"].inputs[0])
        tree.links.new(image.outputs[0], normal.inputs["Color"])
        tree.links.new(normal.outputs[0], shader.inputs["Normal"])
        for corner, point in zip(crate.data.uv_layers[0].data, crate.data.vertices, strict=True):
            corner.uv = point.co.xy
        crate.select_set(True)
        kit.export_model("plain")
        kit.export_model("bumpy", dialect="OGRE")
        crate.scale.x = -1
        kit.export_model("mirrored", dialect="OGRE")

    blender(export)
    plain, bumpy, mirrored = (
        posed(media / f"meshes/{it}.mesh")["tangents"][0] for it in ("plain", "bumpy", "mirrored")
    )
    assert not plain and len(bumpy) == 16
    assert bumpy[:3] == pytest.approx([1, 0, 0], abs=1e-5) and abs(bumpy[3]) == 1
    assert mirrored[:4] == pytest.approx([-it for it in bumpy[:4]], abs=1e-5)


def test_keys_beyond_a_strip_are_named(blender):
    def export(kit):
        rig = kit.rigs.arm(kit)[0]
        action = rig.animation_data.action
        kit.rigs.push_down(rig, "wave")
        whole = kit.export_model()
        kit.addon.host.actions.assign(rig.animation_data, action)
        kit.rigs.key(rig.pose.bones[1], "rotation_euler", {30: (0, 1, 0)})
        return whole, kit.export_model()

    whole, cut = blender(export)
    assert "Warning" not in whole and 'the action "wave" has keys up to frame 30' in cut
