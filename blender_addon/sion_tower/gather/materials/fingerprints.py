"""Fingerprints of Blender's data, by which a bake is known to be up to date."""

import hashlib
from array import array
from functools import lru_cache
from pathlib import Path
from typing import Any

import bpy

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
def _file_digest(path: Path, version: tuple[int, ...], *settings: str) -> str:
    """Many materials may share one large texture, which is read again only for a new `version`."""
    return digest(path.read_bytes(), *settings)


def _image_digest(image: bpy.types.Image) -> str:
    settings = image.colorspace_settings.name, image.alpha_mode
    if image.is_dirty or image.source != "FILE":
        return digest(pixels_of(image), *settings)
    if image.packed_file:
        return digest(image.packed_file.data, *settings)
    path = Path(image_path(image))
    if not path.is_file():
        return digest(None, *settings)
    status = path.stat()
    return _file_digest(path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size), *settings)


def settings_of(struct: Any, base: type | None = None, depth: int = 3) -> object:
    """All that its own class adds to `base`, for a fingerprint."""
    if isinstance(struct, bpy.types.Image):
        return _image_digest(struct)
    if isinstance(struct, bpy.types.Object):
        return [tuple(row) for row in struct.matrix_world]
    if struct is None or not depth or (base is None and isinstance(struct, bpy.types.ID)):
        return None
    skipped = {"rna_type", "select", *(base.bl_rna.properties.keys() if base else ())}  # type: ignore[attr-defined]
    found: list[object] = []
    for field in struct.bl_rna.properties:
        if field.identifier in skipped:
            continue
        value = getattr(struct, field.identifier)
        if field.type == "POINTER":
            found.append(settings_of(value, depth=depth - 1))
        elif field.type == "COLLECTION":
            found.append([settings_of(it, depth=depth - 1) for it in value])
        else:
            found.append(plain_value(value))
    return found


def plain_value(value: Any) -> object:
    if isinstance(value, set):
        return sorted(value)
    return (
        [plain_value(it) for it in value]
        if hasattr(value, "__len__") and not isinstance(value, str)
        else value
    )
