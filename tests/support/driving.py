"""Runs in a Blender with a real window: the mouse, the keys and the camera of a script there."""

import json
import shutil
import sys
import time
import traceback
from pathlib import Path

import bpy

OUT = Path(sys.argv[-1])


def view():
    window = bpy.context.window_manager.windows[0]
    area = next(it for it in window.screen.areas if it.type == "VIEW_3D")
    region = next(it for it in area.regions if it.type == "WINDOW")
    return {"window": window, "area": area, "region": region}


def run(operator, *how, **options):
    with bpy.context.temp_override(**view()):
        return operator(*how, **options)


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        yield


def press(key, across=0.4, **held):
    window, _, region = view().values()
    at = {"x": region.x + int(region.width * across), "y": region.y + region.height // 2}
    for kind, value in (("MOUSEMOVE", "NOTHING"), (key, "PRESS"), (key, "RELEASE")):
        window.event_simulate(kind, value, **at, **held)
        yield


def photograph(name):
    """Xvfb keeps its screen in a file. A newer Blender's own screenshots come out black there."""
    yield from [None] * 5
    shutil.copy(OUT / "Xvfb_screen0", OUT / f"{name}.xwd")


def drive(steps, seen):
    """Lets Blender work at each `yield` of `steps`. Then writes `seen` down, and quits."""

    def step():
        try:
            next(steps)
            return 0.05
        except StopIteration:
            pass
        except Exception:
            seen["failure"] = traceback.format_exc()
        (OUT / "seen.json").write_text(json.dumps(seen, default=list))
        bpy.ops.wm.quit_blender()
        return None

    preferences = bpy.context.preferences
    preferences.view.show_splash, preferences.view.use_save_prompt = False, False
    preferences.view.filebrowser_display_type = "SCREEN"
    preferences.view.ui_scale, preferences.view.smooth_view = 0.8, 0
    bpy.app.timers.register(step, first_interval=0.5, persistent=True)
