"""Keeps the sidebar's palette and the asset library up to date, between redraws."""

import time
from contextlib import suppress
from dataclasses import dataclass, field

import bpy

from ..core.records import Palette
from . import asset_library, live, offer, stand_ins, thumbnails

_IDLE_SECONDS, _BUSY_SECONDS = 1.0, 0.05


@dataclass
class State:
    path: str | None = None
    palette: Palette = field(default_factory=Palette)


state = State()


def _refresh_browsers() -> None:
    for window in bpy.context.window_manager.windows:
        for area in (it for it in window.screen.areas if it.ui_type == "ASSETS"):
            with bpy.context.temp_override(window=window, area=area):
                bpy.ops.asset.library_refresh()


def update(scene: bpy.types.Scene) -> bool:
    """Does a moment's work. Returns whether there is more."""
    path = offer.path_of(scene)
    palette = offer.palette(scene, path)
    if (path, palette) != (state.path, state.palette):
        state.path, state.palette = path, palette
        stand_ins.try_to_give_way(scene)
        live.redraw()
    if path is None:
        return False
    deadline = time.monotonic() + _BUSY_SECONDS
    for piece in (it for it in palette.pieces if not thumbnails.is_current(it)):
        thumbnails.draw(path, piece)
        live.redraw()
        if time.monotonic() > deadline:
            return True
    if asset_library.entry_of(palette) and asset_library.write(path, palette):
        _refresh_browsers()
    return False


def _tick() -> float:
    with suppress(RuntimeError):  # the live check reports a folder that cannot be read
        if update(bpy.context.scene):
            return 0.01
    return _IDLE_SECONDS


def start() -> None:
    if not bpy.app.background:
        bpy.app.timers.register(_tick, first_interval=0.1, persistent=True)


def stop() -> None:
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
    state.path, state.palette = None, Palette()
    thumbnails.forget()
