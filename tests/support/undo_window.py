"""Runs in a Blender with a real window: undoes at the worst moments."""

import bpy
import sion_tower
from driving import OUT, drive, press, run, until, view

live, seen = sion_tower.live.live_check, {"is_fitted": []}
LEVEL = OUT / "media/levels/keep_scene.xml"


def step(operator, **options):
    """As from a button, so with an undo step."""
    run(operator, "EXEC_DEFAULT", True, **options)
    yield from [None] * 2


def checked():
    live.state.result = None
    live.request()
    yield from until(lambda: live.state.result)
    return [it.rule for it in live.state.result.found.problems]


def delete_materials_in_a_copy():
    first, before = view()["window"].scene.name, (yield from checked())
    yield from step(bpy.ops.scene.new, type="FULL_COPY")
    bpy.data.batch_remove(list(bpy.data.materials))
    yield from step(bpy.ops.ed.undo_push)
    yield from press("Z", ctrl=True)
    view()["window"].scene = bpy.data.scenes[first]
    yield
    seen["is_checked_alike"] = (yield from checked()) == before


def adjust_operators_round_fit_body():
    view()["window"].scene.sion_tower.filepath = str(LEVEL)
    yield from step(bpy.ops.mesh.primitive_cube_add, location=(30, 0, 0))
    for operator, options in (
        (bpy.ops.sion_tower.fit_body, {"share": True}),
        (bpy.ops.ed.undo_redo, {}),
        (bpy.ops.object.empty_add, {}),
        (bpy.ops.ed.undo_redo, {}),
    ):
        yield from step(operator, **options)
        seen["is_fitted"].append(any(OUT.glob("media/**/bodyCatalog.xml")))
    for _ in range(2):
        yield from press("Z", ctrl=True)
    seen["is_fitted"].append(any(OUT.glob("media/**/bodyCatalog.xml")))
    seen["has_its_object"] = view()["window"].view_layer.objects.active.location.x == 30


def undo_during_a_bake():
    run(bpy.ops.export_scene.sion_tower, allow_errors=True)
    view()["window"].scene.sion_tower.baked_light = "FINAL"
    yield from step(bpy.ops.ed.undo_push)
    yield from step(bpy.ops.ed.undo_push)
    seen["scenes"] = len(bpy.data.scenes)
    run(bpy.ops.export_scene.sion_tower, "INVOKE_DEFAULT", skips_dialog=True, allow_errors=True)
    assert len(bpy.data.scenes) > seen["scenes"]
    run(bpy.ops.ed.undo)
    yield from [None] * 10
    seen["scenes_after_bake"], seen["is_lit"] = len(bpy.data.scenes), "_lit_" in LEVEL.read_text()


def work():
    yield from press("ESC")
    yield from step(bpy.ops.sion_tower.new_level)
    yield from delete_materials_in_a_copy()
    yield from adjust_operators_round_fit_body()
    yield from undo_during_a_bake()


drive(work(), seen)
