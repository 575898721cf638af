"""Copies meshes, materials and images out of Blender, each once."""

from array import array
from pathlib import Path

import bpy

from ..core import records
from ..host import compat
from . import shading

# What the game's Ogre reads; any other image is exported as PNG.
_GAME_FORMATS = ("png", "jpg", "jpeg", "tga", "bmp", "dds")
# On a mesh that an import made.
IMPORTED = "sion_tower_imported"


def describe_image(image: bpy.types.Image) -> records.Image:
    """Without its bytes."""
    source = bpy.path.abspath(image.filepath_raw, library=image.library)
    ending = Path(source).suffix[1:].lower()
    is_held = image.source == "GENERATED" or image.is_dirty or bool(image.packed_file)
    if image.source == "FILE" and ending in _GAME_FORMATS and not image.is_dirty:
        return records.Image(image.name, source, is_held, not is_held, ending)
    return records.Image(image.name, source, is_held, False, "png")


def read_image(image: bpy.types.Image) -> records.Image:
    record = describe_image(image)
    if record.is_copied:
        return record
    if image.packed_file and not image.is_dirty and record.source.lower().endswith(record.ending):
        return record._replace(packed=image.packed_file.data)
    return read_pixels(image)


def read_pixels(image: bpy.types.Image) -> records.Image:
    record = describe_image(image)._replace(is_copied=False, ending="png")
    width, height = image.size
    if not width or image.channels != 4:
        return record
    pixels = array("f", [0]) * (4 * width * height)
    image.pixels.foreach_get(pixels)
    return record._replace(width=width, height=height, pixels=pixels, is_linear=image.is_float)


def custom_numbers(owner: bpy.types.ID, key: str, count: int) -> list[float] | None:
    """A custom property that a designer may have typed. A colour's alpha is let pass."""
    if key not in owner:
        return None
    values = owner[key].to_list() if hasattr(owner[key], "to_list") else [owner[key]]
    if len(values) < count or not all(isinstance(it, int | float) for it in values):
        wanted = "a number" if count == 1 else f"an array of {count} numbers"
        raise RuntimeError(f'the custom property "{key}" of "{owner.name}" must be {wanted}')
    return values[:count]


def read_geometry(name: str, mesh: bpy.types.Mesh) -> records.Mesh:
    mesh.calc_loop_triangles()
    triangles = compat.read_array(mesh.loop_triangles, "loops", 3, "I")
    return records.Mesh(name, compat.positions(mesh), compat.corner_vertices(mesh), triangles)


class MeshTable:
    """The meshes of a model, with the materials and images that they use."""

    def __init__(self, with_pixels: bool = False) -> None:
        self.meshes: list[records.Mesh] = []
        self.images: list[records.Image] = []
        self.surfaces: list[shading.Surface] = []
        self.materials: list[bpy.types.Material] = []
        self._read_image = read_image if with_pixels else describe_image
        self._numbers: dict[object, int] = {}

    def add(self, obj: bpy.types.Object, is_drawn: bool) -> int:
        """Takes an evaluated object, whose mesh lasts no longer than the caller's loop step."""
        materials = tuple([slot.material for slot in obj.material_slots]) if is_drawn else None
        key = (obj.data.as_pointer(), materials)
        number = self._numbers.get(key)
        if number is None:
            number = self._numbers[key] = len(self.meshes)
            self.meshes.append(self._read(obj, materials))
        return number

    def _read(
        self, obj: bpy.types.Object, materials: tuple[bpy.types.Material, ...] | None
    ) -> records.Mesh:
        original = obj.original
        name = original.data.name if original.data and obj.data.name == "Mesh" else obj.data.name
        is_edited = obj.data.is_editmode or original.mode == "EDIT"
        mesh = obj.to_mesh() if is_edited else obj.data
        try:
            is_imported = original.data is not None and IMPORTED in original.data
            geometry = read_geometry(name, mesh)._replace(is_imported=is_imported)
            return geometry if materials is None else self._dress(geometry, mesh, materials)
        finally:
            if is_edited:
                obj.to_mesh_clear()

    def _dress(
        self,
        geometry: records.Mesh,
        mesh: bpy.types.Mesh,
        materials: tuple[bpy.types.Material, ...],
    ) -> records.Mesh:
        slots = [self._material(it.original) if it else None for it in materials]
        surfaces = [self.surfaces[it] for it in slots if it is not None]
        normals = compat.corner_normals(mesh)
        uv_layer = _choose(mesh.uv_layers, [it.uv_map for it in surfaces]) or _default_uvs(mesh)
        colours = _choose(
            mesh.color_attributes, [it.colour_attribute for it in surfaces]
        ) or _default_colours(mesh)
        for surface in surfaces:
            if surface.image and not uv_layer:
                surface.material = surface.material._replace(
                    problem=f'the mesh "{geometry.name}" has no UVs for its image'
                )
            elif uv_layer and surface.uv_map not in ("", uv_layer.name):
                surface.material = surface.material._replace(
                    problem=f'the mesh "{geometry.name}" keeps only the UV map "{uv_layer.name}"'
                )
        values = compat.read_array(colours.data, "color", 4, "f") if colours else None
        is_on_vertices = colours is not None and colours.domain == "POINT"
        return geometry._replace(
            corner_normals=normals,
            corner_uvs=compat.corner_uvs(uv_layer) if uv_layer else None,
            corner_colours=None if is_on_vertices else values,
            vertex_colours=values if is_on_vertices else None,
            triangle_slots=compat.read_array(mesh.loop_triangles, "material_index", 1, "I")
            if len(slots) > 1
            else None,
            slot_materials=slots,
        )

    def _material(self, material: bpy.types.Material) -> int:
        if material not in self._numbers:
            surface = shading.read_surface(material)
            if surface.image:
                surface.material = surface.material._replace(image=self._image(surface.image))
            self._numbers[material] = len(self.surfaces)
            self.surfaces.append(surface)
            self.materials.append(material)
        return self._numbers[material]

    def _image(self, image: bpy.types.Image) -> int:
        if image not in self._numbers:
            self._numbers[image] = len(self.images)
            self.images.append(self._read_image(image))
        return self._numbers[image]


def _choose(layers: bpy.types.bpy_prop_collection, names: list[str]) -> bpy.types.bpy_struct | None:
    return next((layers[name] for name in names if name and name in layers), None)


def _default_uvs(mesh: bpy.types.Mesh) -> bpy.types.MeshUVLoopLayer | None:
    """In Blender 5, a mesh from a very old file has none that is marked for renders."""
    layers = mesh.uv_layers
    return next((it for it in layers if it.active_render), layers[0] if layers else None)


def _default_colours(mesh: bpy.types.Mesh) -> bpy.types.Attribute | None:
    layers = mesh.color_attributes
    return layers[max(min(layers.render_color_index, len(layers) - 1), 0)] if layers else None
