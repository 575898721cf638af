"""The pieces' pictures. Each is drawn again once a file that it shows has changed."""

from array import array
from typing import Any

import bpy
import bpy.utils.previews

from ..core import native, versions
from ..core.records import Array, Piece

SIDE = 128

_drawn: dict[str, versions.Versions] = {}
_previews: list[Any] = []


def fill(preview: bpy.types.ImagePreview, pixels: Array) -> None:
    preview.image_size = SIDE, SIDE
    preview.image_pixels_float.foreach_set(pixels)


def refresh(path: str, piece: Piece) -> bool:
    """Returns whether it had to be drawn."""
    stamp = versions.of_files(piece.files)
    if _drawn.get(piece.name) == stamp:
        return False
    pixels = native.thumbnail(path, piece, SIDE).pixels
    assert pixels
    if not _previews:
        _previews.append(bpy.utils.previews.new())
    # Blender keeps showing a preview that it has shown once, so this is a new one.
    if piece.name in _previews[0]:
        del _previews[0][piece.name]
    fill(_previews[0].new(piece.name), pixels)
    _drawn[piece.name] = stamp
    return True


def draw(path: str, piece: Piece) -> Array:
    """Only the preview keeps the pixels, in a quarter of the room."""
    refresh(path, piece)
    pixels = array("f", [0]) * (4 * SIDE * SIDE)
    _previews[0][piece.name].image_pixels_float.foreach_get(pixels)
    return pixels


def icon(piece: Piece) -> int:
    """0 until it has been drawn."""
    return int(_previews[0][piece.name].icon_id) if piece.name in _drawn else 0


def forget() -> None:
    _drawn.clear()
    while _previews:
        bpy.utils.previews.remove(_previews.pop())
