import re
import shutil
import time

import pytest
from support import model_files as files
from support.imported import corners_at, gap_from_ogre
from support.level import LFS_POINTER
from support.model_files import RandomModel, arm_skeleton_xml, arm_xml, convert, write
from support.ogre_scenes import holding
from support.paths import EXAMPLES
from support.posing import OGRES, posed

MILLIMETRE = 1e-3


def load(kit, path):
    return kit.load(path)


def contents(kit):
    return {
        kind: sorted(it.name for it in getattr(kit.bpy.data, kind))
        for kind in ("objects", "meshes", "armatures", "actions")
    }


def arm(folder, skeleton=None, mesh=None):
    return write(
        folder,
        {"arm.mesh.xml": mesh or arm_xml(), "arm.skeleton.xml": skeleton or arm_skeleton_xml()},
    )


def binary(folder, *options):
    """Converts each XML file in the folder, and returns the mesh."""
    return max(
        (convert(it, *options) for it in sorted(folder.glob("*.xml"), reverse=True)),
        key=lambda it: it.suffix == ".mesh",
    )


def random_model(folder, seed, scaling):
    model = RandomModel(seed, scaling)
    return write(folder, {"imp.mesh.xml": model.mesh(), "imp.skeleton.xml": model.skeleton()})


@pytest.mark.parametrize("ogre", OGRES)
@pytest.mark.parametrize("scaling", ["none", "even", "uneven", "mirrored"])
def test_a_random_model_moves_as_in_ogre(blender, media, scaling, ogre):
    for seed in range(2):
        xml = random_model(media / str(seed), seed, scaling)
        mesh = binary(xml.parent, *["-E", "big"] * seed)
        for path in (xml, mesh):
            blender.reset(media)
            assert "Warning: no script" in blender(load, path)
            assert gap_from_ogre(blender, mesh, ogre, steps=23) < MILLIMETRE, (seed, path.name)


@pytest.mark.parametrize("name", ["goblin", "golem", "demonio", "personaje"])
def test_the_games_characters_move_as_in_ogre(blender, shipped, name):
    mesh = shipped / f"meshes/{name}.mesh"
    assert "Warning" not in blender(load, mesh)
    known = posed(mesh)
    assert len(known["animations"]) >= 6
    assert blender(contents)["actions"] == sorted(known["animations"])
    assert gap_from_ogre(blender, mesh) < MILLIMETRE


@pytest.mark.parametrize("ogre", OGRES)
def test_a_track_that_ends_early_goes_on_as_in_the_ogre_that_reads_it(blender, media, ogre):
    """Ogre 14 holds the last key. Ogre 1.12, like the game's, heads for the first again."""
    early = {"lower": [(0, ""), (files.LENGTH / 2, files.turn("rotate", 1, (0, 0, 1)))]}
    mesh = binary(arm(media, arm_skeleton_xml({"wave": early})).parent)
    files.downgrade(media / "arm.skeleton")
    if ogre == "ogre":
        files.downgrade(mesh)
    blender(load, mesh)
    assert gap_from_ogre(blender, mesh, ogre) < MILLIMETRE


def test_the_scenes_units_and_frame_rate_change_nothing(blender, media):
    def prepare(kit):
        kit.scene.unit_settings.scale_length = 0.01
        kit.scene.render.fps, kit.scene.render.fps_base = 30, 1.001

    mesh = binary(random_model(media, 5, "uneven").parent)
    blender(prepare)
    blender(load, mesh)
    assert gap_from_ogre(blender, mesh, steps=23) < MILLIMETRE


def test_a_model_is_ready_to_edit_and_to_play(blender, media):
    def describe(kit):
        obj, rig = kit.objects["arm"], kit.objects["arm rig"]
        return {
            "bones": [(it.name, it.parent and it.parent.name) for it in rig.data.bones],
            "tails": [round(it.tail_local.z, 4) for it in rig.data.bones],
            "groups": [it.name for it in obj.vertex_groups],
            "moved by": [obj.parent.name, obj.modifiers[0].object.name],
            "tracks": [it.name for it in rig.animation_data.nla_tracks],
            "shown": [rig.animation_data.action.name, kit.scene.frame_start, kit.scene.frame_end],
            "selected": sorted(it.name for it in kit.bpy.context.selected_objects),
            "mode": kit.bpy.context.mode,
        }

    bend = {"lower": [(0, ""), (files.LENGTH, files.turn("rotate", 1, (0, 0, 1)))]}
    blender(load, arm(media, arm_skeleton_xml({"run": bend, "Idle": bend})))
    assert blender(describe) == {
        "bones": [["upper", None], ["lower", "upper"], ["hand", "lower"]],
        "tails": [1, 2, 3],
        "groups": ["upper", "lower", "hand"],
        "moved by": ["arm rig", "arm rig"],
        "tracks": ["run", "Idle"],
        "shown": ["Idle", 0, 48],
        "selected": ["arm", "arm rig"],
        "mode": "OBJECT",
    }


def test_poses_become_shape_keys_with_their_own_actions(blender, media):
    def shapes(kit):
        return [it.name for it in kit.objects["imp"].data.shape_keys.key_blocks]

    blender(load, random_model(media, 0, "none"))
    assert blender(shapes)[:6] == ["Basis", "x", "y", "z", "wave 1", "wave 2"]
    assert {"wave", "wave (shapes)"} < set(blender(contents)["actions"])


def test_all_actions_are_saved_and_a_second_import_keeps_the_first(blender, media):
    def reopen(kit):
        kit.save(kit.media / "imp.blend")
        kit.open(kit.media / "imp.blend")

    def drop_second(kit):
        for name in ("imp.001", "imp.001 rig"):
            kit.objects.remove(kit.objects[name])

    mesh = binary(random_model(media, 3, "even").parent)
    blender(load, mesh)
    blender(load, mesh)
    before = blender(contents)
    blender(reopen)
    assert blender(contents) == before and len(before["actions"]) == 8
    blender(drop_second)
    assert gap_from_ogre(blender, mesh) < MILLIMETRE


def test_a_linked_skeleton_gives_its_animations(blender, media):
    link = '<animationlinks><animationlink skeletonName="{}" scale="0.5"/></animationlinks>'
    hop = {"hop": {"hand": [(0, ""), (files.LENGTH, files.xyz("translate", (0, 2, 0)))]}}
    write(media, {"more.skeleton.xml": arm_skeleton_xml(hop, link.format("arm.skeleton"))})
    blender(load, arm(media, arm_skeleton_xml(more=link.format("more.skeleton"))))
    (rest, end), corners, _ = blender(corners_at, [("", 0), ("hop", files.LENGTH)])
    height = 3 * corners[-1] + 2
    assert end[height] - rest[height] == pytest.approx(1)
    assert blender(contents)["actions"] == ["hop", "wave"]


def test_long_and_odd_names_still_move(blender, media):
    long = "ñ" * 40
    text = arm_skeleton_xml().replace("lower", f"{long}&quot;].a").replace("hand", f"{long}\\b")
    mesh = binary(arm(media, text).parent)
    blender(load, mesh)
    assert gap_from_ogre(blender, mesh) < MILLIMETRE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_xml_from_windows_is_the_same_model(blender, media, encoding):
    xml = arm(media)
    mesh = binary(media)
    for path in media.glob("*.xml"):
        path.write_text(path.read_text(), encoding=encoding, newline="\r\n")
    blender(load, xml)
    assert gap_from_ogre(blender, mesh) < MILLIMETRE


def test_a_skeleton_and_a_material_are_found_in_other_folders(blender, tmp_path):
    mesh = write(tmp_path / "media/models/props", {"arm.mesh.xml": arm_xml("ARM.skeleton")})
    write(tmp_path / "media/skeletons", {"arm.skeleton.xml": arm_skeleton_xml()})
    write(tmp_path / "media/materials/scripts", {"a.material": "material skin\n{\n}\n"})
    assert "Warning" not in blender(load, mesh)
    assert blender(contents)["actions"] == ["wave"]


def test_a_static_mesh_is_one_object(blender):
    mesh = EXAMPLES / "media/meshes/moonwell_crate.mesh"
    assert "Warning" not in blender(load, mesh)
    assert blender(contents)["objects"] == ["moonwell_crate"]
    assert gap_from_ogre(blender, mesh) < 1e-6


@pytest.mark.parametrize(
    ("skeleton", "words"),
    [
        (None, "the skeleton arm.skeleton is missing"),
        (LFS_POINTER, "Git LFS"),
        (arm_skeleton_xml().replace('parent="upper"', 'parent="hand"'), "is its own ancestor"),
        (files.skeleton_xml([("one", None, "")], {}), "needs 3 bones, but arm.skeleton has 1"),
    ],
    ids=["missing", "pointer", "loop", "short"],
)
def test_without_a_sound_skeleton_the_mesh_comes_alone(blender, media, skeleton, words):
    path = arm(media, skeleton)
    if not skeleton:
        (media / "arm.skeleton.xml").unlink()
    assert words in blender(load, path)
    assert blender(contents)["objects"] == ["arm"]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.mesh", "", "a.mesh: the file is empty"),
        ("a.mesh", LFS_POINTER, "Git LFS"),
        ("a.mesh.xml", arm_xml()[:300], "a.mesh.xml, line "),
        ("a.mesh.xml", arm_xml().replace('v3="8"', 'v3="9"'), "line 7: this mesh cannot be read"),
        ("a.skeleton.xml", arm_skeleton_xml(), "import its mesh"),
    ],
    ids=["empty", "pointer", "cut", "index", "skeleton"],
)
def test_a_bad_file_says_why_and_adds_nothing(blender, media, name, text, words):
    assert words in blender(load, write(media, {name: text}))
    assert not any(blender(contents).values())


@pytest.mark.parametrize(
    ("file", "version", "mend", "objects"),
    [
        ("arm.mesh", "1.35", "save version 1.41", []),
        ("arm.mesh", "2.1 R2", "OgreMeshTool", []),
        ("arm.skeleton", "1.90", "save version 1.10", ["arm"]),
    ],
)
def test_a_version_that_ogre_does_not_know_is_named(blender, media, file, version, mend, objects):
    arm(media)
    mesh = binary(media)
    for source in media.glob("*.xml"):
        source.unlink()
    data = (media / file).read_bytes()
    (media / file).write_bytes(re.sub(rb"_v[\d.]+", b"_v" + version.encode(), data, count=1))
    said = blender(load, mesh)
    assert f"format version {version}, " in said and mend in said
    assert blender(contents)["objects"] == objects


def crowded(vertices=3, submeshes=1, poses=0, animations=0):
    """Each part costs the file a few bytes."""
    points = [(i, i % 3, 0) for i in range(vertices)]
    submesh = f'<submesh usesharedvertices="true">{files.faces(vertices)}</submesh>'
    pose = '<pose target="mesh" name=""/>'
    moves = "".join(f'<animation name="{it}" length="1"/>' for it in range(animations))
    return (
        f"<mesh>{files.geometry(points, 'sharedgeometry')}<submeshes>{submesh * submeshes}"
        f"</submeshes><poses>{pose * poses}</poses><animations>{moves}</animations></mesh>"
    )


def linking(count):
    links = "".join(f'<animationlink skeletonName="{it}"/>' for it in range(count))
    return arm_skeleton_xml(more=f"<animationlinks>{links}</animationlinks>")


@pytest.mark.parametrize(
    ("mesh", "skeleton", "words"),
    [
        (crowded(submeshes=5001), None, "5000 submeshes"),
        (crowded(poses=5001), None, "5000 shape keys"),
        (crowded(animations=2001), None, "2000 animations"),
        (None, arm_skeleton_xml({it: {} for it in range(2001)}), "2000 animations"),
        (None, linking(501), "500 linked skeletons"),
        (crowded(vertices=15000, poses=5000), None, "too many poses and key frames"),
    ],
    ids=["submeshes", "shapes", "animations", "actions", "links", "numbers"],
)
def test_a_model_past_a_limit_is_refused_at_once(blender, media, mesh, skeleton, words):
    path, start = arm(media, skeleton, mesh), time.monotonic()
    assert words in blender(load, path)
    assert time.monotonic() - start < 5 and not any(blender(contents).values())


def test_poses_without_names_are_numbered(blender, media):
    def last_shape(kit):
        return kit.objects["arm"].data.shape_keys.key_blocks[-1].name

    blender(load, arm(media, mesh=crowded(poses=1000)))
    assert blender(last_shape) == "Pose.999"


def test_another_tools_scene_opens_from_the_same_menu(blender, media):
    arm(media)
    text = holding('<node name="b"><entity name="b" meshFile="arm.mesh"/></node>')
    assert "Imported 2 nodes" in blender(load, write(media, {"a.scene": text}))
    assert blender(contents)["objects"] == ["a", "b", "b rig"]


def several(media):
    arm(media)
    shutil.copy(EXAMPLES / "media/meshes/moonwell_crate.mesh", media / "crate.mesh")
    write(media, {"bad.mesh": ""})
    return {"directory": media, "files": [{"name": it.name} for it in sorted(media.iterdir())]}


def test_one_bad_file_does_not_stop_the_others(blender, media):
    def load_all(kit, chosen):
        return kit.said(kit.bpy.ops.import_scene.sion_tower, **chosen)

    said = blender(load_all, several(media))
    assert "Imported 2 files" in said and "bad.mesh: the file is empty" in said
    assert blender(contents)["objects"] == ["arm", "arm rig", "crate"]


def test_files_that_are_dropped_on_the_viewport_come_in(blender, media):
    def drop(kit, chosen):
        bpy = kit.bpy
        if bpy.app.version < (4, 1):
            return None
        window = bpy.context.window_manager.windows[0]
        area = next(it for it in window.screen.areas if it.type == "VIEW_3D")
        with bpy.context.temp_override(window=window, area=area):
            return list(bpy.ops.wm.drop_import_file(**chosen))

    if not blender(drop, several(media)):
        pytest.skip("Blender tells add-ons of dropped files from 4.1")
    assert blender(contents)["objects"] == ["arm", "arm rig", "crate"]
