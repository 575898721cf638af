"""What the level's media folder has to place. It is read again whenever a file there changes."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

import bpy

from ..core import native
from ..core.records import Palette, Piece
from ..stored import settings

Stamp = tuple[tuple[str, int, int], ...]


def stamp_of(files: Iterable[str]) -> Stamp:
    found = []
    for path in sorted(files):
        with suppress(OSError):
            status = os.stat(path)
            found.append((path, status.st_size, status.st_mtime_ns))
    return tuple(found)


def _files_in(folders: Iterable[str]) -> Iterable[str]:
    for folder in folders:
        with suppress(OSError):
            yield from (os.path.join(folder, it) for it in os.listdir(folder))


@lru_cache(maxsize=8)
def _folders(path: str) -> list[str]:
    return list(native.palette(path, False).folders)


@lru_cache(maxsize=8)
def _read(path: str, is_classic: bool, stamp: Stamp) -> Palette:
    return native.palette(path, is_classic)


def is_classic(scene: bpy.types.Scene) -> bool:
    return settings.has_classic_lighting(scene.sion_tower.lighting)


def palette(scene: bpy.types.Scene, path: str | None) -> Palette:
    if path is None:
        return Palette()
    return _read(path, is_classic(scene), stamp_of(_files_in(_folders(path))))


def find(scene: bpy.types.Scene, path: str | None, name: str) -> Piece | None:
    return next((it for it in palette(scene, path).pieces if it.name == name), None)
