"""What comes in goes out again, whatever the settings and the past of the scene that it came into."""

import itertools
import re
import shutil

import numpy as np
import pytest
from support.level import node
from support.model_files import arm_skeleton_xml, arm_xml, convert, write
from support.ogre_scenes import holding
from support.paths import EXAMPLES, SHIPPED
from support.posing import posed

DIFFUSE, LAMP = [0.64, 0.48, 0.11], [0.9, 0.6, 0.3]
KINDS = ("model", "scene", "level")


@pytest.fixture
def sources(tmp_path):
    """One crate with a material of its own: alone, in a DotScene, and in a level."""
    root = tmp_path / "other/media"
    crate = (EXAMPLES / "media/meshes/moonwell_crate.mesh").read_bytes()
    (root / "meshes").mkdir(parents=True)
    (root / "meshes/box.mesh").write_bytes(crate.replace(b"moonwell/Wood", b"rose_coloured"))
    diffuse = "diffuse {} {} {}".format(*DIFFUSE)
    script = f"material rose_coloured\n{{\ntechnique\n{{\npass\n{{\n{diffuse}\n}}\n}}\n}}\n"
    write(root / "materials", {"box.material": script})
    lamp = (
        '<light name="glow" type="point"><colourDiffuse r="{}" g="{}" b="{}"/>'
        '<lightAttenuation range="5000" constant="0.1" linear="0.18" quadratic="0"/></light>'
    ).format(*LAMP)
    nodes = node("box", mesh="box.mesh") + node("glow", content=lamp)
    scene = '<node name="box"><entity name="box" meshFile="box.mesh"/></node>'
    return {
        "model": root / "meshes/box.mesh",
        "scene": write(root, {"a.scene": holding(f'{scene}<node name="glow">{lamp}</node>')}),
        "level": write(
            root / "levels",
            {"a_scene.xml": f'<scene formatVersion="1.0.0"><nodes>{nodes}</nodes></scene>'},
        ),
    }


def load(kit, path):
    said = kit.load(path)
    assert "Imported" in said, said


def export_everywhere(kit):
    """As each target, each into a media folder of its own."""
    box = kit.objects["box"]
    kit.addon.importing.build.select(kit.bpy.context, [box])
    for dialect in ("SION_TOWER", "OGRE"):
        path = kit.media / f"{dialect} model/meshes/out.mesh"
        kit.bpy.ops.export_mesh.sion_tower(filepath=str(path), dialect=dialect)
        path = kit.media / f"{dialect} scene/levels/out_scene.xml"
        kit.export(filepath=str(path), dialect=dialect, allow_errors=True)


def assert_unchanged(media, kind):
    folders = list(media.glob("* *"))
    assert len(folders) == 4
    for folder in folders:
        script = "".join(it.read_text() for it in folder.rglob("*.material"))
        found = re.search(r"material \S*rose_coloured.*?diffuse (\S+) (\S+) (\S+)", script, re.S)
        assert [*map(float, found.groups())] == pytest.approx(DIFFUSE, abs=1e-3), folder.name
        if folder.name == "SION_TOWER model":
            size = np.ptp(posed(folder / "meshes/out.mesh", [("", 0)])["frames"][0], axis=0)
            crate = posed(EXAMPLES / "media/meshes/moonwell_crate.mesh", [("", 0)])
            assert size == pytest.approx(np.ptp(crate["frames"][0], axis=0), abs=1e-4)
        for scene in (*folder.rglob("out_scene.xml"), *folder.rglob("out.scene")):
            pattern = r'name="glow".*?<colourDiffuse r="(\S+)" g="(\S+)" b="([^"]+)"'
            found = re.search(pattern, scene.read_text(), re.S)
            assert kind == "model" or [*map(float, found.groups())] == pytest.approx(LAMP, abs=1e-3)


@pytest.mark.parametrize(
    ("kind", "lighting", "holds"),
    itertools.product(KINDS, ("BLENDER", "CLASSIC"), ("nothing", "a prop", "a level")),
)
def test_colours_and_sizes_go_there_and_back(blender, media, sources, kind, lighting, holds):
    def prepare(kit, lighting, holds):
        kit.scene.sion_tower.lighting = lighting
        kit.scene.unit_settings.scale_length, kit.scene.render.fps = 0.25, 60
        if holds != "nothing":
            kit.add("player" if holds == "a level" else "thing")

    blender(prepare, lighting, holds)
    blender(load, sources[kind])
    blender(export_everywhere)
    assert_unchanged(media, kind)


@pytest.mark.skipif(not SHIPPED.exists(), reason="the game's own files are not beside the checkout")
@pytest.mark.parametrize(("kind", "then"), [*zip(KINDS, ("save", "undo", "nothing"), strict=True)])
def test_the_games_own_blend_files_keep_classic_lighting(blender, media, sources, kind, then):
    def open_old(kit, path):
        kit.open(path)
        kit.add("player")

    def go_on(kit, then):
        if then == "save":
            kit.save(kit.media / "saved.blend")
            kit.open(kit.media / "saved.blend")
        elif then == "undo":
            kit.bpy.ops.ed.undo_push()
            kit.add("slip")
            kit.bpy.ops.ed.undo_push()
            kit.bpy.ops.ed.undo()
        return list(kit.bpy.data.materials["rose_coloured"].diffuse_color)[:3]

    media.mkdir()
    blender(open_old, shutil.copy(SHIPPED / "blend/woodenbox.blend", media / "old.blend"))
    blender(load, sources[kind])
    assert blender(go_on, then) == pytest.approx(DIFFUSE)
    blender(export_everywhere)
    assert_unchanged(media, kind)


def contents(kit):
    data = kit.bpy.data
    kinds = [it.identifier for it in data.bl_rna.properties if it.type == "COLLECTION"]
    found = {kind: sorted(getattr(data, kind).keys()) for kind in kinds}
    level = kit.scene.sion_tower
    return found, kit.scene.name, level.filepath, level.lighting, kit.bpy.context.mode


@pytest.fixture
def files(tmp_path):
    model = write(
        tmp_path / "rig", {"arm.mesh.xml": arm_xml(), "arm.skeleton.xml": arm_skeleton_xml()}
    )
    entity = '<entity name="e" meshFile="arm.mesh"/>'
    return {
        "model": model,
        "scene": write(model.parent, {"a.scene": holding(entity)}),
        "level": EXAMPLES / "media/levels/moonwell_scene.xml",
    }


def add_prop(kit):
    kit.add("thing").select_set(True)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("has_prop", [False, True])
def test_one_undo_takes_an_import_back_and_a_redo_returns_it(blender, files, kind, has_prop):
    def load_as_a_step(kit, path):
        kit.bpy.ops.ed.undo_push()
        kit.bpy.ops.import_scene.sion_tower("EXEC_DEFAULT", True, filepath=path)

    def step(kit, name):
        getattr(kit.bpy.ops.ed, name)()

    if has_prop:
        blender(add_prop)
    before = blender(contents)
    blender(load_as_a_step, files[kind])
    after = blender(contents)
    blender(step, "undo")
    assert blender(contents) == before != after
    blender(step, "redo")
    assert blender(contents) == after


@pytest.mark.parametrize("kind", KINDS)
def test_an_import_that_fails_in_blender_leaves_nothing(blender, files, kind):
    def load_and_fail(kit, path):
        from unittest import mock

        refusal = RuntimeError("Blender refuses")
        with mock.patch.object(kit.addon.importing.objects, "set_properties", side_effect=refusal):
            return kit.load(path)

    blender(add_prop)
    before = blender(contents)
    assert "Blender refuses" in blender(load_and_fail, files[kind])
    assert blender(contents) == before


@pytest.mark.parametrize("kind", KINDS)
def test_a_second_scene_gets_the_same_and_leaves_the_first(blender, files, kind):
    def new_scene(kit):
        kit.bpy.context.window.scene = kit.bpy.data.scenes.new("second")

    def drawn(kit):
        kit.scene.frame_set(20)
        return kit.triangles()

    def first_scene(kit):
        kit.bpy.context.window.scene = kit.bpy.data.scenes["Scene"]

    blender(load, files[kind])
    first = blender(drawn)
    blender(new_scene)
    blender(load, files[kind])
    second = blender(drawn)
    blender(first_scene)
    assert blender(drawn) == first
    assert len(first) > 0 and np.allclose(
        np.sort(second, axis=0), np.sort(first, axis=0), atol=1e-5
    )


def test_a_model_comes_in_while_a_linked_collection_is_active(blender, media, files):
    def link_collection(kit):
        bpy, path = kit.bpy, str(kit.media.parent / "library.blend")
        bpy.data.libraries.write(path, {bpy.data.collections.new("props")})
        with bpy.data.libraries.load(path, link=True) as (_, wanted):
            wanted.collections = ["props"]
        kit.scene.collection.children.link(wanted.collections[0])
        layer = bpy.context.view_layer
        layer.active_layer_collection = layer.layer_collection.children[0]

    def names(kit):
        return sorted(kit.scene.collection.objects.keys())

    blender(link_collection)
    blender(load, files["model"])
    assert blender(names) == ["arm", "arm rig"]


@pytest.mark.parametrize(("unit", "rate", "times"), [(1, 24, 2), (0.01, 60, 1), (4, 7, 1)])
def test_a_models_animations_go_there_and_back(blender, media, files, unit, rate, times):
    def there_and_back(kit, path, unit, rate, times):
        kit.scene.unit_settings.scale_length, kit.scene.render.fps = unit, rate
        for _ in range(times):
            kit.load(path)
        kit.bpy.ops.export_mesh.sion_tower(filepath=str(kit.media / "meshes/out.mesh"))

    blender(there_and_back, files["model"], unit, rate, times)
    convert(files["model"].with_name("arm.skeleton.xml"))
    moments = [("wave", it / 4) for it in range(8)]
    theirs, ours = (
        posed(it, moments) for it in (convert(files["model"]), media / "meshes/out.mesh")
    )
    assert ours["animations"] == pytest.approx(theirs["animations"])
    corners = (np.array(it["frames"])[:, it["triangles"][:9]] for it in (ours, theirs))
    assert np.allclose(*corners, atol=2e-3)
