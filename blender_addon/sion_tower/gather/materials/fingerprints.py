"""Fingerprints of Blender's data, by which a bake is known to be up to date."""

import hashlib
from array import array
from pathlib import Path
from typing import Any

import bpy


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
    return str(bpy.path.abspath(image.filepath_raw, library=image.library))


def pixels_of(image: bpy.types.Image) -> "array[float]":
    pixels = array("f", [0]) * len(image.pixels)
    image.pixels.foreach_get(pixels)
    return pixels


def _content(image: bpy.types.Image) -> object:
    if image.is_dirty or image.source != "FILE":
        return pixels_of(image)
    if image.packed_file:
        return image.packed_file.data
    path = Path(image_path(image))
    return path.read_bytes() if path.is_file() else None


def settings_of(struct: Any, base: type | None = None, depth: int = 3) -> object:
    """All that its own class adds to `base`, for a fingerprint."""
    if isinstance(struct, bpy.types.Image):
        return digest(_content(struct), struct.colorspace_settings.name, struct.alpha_mode)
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
