"""Runs in a Blender with a real window: plays a level, and leaves it in every way that there is."""

import math
import time

import addon_utils
import bpy
import sion_tower
from bpy_extras.view3d_utils import location_3d_to_region_2d
from driving import OUT, drive, photograph, press, run, until, view
from mathutils import Vector

playing, seen = sion_tower.play.playing, {"left": {}}
UNITS_A_METRE = 100


class Buttons(bpy.types.Panel):
    bl_idname, bl_label = "TEST_PT_play", "Play"
    bl_space_type, bl_region_type, bl_category, bl_order = "VIEW_3D", "UI", "Tool", -1

    def draw(self, context):
        sion_tower.ui.play_view.draw_buttons(self.layout, context)
        seen["has_buttons"] = True


def values(owner):
    """All of its plain settings."""
    found = {}
    for it in owner.bl_rna.properties:
        if it.type not in ("POINTER", "COLLECTION") and not it.is_readonly:
            value = getattr(owner, it.identifier)
            found[it.identifier] = repr(value[:] if getattr(it, "is_array", False) else value)
    return found


def view_state(space):
    turned = space.region_3d
    return [
        *map(values, (space, space.overlay, space.shading)),
        [turned.view_perspective, turned.is_orthographic_side_view],
        [turned.view_distance, *turned.view_location],
        [round(it, 6) + 0 for it in turned.view_rotation],
        repr(space.lock_object),
    ]


def state():
    window, area, _ = view().values()
    layer = window.view_layer
    return [
        view_state(area.spaces.active),
        bpy.data.is_dirty,
        run(bpy.ops.ed.redo.poll),
        len(bpy.context.window_manager.operators),
        sorted(map(repr, bpy.data.user_map())),
        values(window.scene),
        [
            (values(it), it.select_get(view_layer=layer), it.hide_get(view_layer=layer))
            for it in layer.objects
        ],
        repr(layer.objects.active),
    ]


def send(kind, value, at=(300, 300)):
    view()["window"].event_simulate(kind, value, x=round(at[0]), y=round(at[1]))
    yield


def on_screen(metres):
    region = view()["region"]
    spot = location_3d_to_region_2d(region, region.data, Vector(metres) * UNITS_A_METRE)
    return spot and (region.x + spot.x, region.y + spot.y)


def begin():
    assert run(bpy.ops.sion_tower.play, "INVOKE_DEFAULT") == {"RUNNING_MODAL"}
    yield
    yield
    return playing.current()


def build():
    """A level in centimetres, seen in an awkward way, saved, and with a step to redo."""
    bpy.data.batch_remove(bpy.data.objects)
    scene, space = view()["window"].scene, view()["area"].spaces[0]
    scene.unit_settings.scale_length = 1 / UNITS_A_METRE
    run(bpy.ops.sion_tower.new_level)
    scene = view()["window"].scene
    scene.objects["enemy.goblin.5.001"].name = "enemy.goblin.0.001"
    scene.objects["scene-wall.001"].hide_set(True)
    scene.cursor.location = (300, 100, 0)
    space.show_region_ui, space.shading.type, space.lens = True, "WIREFRAME", 33
    space.lock_object = scene.objects["relic"]
    run(bpy.ops.view3d.view_axis, type="TOP")
    seen["is_top_view"] = space.region_3d.is_orthographic_side_view
    run(bpy.ops.ed.undo_push, message="built")
    view()["window"].scene.objects["Sun"].name = "Moon"
    run(bpy.ops.ed.undo_push, message="renamed")
    run(bpy.ops.ed.undo)
    run(bpy.ops.wm.save_as_mainfile, filepath=str(OUT / "keep.blend"))
    yield from [None] * 5


def has_come(status):
    """Or has stalled, since where the player stops depends on how busy the machine is."""
    gaps = [math.dist(it.position, status.player.position) for it in status.enemies]
    return min(gaps, default=math.inf) < 3 or status.seconds > 15


def fight():
    settings = bpy.context.window_manager.sion_tower_play
    settings.from_cursor, settings.wave = True, "2"
    game = yield from begin()
    region = view()["region"]
    seen["start"] = game.status.player.position
    seen["eye"] = region.data.view_matrix.inverted().translation / UNITS_A_METRE
    seen["field_of_view"] = math.degrees(2 * math.atan(1 / region.data.window_matrix[1][1]))
    yield from photograph("start")
    yield from send("A", "PRESS")
    yield from until(lambda: game.status.player.position[0] < 2)
    yield from send("A", "RELEASE")
    yield from send("SPACE", "PRESS")
    yield from send("THREE", "PRESS")
    yield from until(lambda: has_come(game.status))
    yield from send("P", "PRESS")
    paused = game.status
    yield from photograph("fight")
    seen["is_paused"] = game.status == paused
    yield from send("P", "PRESS")
    started = time.monotonic() - game.status.seconds
    while game.status.outcome == "undecided":
        (enemy,), me = game.status.enemies, game.status.player
        if enemy.health and not (me.is_attacking or enemy.is_hurt):
            for event in (
                ("MOUSEMOVE", "NOTHING"),
                ("LEFTMOUSE", "PRESS"),
                ("LEFTMOUSE", "RELEASE"),
            ):
                yield from send(*event, on_screen(enemy.position))
        yield
    seen["lag"] = time.monotonic() - started - game.status.seconds
    seen["end"] = game.status._asdict()
    yield from send("RIGHTMOUSE", "PRESS")
    yield from send("MOUSEMOVE", "NOTHING", (480, 300))
    yield from send("RIGHTMOUSE", "RELEASE", (480, 300))
    yield from send("WHEELUPMOUSE", "PRESS")
    yield
    turned = region.data
    seen["turned"] = turned.view_rotation.to_euler().z, turned.view_distance / UNITS_A_METRE
    # Blender's own meanings of these keys must not be heard.
    yield from press("A")
    yield from press("H")
    yield from press("R")
    seen["restarted"] = game.status.outcome, game.status.mana
    yield from press("ESC")


def fail():
    game = yield from begin()
    game.session = "broken"
    yield from until(lambda: not playing.current())
    seen["error"] = game.failure


def change_editor():
    yield from begin()
    area = view()["area"]
    area.type = "CONSOLE"
    yield from until(lambda: not playing.current())
    area.type = "VIEW_3D"


def locked_camera():
    """Such a view drags the scene's camera along."""
    yield from begin()
    yield from press("D")
    yield from press("ESC")


def close_area():
    # Blender itself crashes if an area is closed while its panels slide into place.
    view()["area"].spaces[0].show_region_ui = False
    yield from [None] * 10
    known = {it.as_pointer() for it in view()["window"].screen.areas}
    run(bpy.ops.screen.area_split, direction="VERTICAL")
    yield from [None] * 2
    window = view()["window"]
    area = next(it for it in window.screen.areas if it.as_pointer() not in known)
    region = next(it for it in area.regions if it.type == "WINDOW")
    with bpy.context.temp_override(window=window, area=area, region=region):
        bpy.ops.sion_tower.play("INVOKE_DEFAULT")
    yield from [None] * 2
    assert playing.current()
    with bpy.context.temp_override(window=window, screen=window.screen, area=area):
        bpy.ops.screen.area_close()
    yield from until(lambda: not playing.current())
    view()["area"].spaces[0].show_region_ui = True


def save():
    yield from begin()
    run(bpy.ops.wm.save_mainfile)


def load():
    """What save() wrote during a game."""
    yield from begin()
    run(bpy.ops.wm.open_mainfile, filepath=str(OUT / "keep.blend"), load_ui=True)


def disable():
    yield from begin()
    bpy.utils.unregister_class(Buttons)
    addon_utils.disable("sion_tower")


def work():
    bpy.utils.register_class(Buttons)
    yield from press("ESC")
    yield from build()
    seen["is_dirty"], seen["can_redo"] = state()[1:3]
    # Those that are edits themselves leave only the view to compare.
    edits = (save, load, close_area, disable)
    for way in (fight, fail, change_editor, locked_camera, *edits):
        if way is locked_camera:
            space = view()["area"].spaces[0]
            space.lock_camera, space.region_3d.view_perspective = True, "CAMERA"
            yield
        parts = slice(1 if way in edits else None)
        before = state()[parts]
        yield from way()
        yield from send("MOUSEMOVE", "NOTHING")
        yield
        seen["left"][way.__name__] = before, state()[parts], bool(playing.current())
        if way is fight:
            yield from photograph("left")


drive(work(), seen)
