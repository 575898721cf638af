"""Runs in a Blender with a real window: draws rooms and drags pieces with the mouse."""

import bpy
import sion_tower
from bpy_extras.view3d_utils import location_3d_to_region_2d
from driving import OUT, drive, photograph, run, until, view

LEVEL = next(OUT.glob("*/media")) / "levels/keep_scene.xml"
seen = {}


def view_areas():
    return bpy.context.window_manager.windows[0].screen.areas


def browser():
    area = next(it for it in view_areas() if it.type == "FILE_BROWSER")
    region = next(it for it in area.regions if it.type == "WINDOW")
    return {"window": bpy.context.window_manager.windows[0], "area": area, "region": region}


def over(x, y):
    region = view()["region"]
    at = location_3d_to_region_2d(region, region.data, (x, y, 0))
    return {"x": region.x + int(at.x), "y": region.y + int(at.y)}


def send(at, *events):
    for kind, value in (("MOUSEMOVE", "NOTHING"), *events):
        view()["window"].event_simulate(kind, value, **at)
        yield


def press(key, at):
    yield from send(at, (key, "PRESS"), (key, "RELEASE"))


def drag(start, end):
    yield from send(start, ("LEFTMOUSE", "PRESS"))
    for part in (0.1, 0.5, 1):
        yield from send({it: int(start[it] + part * (end[it] - start[it])) for it in start})
    yield from send(end, ("LEFTMOUSE", "RELEASE"))


def named(start):
    return [it for it in bpy.data.objects if it.users_collection and it.name.startswith(start)]


def work():
    operators, package = bpy.ops.sion_tower, sion_tower.palette
    panel = sion_tower.ui.palette_panel.PalettePanel
    bpy.utils.unregister_class(panel)
    panel.bl_category, panel.bl_order = "Item", -1  # a script cannot choose a tab
    bpy.utils.register_class(panel)
    yield from press("ESC", over(0, 0))
    view()["area"].spaces[0].show_region_ui = True
    run(operators.new_level, "INVOKE_DEFAULT")
    yield from until(lambda: any(it.type == "FILE_BROWSER" for it in view_areas()))
    yield
    params = browser()["area"].spaces.active.params
    params.directory, params.filename = bytes(LEVEL.parent), LEVEL.name
    with bpy.context.temp_override(**browser()):
        bpy.ops.file.execute()
    yield from until(lambda: named("scene-wall") and package.shown_pieces.state.palette.pieces)
    yield from until(lambda: any(it.type == "VIEW_3D" for it in view_areas()))
    seen["mesh"] = named("scene-wall")[0].data.name
    view()["region"].data.view_distance = 75
    yield

    seen["walls"] = [len(named("scene-wall"))]
    for last_key in ("ESC", "RET"):
        run(operators.draw_room, "INVOKE_DEFAULT", True)
        for corner in ((-8, 8), (8, 8), (8, 16), (0, 16)):
            yield from press("LEFTMOUSE", over(*corner))
        yield from photograph("preview")
        yield from press(last_key, over(0, 0))
        seen["walls"].append(len(named("scene-wall")))
    run(operators.draw_room, "INVOKE_DEFAULT", True)
    yield from drag(over(-8, -8), over(-16, 0))
    seen["doorways"] = [len(named("scene-doorway"))]
    run(bpy.ops.ed.undo)
    seen["doorways"].append(len(named("scene-doorway")))
    seen["walls"].append(len(named("scene-wall")))

    run(bpy.ops.wm.call_panel, name="SIONTOWER_PT_all_pieces")
    yield from photograph("all")
    yield from press("ESC", over(0, 0))
    run(operators.open_asset_library)
    yield from [None] * 5
    browser()["area"].spaces.active.params.filter_search = "candle"
    yield from [None] * 15
    shelf = browser()["region"]
    seen["dropped"] = []
    for spot in ((-3, -3), (-3, 2)):
        before = set(named(""))
        yield from drag({"x": shelf.x + 50, "y": shelf.y + shelf.height - 50}, over(*spot))
        yield from [None] * 4
        seen["dropped"] += [(it.name, *it.location) for it in set(named("")) - before]
    yield from photograph("dropped")


bpy.context.preferences.use_preferences_save = False
drive(work(), seen)
