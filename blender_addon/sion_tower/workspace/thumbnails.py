"""The pieces' pictures. Each is drawn again once a file that it shows has changed."""

from typing import Any

import bpy
import bpy.utils.previews

from ..core import native
from ..core.records import Array, Piece
from . import offer

SIDE = 128

_drawn: dict[str, tuple[offer.Stamp, Array]] = {}
_previews: list[Any] = []


def is_current(piece: Piece) -> bool:
    return piece.name in _drawn and _drawn[piece.name][0] == offer.stamp_of(piece.files)


def fill(preview: bpy.types.ImagePreview, pixels: Array) -> None:
    preview.image_size = SIDE, SIDE
    preview.image_pixels_float.foreach_set(pixels)


def draw(path: str, piece: Piece) -> Array:
    if not is_current(piece):
        stamp, pixels = offer.stamp_of(piece.files), native.thumbnail(path, piece, SIDE).pixels
        assert pixels
        _drawn[piece.name] = stamp, pixels
        if not _previews:
            _previews.append(bpy.utils.previews.new())
        # Blender keeps showing a preview that it has shown once, so this is a new one.
        if piece.name in _previews[0]:
            del _previews[0][piece.name]
        fill(_previews[0].new(piece.name), pixels)
    return _drawn[piece.name][1]


def icon(piece: Piece) -> int:
    """0 until it has been drawn."""
    return int(_previews[0][piece.name].icon_id) if piece.name in _drawn else 0


def forget() -> None:
    _drawn.clear()
    while _previews:
        bpy.utils.previews.remove(_previews.pop())
