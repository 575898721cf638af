"""Blender's Undo reaches the catalog only at Fit Body's own step, and leaves nothing dangling."""

import pytest
from support.screen import Screen


def history(kit, path, catalog, steps):
    """After each step: F if the catalog has the fitted body, and - if it is as it was."""
    from pathlib import Path

    bpy, before, seen = kit.bpy, Path(catalog).read_bytes(), ""
    blend = Path(catalog).parents[1] / "keep.blend"
    kit.scene.sion_tower.filepath = path
    bpy.context.view_layer.objects.active = kit.add("scene-wall.001", kit.shape("a", size=6))
    kit.save(blend)
    bpy.ops.ed.undo_push()
    edits = {
        "fit": lambda: bpy.ops.sion_tower.fit_body(replace=True),
        "new": lambda: bpy.ops.scene.new(type="NEW"),
        "copy": lambda: bpy.ops.scene.new(type="FULL_COPY"),
        "delete": lambda: bpy.data.scenes.remove(bpy.data.scenes["Scene"]),
        "rename": lambda: setattr(kit.scene, "name", "Other"),
        "add": lambda: kit.add("thing"),
        "revert": bpy.ops.wm.revert_mainfile,
    }
    others = {
        "undo": bpy.ops.ed.undo,
        "redo": bpy.ops.ed.redo,
        "save": lambda: kit.save(blend),
        "trash": bpy.ops.sion_tower.undo_change,
    }
    for step in steps.split():
        (edits | others)[step]()
        if step in edits:
            bpy.ops.ed.undo_push()
        seen += "-" if Path(catalog).read_bytes() == before else "F"
    return seen


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("fit new delete add undo undo undo undo redo redo redo", "FFFFFFF-FFF"),
        ("fit copy delete add undo undo undo undo", "FFFFFFF-"),
        ("fit rename undo undo redo", "FFF-F"),
        ("fit revert add undo", "FFFF"),
        ("fit save revert add undo", "FFFFF"),
        ("fit trash undo redo", "F---"),
        ("fit undo trash redo undo", "F-FF-"),
        ("fit undo add undo redo", "F----"),
    ],
)
def test_only_the_step_of_fit_body_changes_the_catalog(blender, level, steps, expected):
    assert blender(history, level.scene, level.catalog, steps) == expected


@pytest.mark.parametrize("kind", ["materials", "meshes", "objects", "lights"])
@pytest.mark.parametrize("copy", ["FULL_COPY", "LINK_COPY"])
def test_a_scene_is_whole_after_its_data_was_deleted_in_another_and_undone(blender, kind, copy):
    def run(kit, kind, copy):
        bpy, live = kit.bpy, kit.addon.live.live_check

        def step(operator=bpy.ops.ed.undo_push):
            operator()
            bpy.context.view_layer.update()

        def checked():
            live.refresh(bpy.context)
            snapshot = live.state.checked[0]
            return (
                len(snapshot.meshes),
                len(snapshot.lights),
                [it.name for it in snapshot.materials],
            )

        bpy.ops.sion_tower.new_level()
        step()
        first, before = kit.scene.name, checked()
        bpy.ops.scene.new(type=copy)
        step()
        bpy.data.batch_remove(list(getattr(bpy.data, kind)))
        step()
        step(bpy.ops.ed.undo)
        bpy.context.window.scene = bpy.data.scenes[first]
        return before, checked()

    before, after = blender(run, kind, copy)
    assert after == before


def test_undo_and_the_redo_panel_in_a_window(tmp_path):
    seen = Screen(tmp_path, 640, 480).run("undo_window.py")
    assert seen["is_fitted"] == [True, True, True, True, False]
    assert seen["has_its_object"] and seen["is_checked_alike"]
    assert seen["scenes_after_bake"] == seen["scenes"] and not seen["is_lit"]
