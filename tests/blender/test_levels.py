"""Levels as a set in the sidebar, and several of them in one .blend file."""

import re

import pytest
from support.level import rules, stvalidate
from support.paths import EXAMPLES, ROOT, snapshot, writable_copy


def build(kit, blend=None):
    kit.level()
    kit.picture(kit.media.parent / "moss.png", (0, 1, 0))
    kit.textured("statue", kit.media.parent / "moss.png")
    kit.solid("rock", kit.wedge("rock"), (4, -4, 0), turn=30)
    kit.scene.sion_tower.filepath = str(kit.media / "levels/keep_scene.xml")
    if blend:
        kit.save(blend)
    kit.export(filepath="")


def export_again(kit, blend=None):
    if blend:
        kit.open(blend)
    return kit.export(filepath=""), kit.scene.sion_tower.filepath


def rename_in_sidebar(kit, old, new):
    kit.bpy.ops.sion_tower.rename_level(level=old, new_id=new)


def rename_outside(media, old, new):
    done = stvalidate("level", "rename", old, new, "--media", media)
    assert done.returncode == 0, done.stderr


def names_in(media, level):
    return sorted(
        re.findall('<node name="(.*?)"', (media / f"levels/{level}_scene.xml").read_text())
    )


@pytest.mark.parametrize("how", ["sidebar", "outside", "reopened"])
@pytest.mark.parametrize("is_saved", [False, True])
def test_a_renamed_level_exports_as_it_is(blender, media, tmp_path, how, is_saved):
    blend = tmp_path / "keep.blend" if is_saved or how == "reopened" else None
    blender(build, blend)
    if how == "sidebar":
        blender(rename_in_sidebar, "keep", "dark_fort")
    else:
        rename_outside(media, "keep", "dark_fort")
    renamed = snapshot(media)
    assert not [it for it in renamed if "keep" in it]
    for _ in range(2):  # the .blend file is not saved in between
        _, level_file = blender(export_again, blend if how == "reopened" else None)
        assert level_file.endswith("dark_fort_scene.xml") and snapshot(media) == renamed


def test_a_script_does_not_bring_the_old_id_back_unasked(blender, media, tmp_path):
    def export_as_before(kit):
        said = kit.export("keep", fails=True)
        kit.export("keep", overwrite=True)
        return said

    blender(build, tmp_path / "keep.blend")
    rename_outside(media, "keep", "fort")
    assert "has been renamed to fort_scene.xml" in blender(export_as_before)


def test_the_old_id_can_be_typed_for_a_new_level(blender, media, tmp_path):
    def export_a_copy(kit):
        kit.scene.sion_tower.filepath = str(kit.media / "levels/keep_scene.xml")
        kit.export(filepath="")

    blender(build, tmp_path / "keep.blend")
    blender(rename_in_sidebar, "keep", "fort")
    blender(export_a_copy)
    assert names_in(media, "keep") == names_in(media, "fort")


@pytest.mark.parametrize("how", ["sidebar", "outside"])
def test_an_imported_level_follows_with_its_textures(blender, media, how):
    def load(kit):
        kit.reset(kit.media)
        kit.load(kit.media / "levels/keep_scene.xml")

    blender(build)
    blender(load)
    if how == "sidebar":
        blender(rename_in_sidebar, "keep", "fort")
    else:
        rename_outside(media, "keep", "fort")
    renamed = snapshot(media)
    said, _ = blender(export_again)
    assert "cannot read" not in said and set(snapshot(media)) == set(renamed)
    assert snapshot(media)["materials/fort.material"] == renamed["materials/fort.material"]


def test_a_hand_made_level_is_followed_too(blender, level):
    def load(kit, path):
        kit.load(path)

    blender(load, level.scene)
    rename_outside(level.media, "yard", "court")
    assert blender(export_again)[1].endswith("court_scene.xml") and not level.scene.exists()


def test_a_blend_file_of_the_first_release_follows(blender, tmp_path):
    old = writable_copy(ROOT / "tests/fixtures/release-1.0", tmp_path / "old")
    rename_outside(old / "media", "cistern", "tank")
    blender(export_again, old / "cistern.blend")
    assert not [it for it in snapshot(old / "media") if "cistern" in it]
    assert "blocks001" not in (old / "media/levels/bodyCatalog.xml").read_text()
    assert stvalidate("unused", old / "media").stdout == ""


def test_the_sidebar_opens_moves_and_removes(blender, media):
    def work(kit):
        operators, first = kit.bpy.ops.sion_tower, kit.scene
        operators.open_level(level="moonwell")
        second = kit.scene
        operators.open_level(level="keep")
        assert kit.scene == first != second and len(second.objects) > 50
        operators.open_level(level="moonwell")
        assert kit.scene == second and len(kit.bpy.data.scenes) == 2
        operators.move_level(level="keep", place=1)
        order = (kit.media / "levels/levels.xml").read_text()
        operators.remove_level(level="keep")
        return order, kit.said(operators.remove_level, level="keep")

    writable_copy(EXAMPLES / "media", media)
    blender(build)
    order, said = blender(work)
    assert order.index("keep") < order.index("moonwell") and 'no level "keep"' in said
    left, example = snapshot(media), snapshot(EXAMPLES / "media")
    left["levels/levels.xml"] = left["levels/levels.xml"].replace(b" <!-- move 1 -->", b"")
    assert left == example


def test_new_level_twice(blender, media):
    def work(kit):
        live, scenes = kit.addon.live.live_check, []
        for name in ("one", "two"):
            kit.bpy.ops.sion_tower.new_level()
            assert kit.addon.stored.settings.is_level(kit.scene)
            kit.bpy.ops.sion_tower.bake_navmesh()
            kit.bpy.ops.sion_tower.add_player()
            kit.export(name)
            scenes.append(kit.scene)
        assert kit.objects["player.001"].sion_tower.role == "player"
        assert len(scenes[0].objects) == len(scenes[1].objects)
        kit.add("player", at=(1, 1, 0.79))
        said, errors = kit.export("two", fails=True), []
        for scene in scenes:
            kit.bpy.context.window.scene = scene
            live.refresh(kit.bpy.context)
            errors.append(any(it.is_error for it in live.state.result.found.problems))
        return said, errors

    said, errors = blender(work)
    assert "player.002" in said and errors == [False, True]
    assert {"player", "relic", "navMesh"} < set(names_in(media, "two"))
    assert rules(media / "levels/two_scene.xml") == rules(media / "levels/one_scene.xml")


@pytest.mark.parametrize("name", ["player", "relic", "navMesh"])
def test_two_in_one_scene_are_an_error(blender, name):
    def work(kit, name):
        kit.level()
        kit.scene.collection.objects.link(kit.objects[name].copy())
        return kit.export(fails=True), kit.said(kit.addon.stored.roles.free_name, role=name)

    said, refused = blender(work, name)
    assert f"{name}.001" in said and "already has" in refused


def test_a_full_copy_is_a_level_of_its_own(blender, media, tmp_path):
    def work(kit):
        kit.add("enemy.goblin.25", at=kit.objects["enemy.goblin.10"].location)
        kit.export(filepath="")
        first = kit.scene
        kit.bpy.ops.scene.new(type="FULL_COPY")
        kit.bpy.context.view_layer.update()
        assert kit.scene != first
        said = kit.export(filepath="", fails=True)
        kit.export("copy")
        kit.export("keep", fails=True)
        kit.bpy.context.window.scene = first
        kit.export(filepath="")
        return said

    blender(build, tmp_path / "keep.blend")
    assert "level of another scene" in blender(work)
    wanted = {"player", "relic", "navMesh", "enemy.goblin.10", "enemy.goblin.25"}
    assert wanted < set(names_in(media, "copy"))


def test_imported_levels_keep_their_names(blender, level, tmp_path):
    def work(kit, paths, blend):
        for path in paths:
            kit.bpy.context.window.scene = kit.bpy.data.scenes.new("level")
            assert "no role" not in kit.load(path)
        kit.save(blend)
        kit.open(blend)
        for scene in kit.bpy.data.scenes:
            if scene.objects:
                kit.bpy.context.window.scene = scene
                kit.export(filepath="")

    twin = level.media / "levels/twin_scene.xml"
    twin.write_bytes(level.scene.read_bytes())
    names = names_in(level.media, "yard")
    blender(work, [level.scene, twin], tmp_path / "both.blend")
    assert names_in(level.media, "twin") == names_in(level.media, "yard")
    assert set(names) <= set(names_in(level.media, "twin"))


def test_a_deleted_level_is_not_taken_for_its_twin(blender, level):
    def load(kit, path):
        kit.load(path)
        kit.objects["player"].location.x += 0.5

    twin, before = level.media / "levels/twin_scene.xml", level.scene.read_bytes()
    twin.write_bytes(before)
    blender(load, twin)
    twin.unlink()
    assert (
        blender(export_again)[1].endswith("twin_scene.xml") and level.scene.read_bytes() == before
    )


def test_a_bake_leaves_the_navmesh_that_another_scene_shares(blender):
    def work(kit):
        kit.bpy.ops.sion_tower.new_level()
        first = kit.scene
        kit.bpy.ops.scene.new(type="LINK_COPY")
        kit.bpy.ops.sion_tower.bake_navmesh()
        return [kit.addon.stored.roles.find(it, "navMesh").name for it in (first, kit.scene)]

    assert blender(work) == ["navMesh", "navMesh.001"]


def test_a_shipped_level_exports_alike_beside_another(blender, shipped, tmp_path):
    def work(kit, media, levels):
        kit.reset(media)
        for level in levels:
            kit.bpy.context.window.scene = kit.bpy.data.scenes.new(level)
            kit.load(kit.media / f"levels/{level}_scene.xml")
        kit.export(filepath="")

    alone = writable_copy(shipped, tmp_path / "alone/media")
    blender(work, alone, ["level04"])
    blender(work, shipped, ["level02", "level04"])
    assert snapshot(shipped) == snapshot(alone)
