"""Runs in a Blender with a real window: does what a designer does, and writes down what it saw."""

import bpy
import sion_tower
from driving import OUT, drive, photograph, press, run, until, view

live, seen = sion_tower.live.live_check, {"drawn": set()}


def watch(cls):
    real = cls.draw

    def draw(self, context):
        real(self, context)
        seen["drawn"].add(cls.__name__)

    bpy.utils.unregister_class(cls)
    cls.draw = draw
    # Before Blender 4, a script can neither choose a tab nor open a panel.
    if issubclass(cls, bpy.types.Panel):
        cls.bl_category, cls.bl_options, cls.bl_order = "Item", set(), -1
    bpy.utils.register_class(cls)


def rules():
    return [it.rule for it in live.state.result.found.problems] if live.state.result else None


def blocks():
    chunks = sion_tower.stored.chunks
    return sum(chunks.read(it).cells.count(1) for it in bpy.data.objects if chunks.is_chunk(it))


def work():
    operators, own = bpy.ops.sion_tower, sion_tower.operators
    classes = (it for module in sion_tower.MODULES for it in getattr(module, "CLASSES", ()))
    panels = [it for it in classes if issubclass(it, sion_tower.ui.sidebar.SidebarPanel)]
    for cls in (*panels, own.bodies.FitBody, *own.export_scene.CLASSES[:2]):
        watch(cls)
    seen["panels"] = [it.__name__ for it in panels]
    yield from press("ESC")
    view()["area"].spaces[0].show_region_ui = True
    run(operators.new_level)
    scene = view()["window"].scene
    scene.sion_tower.filepath = str(OUT / "media/levels/keep")
    scene.objects["enemy.goblin.5.002"].name = "enemy.gobiln.5.002"
    view()["window"].view_layer.objects.active = scene.objects["scene-wall.001"]
    yield from until(lambda: "enemy-kind-unknown" in (rules() or ()))
    yield from photograph("problem")
    run(operators.show_problem, index=rules().index("enemy-kind-unknown"))
    run(operators.fix_problem, index=rules().index("enemy-kind-unknown"))
    seen["rules"] = rules()
    run(bpy.ops.view3d.view_all)
    run(operators.playtest)
    for page, *_ in sion_tower.ui.sidebar.PAGES:
        bpy.context.window_manager.sion_tower_page = page
        live.redraw()
        yield from photograph(page)
    for name, is_shown in (("bare", False), ("overlay", True)):
        scene.sion_tower.shows_overlay = is_shown
        live.redraw()
        yield from photograph(name)

    run(operators.draw_blocks, "INVOKE_DEFAULT")
    seen["blocks"] = []
    for held in ({}, {}, {"ctrl": True}):
        yield from press("LEFTMOUSE", **held)
        seen["blocks"].append(blocks())
    yield from press("ESC")
    yield from press("LEFTMOUSE")
    seen["blocks"].append(blocks())
    yield from until(lambda: live.state.playtest is None)

    path = OUT / "media/levels/keep_scene.xml"
    run(bpy.ops.export_scene.sion_tower, "INVOKE_DEFAULT", skips_dialog=True, allow_errors=True)
    seen["is_exported_at_once"] = path.exists()
    view()["window"].view_layer.objects.active = scene.objects["scene-wall.001"]
    run(operators.fit_body, "INVOKE_DEFAULT")
    yield from photograph("fit")
    yield from press("ESC")

    path.write_text(path.read_text().replace('"Sun"', '"by hand"'))
    seen["is_edit_kept"] = []
    for answer in ("ESC", "RET"):
        seen["drawn"] -= {"ReplaceLevel"}
        yield from export_through_the_dialog(lambda: "ReplaceLevel" in seen["drawn"])
        yield from photograph("question")
        yield from press(answer)
        yield from [None] * 5
        seen["is_edit_kept"].append("by hand" in path.read_text())
    for answer in ("ESC", "RET"):
        run(operators.undo_change, "INVOKE_DEFAULT")
        yield from photograph("undo")
        yield from press(answer)
        yield from [None] * 5
        seen["is_edit_kept"].append("by hand" in path.read_text())
    run(bpy.ops.export_scene.sion_tower, allow_errors=True, overwrite=True)

    scene.sion_tower.baked_light, scenes = "FINAL", len(bpy.data.scenes)
    yield from until(lambda: live.state.is_light_stale)
    yield from export_through_the_dialog(lambda: len(bpy.data.scenes) > scenes)
    window = view()["window"]
    window.event_simulate("ESC", "PRESS")
    yield from until(lambda: len(bpy.data.scenes) == scenes)
    seen["is_lit"] = ["_lit_" in path.read_text()]
    scene.sion_tower.baked_light = "DRAFT"
    yield from photograph("stale")
    yield from export_through_the_dialog(lambda: not live.state.is_light_stale)
    seen["is_lit"].append("_lit_" in path.read_text())


def export_through_the_dialog(has_got_far_enough):
    main = view()["window"]
    seen["drawn"] -= {"ExportScene"}
    run(bpy.ops.export_scene.sion_tower, "INVOKE_DEFAULT", allow_errors=True)
    yield from until(lambda: "ExportScene" in seen["drawn"])
    area = next(it for it in main.screen.areas if it.type == "FILE_BROWSER")
    with bpy.context.temp_override(window=main, area=area):
        bpy.ops.file.execute()
    yield from until(has_got_far_enough)


drive(work(), seen)
