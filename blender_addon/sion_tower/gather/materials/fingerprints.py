"""What every fingerprint of Blender's data is made with."""

import hashlib
from array import array
from functools import lru_cache
from pathlib import Path
from typing import Any

import bpy

from ...core import versions
from ...host import paths


def digest(*parts: object) -> str:
    """Arrays and bytes go in as they are, and all else as Python prints it."""
    total = hashlib.sha256()
    for part in parts:
        data = (
            memoryview(part) if isinstance(part, bytes | array) else memoryview(repr(part).encode())
        )
        total.update(b"%d:" % data.nbytes)
        total.update(data)
    return total.hexdigest()[:32]


def image_path(image: bpy.types.Image) -> str:
    return paths.absolute(image.filepath_raw, image.library)


def pixels_of(image: bpy.types.Image) -> "array[float]":
    pixels = array("f", [0]) * len(image.pixels)
    image.pixels.foreach_get(pixels)
    return pixels


@lru_cache(maxsize=1024)
def _file_digest(path: Path, version: versions.Versions, *settings: str) -> str:
    """Many materials may share one large texture, which is read again only for a new `version`."""
    return digest(path.read_bytes(), *settings)


def file_digest(path: Path, *settings: str) -> str:
    try:
        return _file_digest(path, versions.of_files([str(path)]), *settings)
    except OSError:
        return digest(None, *settings)


def plain_value(value: Any) -> object:
    if isinstance(value, set):
        return sorted(value)
    return (
        [plain_value(it) for it in value]
        if hasattr(value, "__len__") and not isinstance(value, str)
        else value
    )
