"""Copies geometry and images out of Blender."""

from pathlib import Path

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core import native, records
from ...host import compat
from ..materials.fingerprints import image_path, pixels_of

# What the game's Ogre reads; any other image is exported as PNG.
_GAME_FORMATS = ("png", "jpg", "jpeg", "tga", "bmp", "dds")
# On a mesh that an import made.
IMPORTED = "sion_tower_imported"
# Its value. Earlier imports, back to release 1.0's, stored 1.
IMPORT_VERSION = 2


def describe_image(image: bpy.types.Image) -> records.Image:
    """Without its bytes."""
    source = image_path(image)
    ending = Path(source).suffix[1:].lower()
    is_held = image.source == "GENERATED" or image.is_dirty or bool(image.packed_file)
    if image.source == "FILE" and ending in _GAME_FORMATS and not image.is_dirty:
        return records.Image(image.name, source, is_held, not is_held, ending)
    return records.Image(image.name, source, is_held, False, "png")


def read_image(image: bpy.types.Image, is_colour: bool = True) -> records.Image:
    """As its file will be. Pixels take 16 bytes each, so only one image's are held at a time."""
    record = describe_image(image)
    if record.is_copied:
        return record
    if image.packed_file and not image.is_dirty and record.source.lower().endswith(record.ending):
        return record._replace(packed=image.packed_file.data)
    if record.is_held or not Path(record.source).is_file():
        was_loaded, record = image.has_data, read_pixels(image)
        if not was_loaded:
            image.buffers_free()
    else:
        # Blender keeps the pixels that the file once had, but a copy reads it again.
        copy = image.copy()
        try:
            record = read_pixels(copy)._replace(name=record.name)
        finally:
            bpy.data.images.remove(copy)
    if not record.pixels:
        return record
    png = native.png_of(record._replace(is_linear=record.is_linear and is_colour))
    return record._replace(packed=png, pixels=None, width=0, height=0)


def read_pixels(image: bpy.types.Image) -> records.Image:
    record = describe_image(image)._replace(is_copied=False, ending="png")
    width, height = image.size
    if not width or image.channels != 4:
        return record
    pixels = pixels_of(image)
    return record._replace(width=width, height=height, pixels=pixels, is_linear=image.is_float)


def custom_numbers(owner: bpy.types.ID, key: str, count: int) -> list[float] | None:
    """A custom property that a designer may have typed. A colour's alpha is let pass."""
    if key not in owner:
        return None
    values = owner[key].to_list() if hasattr(owner[key], "to_list") else [owner[key]]
    if len(values) < count or not all(isinstance(it, int | float) for it in values):
        wanted = (
            translate("a number")
            if count == 1
            else translate("an array of {count} numbers").format(count=count)
        )
        raise RuntimeError(
            translate('the custom property "{key}" of "{name}" must be {wanted}').format(
                key=key, name=owner.name, wanted=wanted
            )
        )
    return values[:count]


def read_geometry(name: str, mesh: bpy.types.Mesh) -> records.Mesh:
    mesh.calc_loop_triangles()
    triangles = compat.read_array(mesh.loop_triangles, "loops", 3, "I")
    return records.Mesh(name, compat.positions(mesh), compat.corner_vertices(mesh), triangles)
