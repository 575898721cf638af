"""Undo File Change takes back what an export or a button did to the files."""

from support.paths import TRASH, snapshot, trashed


def undo(kit):
    return kit.said(kit.bpy.ops.sion_tower.undo_change)


def export(kit, step):
    if "relic" not in kit.objects:
        kit.level()
        kit.material("paint", kit.add("statue", kit.wedge()).data)
    kit.objects["statue"].data.vertices[3].co.z += step
    kit.export(overwrite=True)


def test_exports_are_undone_in_turn_and_the_next_asks_nothing(blender, media):
    def export_unasked(kit):
        kit.export()

    states = []
    for step in (0, 1, 1):
        blender(export, step)
        states.append(snapshot(media))
    for state in states[1::-1]:
        assert "Undid the export of" in blender(undo)
        assert snapshot(media) == state
    assert "no change of the files" in blender(undo)
    blender(export_unasked)
    assert snapshot(media) == states[-1]


def test_an_edit_by_hand_that_was_overwritten_outlasts_a_days_exports(blender, media):
    blender(export, 0)
    (scene,) = media.glob("levels/*_scene.xml")
    scene.write_text(scene.read_text().replace('x="0"', 'x="0.25"', 1))
    edited = scene.read_bytes()
    for _ in range(25):
        blender(export, 0.1)
    assert edited in trashed(media) and len(list((media / TRASH).glob("*kB*"))) == 21


def test_the_button_refuses_to_overwrite_newer_work(blender, media):
    def remove(kit):
        kit.scene.sion_tower.filepath = str(next(kit.media.glob("levels/*_scene.xml")))
        level = kit.addon.core.native.list_levels(kit.scene.sion_tower.filepath).levels[0]
        kit.bpy.ops.sion_tower.remove_level(level=level.id)

    blender(export, 0)
    before = snapshot(media)
    blender(remove)
    index = media / "levels/levels.xml"
    emptied = index.read_bytes()
    index.write_bytes(emptied + b"<!-- newer -->")
    assert "newer work in levels/levels.xml" in blender(undo)
    index.write_bytes(emptied)
    assert "Undid the removal of" in blender(undo)
    assert snapshot(media) == before


def test_the_button_leaves_the_last_blend_files_project_alone(blender, media, tmp_path):
    for step in (0, 1):
        blender(export, step)
    before = snapshot(media)
    blender.reset(tmp_path / "another/media")
    assert "no change of the files" in blender(undo) and snapshot(media) == before


def test_a_model_is_undone_whatever_the_level_file_is(blender, media):
    def export_twice(kit):
        kit.scene.sion_tower.filepath = "//the blend file is not saved"
        imp = kit.add("imp", kit.wedge())
        imp.select_set(True)
        for imp.data.vertices[3].co.z in (1, 2):
            kit.export_model()

    blender(export_twice)
    assert "Undid the export of imp.mesh" in blender(undo)
