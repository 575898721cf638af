"""What the level's media folder has to place. It is read again whenever a file there changes."""

from functools import lru_cache

import bpy

from ..core import native, versions
from ..core.records import Palette, Piece
from ..stored import settings


@lru_cache(maxsize=8)
def _read(path: str, is_classic: bool, files: versions.Versions) -> Palette:
    return native.palette(path, is_classic)


def is_classic(scene: bpy.types.Scene) -> bool:
    return settings.has_classic_lighting(scene.sion_tower.lighting)


def palette(scene: bpy.types.Scene, path: str | None) -> Palette:
    if path is None:
        return Palette()
    return _read(path, is_classic(scene), versions.of_media(path))


def find(scene: bpy.types.Scene, path: str | None, name: str) -> Piece | None:
    return next((it for it in palette(scene, path).pieces if it.name == name), None)
