"""The Level File follows any history of renames, and the next export changes nothing."""

import random

import pytest
from support.level import stvalidate
from support.loaded import as_loaded, differences
from support.paths import snapshot


def build(kit, name, colour):
    kit.bpy.context.window.scene = kit.bpy.data.scenes.new(name)
    kit.bpy.ops.sion_tower.new_level()
    kit.picture(kit.media.parent / f"{name}/moss.png", colour)
    kit.textured(f"statue{sum(colour)}", kit.media.parent / f"{name}/moss.png")
    kit.scene.sion_tower.filepath = str(kit.media / f"levels/{name}_scene.xml")
    kit.export(filepath="")


def import_all(kit, names):
    kit.reset(kit.media)
    for name in names:
        kit.bpy.context.window.scene = kit.bpy.data.scenes.new(name)
        kit.load(kit.media / f"levels/{name}_scene.xml")


def export(kit, scene, moves=False):
    kit.bpy.context.window.scene = kit.bpy.data.scenes[scene]
    if moves:
        next(it for it in kit.scene.objects if it.name.startswith("statue")).location.z += 0.1
    assert "cannot read" not in kit.export(filepath="")
    return kit.bpy.path.basename(kit.scene.sion_tower.filepath).removesuffix("_scene.xml")


def try_to_export(kit, scene):
    kit.bpy.context.window.scene = kit.bpy.data.scenes[scene]
    return kit.said(kit.bpy.ops.export_scene.sion_tower)


def save(kit, blend):
    kit.save(blend)


def reopen(kit, blend):
    kit.open(blend)


def in_sidebar(kit, old, new, then):
    kit.bpy.ops.ed.undo_push()
    kit.bpy.ops.sion_tower.rename_level(level=old, new_id=new)
    kit.bpy.ops.ed.undo_push()
    if then == "undo":
        kit.bpy.ops.ed.undo()


def undo_file_change(kit):
    kit.bpy.ops.sion_tower.undo_change()


def run(media, *words):
    done = stvalidate(*words, "--media", media)
    assert done.returncode == 0, done.stderr


def rename(media, *ids):
    for old, new in zip(ids[::2], ids[1::2], strict=True):
        run(media, "level", "rename", old, new)


def assert_follows(blender, media, ids):
    before = snapshot(media)
    assert {scene: blender(export, scene) for scene in ids} == ids
    after = snapshot(media)
    assert after.keys() == before.keys()
    # A manifest names the .blend file that exported last.
    assert [it for it in after if after[it] != before[it] and "_export" not in it] == []


@pytest.fixture(params=["built", "imported"])
def two_levels(blender, media, request):
    for name, colour in (("keep", (0, 1, 0)), ("yard", (1, 1, 0))):
        (media.parent / name).mkdir()
        blender(build, name, colour)
    if request.param == "imported":
        blender(import_all, ["keep", "yard"])
        for name in ("keep", "yard"):
            blender(export, name)


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_rename_back_after_an_export(blender, media, tmp_path, two_levels, is_closed):
    rename(media, "keep", "fort")
    assert blender(export, "keep", True) == "fort"
    if is_closed:
        blender(save, tmp_path / "both.blend")
        blender(export, "keep", True)  # which the file does not get to know of
    rename(media, "fort", "keep")
    if is_closed:
        blender(reopen, tmp_path / "both.blend")
    assert blender(export, "keep") == "keep"
    assert not [it for it in snapshot(media) if "fort" in it]
    assert "fort" not in (media / "levels/levels.xml").read_text()


def test_two_levels_swap_their_ids_and_swap_them_back(blender, media, two_levels):
    for ids in ({"keep": "yard", "yard": "keep"}, {"keep": "keep", "yard": "yard"}):
        rename(media, "keep", "spare", "yard", "keep", "spare", "yard")
        assert_follows(blender, media, ids)


@pytest.mark.parametrize("by", ["command", "button"])
def test_an_undone_rename_removal_or_export(blender, media, two_levels, by):
    def undo():
        run(media, "undo") if by == "command" else blender(undo_file_change)

    ids = {"keep": "keep", "yard": "yard"}
    blender(in_sidebar, "keep", "fort", "")
    undo()
    assert_follows(blender, media, ids)
    run(media, "level", "remove", "keep")
    undo()
    assert_follows(blender, media, ids)
    rename(media, "keep", "fort")
    assert blender(export, "keep", True) == "fort"
    undo()
    undo()
    assert blender(export, "keep") == "keep" and not (media / "levels/fort_scene.xml").exists()


@pytest.mark.parametrize("by", ["command", "sidebar"])
def test_a_level_takes_the_id_of_another_scene_s_removed_one(blender, media, two_levels, by):
    run(media, "level", "remove", "yard")
    if by == "command":
        rename(media, "keep", "yard")
    else:
        blender(export, "keep")
        blender(in_sidebar, "keep", "yard", None)
    # The other scene's imported meshes may have the names, so files may get numbers.
    loaded = as_loaded(media / "levels/yard_scene.xml")
    assert blender(export, "keep") == "yard" and not (media / "levels/keep_scene.xml").exists()
    assert not list(differences(loaded, as_loaded(media / "levels/yard_scene.xml")))
    before = snapshot(media)
    assert 'another scene, called "keep"' in blender(try_to_export, "yard")
    assert snapshot(media) == before


def test_a_removed_level_is_not_taken_for_its_twin_or_its_former_self(blender, media, two_levels):
    def export_as(kit, name):
        kit.bpy.context.window.scene = kit.bpy.data.scenes["keep"]
        kit.scene.sion_tower.filepath = str(kit.media / f"levels/{name}_scene.xml")
        kit.export(filepath="")

    blender(in_sidebar, "keep", "fort", "")
    blender(export_as, "keep")
    run(media, "level", "remove", "keep")
    assert blender(export, "keep") == "keep"


@pytest.mark.parametrize("seed", range(3))
def test_any_history(blender, media, tmp_path, two_levels, seed):
    chance, ids, blend = random.Random(seed), {"keep": "keep", "yard": "yard"}, tmp_path / "a.blend"
    blender(save, blend)
    for _ in range(8):
        for _ in range(chance.randint(1, 3)):
            scene = chance.choice(sorted(ids))
            new = chance.choice(sorted({"keep", "yard", "fort", "moat"} - set(ids.values())))
            how = chance.choice(["command", "command", "sidebar", "undo", "undone"])
            if how in ("sidebar", "undo"):
                blender(in_sidebar, ids[scene], new, how)
            else:
                rename(media, ids[scene], new)
            if how == "undone":
                run(media, "undo")
            else:
                ids[scene] = new
        if chance.random() < 0.3:
            blender(reopen, blend)
        assert_follows(blender, media, ids)
        if chance.random() < 0.4:
            blender(export, chance.choice(sorted(ids)), True)
            blender(save, blend)
