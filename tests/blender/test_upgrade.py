"""Projects with manifests in format 1. fixtures/release-a05567f was made with that commit."""

import json

import numpy as np
import pytest
from PIL import Image
from support.level import findings, stvalidate
from support.manifests import backwards, manifest
from support.ogre import Scene
from support.paths import ROOT, SHARED, snapshot, writable_copy

OWN = ROOT / "tests/fixtures/release-a05567f"


class Project:
    """One .blend file has a level. The other has a model, which is also in a scene for Ogre."""

    def __init__(self, source, folder):
        self.folder = writable_copy(source, folder)
        self.media = folder / "media"
        self.manifest = next(self.media.glob("levels/*_export.json"))
        self.id = self.manifest.name.removesuffix("_export.json")
        self.model = next(self.media.glob("meshes/*_model.json")).name.removesuffix("_model.json")
        self.blend, self.model_blend = folder / f"{self.id}.blend", folder / f"{self.model}.blend"


@pytest.fixture(params=[OWN, SHARED / "released-a05567f"], ids=["own", "shared"])
def project(request, tmp_path):
    if not request.param.exists():
        pytest.skip("the project that the last release stored is not beside the checkout")
    return Project(request.param, tmp_path / "old project")


@pytest.fixture
def crypt(tmp_path):
    return Project(OWN, tmp_path / "old project")


def export(kit, blend):
    kit.open(blend)
    return kit.export(filepath="")


def export_changed_unlit(kit, blend):
    kit.open(blend)
    kit.bpy.data.meshes["gem"].vertices[0].co.z -= 0.1
    return kit.export(filepath="", baked_light="NONE")


def test_a_level_exports_unasked_with_its_settings_and_no_spare_file(blender, project):
    before, old = snapshot(project.folder), json.loads(project.manifest.read_bytes())
    nodes = Scene(project.media, project.id).nodes.keys()
    blender(export, project.blend)
    after, new = snapshot(project.folder), manifest(project.manifest)
    assert after.keys() == before.keys() and new["files"].keys() == old["files"].keys()
    assert Scene(project.media, project.id).nodes.keys() == nodes
    for section in ("blend", "info", "has_drawn_icon", "bodies", "unlit", "colliders"):
        assert new.get(section) == old.get(section)
    assert new["light"]["quality"] == "DRAFT"
    assert new["baked"][new["light"]["key"]] == f"{project.id}_light.png"
    info = f"media/levels/{project.id}_info.xml"
    assert after[info] == before[info]
    assert not [it for it in findings(project.media) if it["severity"] == "error"]
    assert " 0 written" in blender(export, project.blend)


def test_its_bakes_are_made_once_more_and_come_out_the_same(blender, project):
    def version(kit):
        return kit.bpy.app.version

    names = json.loads(project.manifest.read_bytes())["baked"].values()
    files = [project.media / "textures" / it for it in names]
    before = [np.array(Image.open(it), int) for it in files]
    assert ["Baking" in blender(export, project.blend) for _ in range(2)] == [True, False]
    if blender(version) == [3, 4, 1]:  # which baked them
        # On another processor, Cycles sends a few rays another way.
        for file, pixels in zip(files, before, strict=True):
            assert (np.array(Image.open(file)) != pixels).mean() < 0.001


def test_a_model_and_a_scene_for_ogre_export_unasked_with_no_spare_file(blender, project):
    def export_both(kit, blend, mesh, scene, change):
        kit.open(blend)
        body = next(it for it in kit.objects if it.type == "MESH")
        body.data.vertices[0].co.z += change
        material = body.active_material
        if change and material.node_tree:
            material.node_tree.nodes["Principled BSDF"].inputs[0].default_value[0] += change
        material.diffuse_color[0] += change
        said = kit.said(kit.bpy.ops.export_mesh.sion_tower, filepath=mesh)
        return said, kit.export(filepath=scene, dialect=kit.scene.sion_tower.dialect)

    mesh, scene = project.media / f"meshes/{project.model}.mesh", project.folder / "ogre/yard.scene"
    before = snapshot(project.folder)
    for change in (0, 0.1):
        blender(export_both, project.model_blend, mesh, scene, change)
        after = snapshot(project.folder)
        assert after.keys() == before.keys()
        model = manifest(mesh.with_name(f"{project.model}_model.json"))
        assert list(model["main_files"]) == [mesh.name]
        assert list(manifest(scene.with_name("yard-ogre_export.json"))["main_files"]) == [
            scene.name
        ]
        for said in blender(export_both, project.model_blend, mesh, scene, change):
            assert " 0 written" in said
    for name in (f"media/meshes/{project.model}.mesh", "ogre/materials/yard-ogre.material"):
        assert after[name] != before[name]


def test_a_scene_for_ogre_keeps_the_line_ends_of_a_checkout(blender, crypt):
    def export_scene(kit, blend, path):
        kit.open(blend)
        return kit.export(filepath=path, dialect=kit.scene.sion_tower.dialect)

    scene = crypt.folder / "ogre/yard.scene"
    blender(export_scene, crypt.model_blend, scene)
    scene.write_text(scene.read_text(), newline="\r\n")
    assert " 0 written" in blender(export_scene, crypt.model_blend, scene)


@pytest.mark.parametrize("new_ids", [[], ["zenith"], ["zenith", "crypt"], ["zenith", "abyss"]])
def test_a_stamp_holds_for_a_renamed_blend_file_and_level(blender, crypt, new_ids):
    blend = crypt.blend.rename(crypt.blend.with_name("another name.blend"))
    ids = [crypt.id, *new_ids]
    for old, new in zip(ids, new_ids):  # noqa: B905
        assert stvalidate("level", "rename", old, new, "--media", crypt.media).returncode == 0
    before = snapshot(crypt.media)
    blender(export_changed_unlit, blend)
    after, gem = snapshot(crypt.media), f"meshes/{ids[-1]}_gem.mesh"
    assert after.keys() < before.keys() and after[gem] != before[gem]
    assert not [it for it in after if "_lit" in it]
    names = manifest(crypt.media / f"levels/{ids[-1]}_export.json")["former_names"]
    assert "cellar_scene.xml" in names


def test_a_stamp_holds_for_a_list_that_an_old_rename_left_unsorted(blender, crypt):
    def export_with_stamp(kit, blend, stamp):
        kit.open(blend)
        kit.scene.sion_tower.stamps = stamp
        kit.export(filepath="", baked_light="NONE")

    old = json.loads(crypt.manifest.read_bytes())
    crypt.manifest.write_text(json.dumps({**old, "files": backwards(old["files"])}))
    # As that release stamped this manifest.
    stamp = "8b17f2c20b56bb4a-e2556e6d3ce872af"
    blender(export_with_stamp, crypt.blend.rename(crypt.blend.with_name("other.blend")), stamp)
    assert manifest(crypt.manifest)["blend"]["name"] == "other.blend"


@pytest.mark.parametrize("is_reordered", [False, True])
def test_an_import_keeps_the_light_and_the_boxes_and_writes_nothing(blender, crypt, is_reordered):
    def import_and_export(kit, path):
        kit.load(path)
        boxes = [it.name for it in kit.objects if it.sion_tower.is_collider]
        return boxes, kit.export(filepath=path)

    if is_reordered:
        crypt.manifest.write_text(json.dumps(backwards(json.loads(crypt.manifest.read_bytes()))))
    before = snapshot(crypt.media)
    boxes, said = blender(import_and_export, crypt.media / "levels/crypt_scene.xml")
    assert len(boxes) == 1 and "Baking" not in said
    after = snapshot(crypt.media)
    assert [it for it in before | after if before.get(it) != after.get(it)] == []
