"""A node's part in the mark that tells whether an imported material has been edited.

.blend files store the mark, so this must go on giving what it gave.
"""

from pathlib import Path
from typing import Any

import bpy

from .fingerprints import digest, file_digest, image_path, pixels_of, plain_value


def _image_digest(image: bpy.types.Image) -> str:
    settings = image.colorspace_settings.name, image.alpha_mode
    if image.is_dirty or image.source != "FILE":
        return digest(pixels_of(image), *settings)
    if image.packed_file:
        return digest(image.packed_file.data, *settings)
    return file_digest(Path(image_path(image)), *settings)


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
