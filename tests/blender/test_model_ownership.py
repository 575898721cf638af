"""A model that another .blend file replaces goes to the trash, and the export says so."""

import json

import pytest
from support.manifests import backwards, manifest
from support.paths import snapshot, trashed


def export(kit, height, name="imp"):
    """Its shape and its colour both follow the height."""
    if "body" not in kit.objects:
        body = kit.add("body", kit.wedge())
        kit.material("skin", body.data)
        body.select_set(True)
    kit.objects["body"].data.vertices[3].co.z = height
    shader = kit.bpy.data.materials["skin"].node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (height / 10, 0, 0, 1)
    path = kit.media / f"meshes/{name}.mesh"
    said = kit.said(kit.bpy.ops.export_mesh.sion_tower, filepath=str(path))
    assert "Exported " in said, said
    return said


def save_and_reopen(kit, path):
    kit.save(path)
    kit.open(path)


@pytest.mark.parametrize("first", [None, "first.blend"])
@pytest.mark.parametrize("second", [None, "second.blend"])
def test_another_blend_files_model_comes_back_with_its_material(
    blender, media, tmp_path, first, second
):
    def undo(kit):
        return kit.said(kit.bpy.ops.sion_tower.undo_change)

    if first:
        blender(save_and_reopen, tmp_path / first)
    blender(export, 1)
    before = snapshot(media)
    blender.reset(media)
    if second:
        blender(save_and_reopen, tmp_path / second)
    assert "imp.mesh was not written by this .blend file" in blender(export, 2)
    after = snapshot(media)
    assert after.keys() == before.keys() and not any(
        after[it] == before[it] for it in after if "model" not in it
    )
    assert "Undid the export of imp.mesh" in blender(undo)
    assert snapshot(media) == before
    for height in range(1, 25 if second else 1):
        blender(export, 2 + height / 10)
    assert not second or before["meshes/imp.mesh"] in trashed(media)


def test_a_model_stays_its_own_when_the_file_is_saved_and_renamed(blender, media, tmp_path):
    blender(export, 1)
    names = snapshot(media).keys()
    for height, path in enumerate(["imp.blend", "elsewhere/imp2.blend"], 2):
        blender(save_and_reopen, tmp_path / path)
        assert "not written" not in blender(export, height)
        assert snapshot(media).keys() == names
    assert manifest(media / "meshes/imp_model.json")["blend"]["name"] == "imp2.blend"


def test_a_model_stays_its_own_after_an_undo(blender, media, tmp_path):
    def mark(kit):
        kit.bpy.ops.ed.undo_push()
        kit.bpy.ops.ed.undo_push()

    def undo(kit):
        kit.bpy.ops.ed.undo_push()
        kit.bpy.ops.ed.undo()
        return kit.scene.sion_tower.stamps

    blender(mark)
    blender(export, 1)
    names = snapshot(media).keys()
    assert blender(undo) == ""
    blender(save_and_reopen, tmp_path / "imp.blend")
    assert "not written" not in blender(export, 2)
    assert snapshot(media).keys() == names


def test_many_models_push_out_neither_the_levels_stamp_nor_each_others(blender, media, tmp_path):
    def export_level(kit, is_new):
        if is_new:
            kit.level()
        kit.objects["relic"].location.x += 1
        kit.export()

    blender(export_level, True)
    for number in range(20):
        blender(export, 1, f"imp{number}")
    for height in range(2, 22):
        blender(export, height / 4, "imp19")
    blender(save_and_reopen, tmp_path / "all.blend")
    assert "not written" not in blender(export, 2, "imp0")
    blender(export_level, False)


@pytest.mark.parametrize("dialect", ["SION_TOWER", "OGRE"])
def test_the_next_export_finds_a_models_bake(blender, media, dialect):
    def export_baked(kit, dialect):
        if "cube" not in kit.objects:
            cube = kit.add("cube", kit.shape("cube"))
            kit.material("noise", cube.data, "ShaderNodeTexNoise")
            cube.select_set(True)
        kit.addon.baking.cache._kept.clear()
        path = str(kit.media / "meshes/my imp.mesh")
        return kit.said(kit.bpy.ops.export_mesh.sion_tower, filepath=path, dialect=dialect)

    assert "Baking map" in blender(export_baked, dialect)
    path = media / "meshes/my imp_model.json"
    assert manifest(path)["baked"]
    path.write_text(json.dumps(backwards(manifest(path))))
    said = blender(export_baked, dialect)
    assert "Baking map" not in said and " 0 written" in said
