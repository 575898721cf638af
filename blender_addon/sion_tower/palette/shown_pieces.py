"""Keeps the sidebar's palette and the asset library up to date, and has new files checked."""

import time
from contextlib import suppress
from dataclasses import dataclass, field

import bpy

from ..core.records import Palette, Piece
from ..live import live_check
from ..stored import level_file
from . import asset_library, media_pieces, stand_ins, thumbnails

_IDLE_SECONDS, _BUSY_SECONDS = 1.0, 0.05


@dataclass
class State:
    path: str | None = None
    palette: Palette = field(default_factory=Palette)
    # Those whose pictures may be out of date, the next one last.
    waiting: list[Piece] = field(default_factory=list)


state = State()


def _refresh_browsers() -> None:
    for window in bpy.context.window_manager.windows:
        for area in (it for it in window.screen.areas if it.ui_type == "ASSETS"):
            with bpy.context.temp_override(window=window, area=area):
                bpy.ops.asset.library_refresh()


def _look_again(scene: bpy.types.Scene, path: str | None) -> None:
    palette = media_pieces.palette(scene, path)
    is_changed = (path, palette) != (state.path, state.palette)
    # It is read anew whenever any file has changed.
    if palette is not state.palette:
        state.waiting = list(reversed(palette.pieces))
        if path:
            live_check.request()
    state.path, state.palette = path, palette
    if is_changed:
        stand_ins.try_to_give_way(scene)
        live_check.redraw()


def update(scene: bpy.types.Scene) -> bool:
    """Does a moment's work. Returns whether there is more."""
    path = level_file.usable_path(scene)
    if path != state.path or not state.waiting:
        _look_again(scene, path)
    if path is None:
        return False
    deadline, palette = time.monotonic() + _BUSY_SECONDS, state.palette
    while state.waiting:
        if thumbnails.refresh(path, state.waiting.pop()):
            live_check.redraw()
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


def register() -> None:
    if not bpy.app.background:
        bpy.app.timers.register(_tick, first_interval=0.1, persistent=True)


def unregister() -> None:
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
    state.path, state.palette, state.waiting = None, Palette(), []
    thumbnails.forget()
