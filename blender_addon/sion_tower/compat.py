"""All that differs between Blender 3.4 and 5.x."""

from array import array
from typing import Any

import bpy

from .model import Array

HAS_COLLECTION_EXPORTERS = bpy.app.version >= (4, 2)
_HAS_ATTRIBUTE_STORAGE = bpy.app.version >= (4, 1)

_SOCKETS_BEFORE_4 = {"Emission Color": "Emission", "Specular IOR Level": "Specular"}


def read_array(items: Any, field: str, width: int, item_format: str) -> Array:
    """Blender copies in bulk only if the format has the field's own signedness."""
    values = array(item_format, [0]) * (width * len(items))
    items.foreach_get(field, values)
    return values


def positions(mesh: bpy.types.Mesh) -> Array:
    if _HAS_ATTRIBUTE_STORAGE and mesh.vertices:
        return read_array(mesh.attributes["position"].data, "vector", 3, "f")
    return read_array(mesh.vertices, "co", 3, "f")


def corner_vertices(mesh: bpy.types.Mesh) -> Array:
    if _HAS_ATTRIBUTE_STORAGE and mesh.loops:
        return read_array(mesh.attributes[".corner_vert"].data, "value", 1, "i")
    return read_array(mesh.loops, "vertex_index", 1, "I")


def corner_normals(mesh: bpy.types.Mesh) -> Array:
    if _HAS_ATTRIBUTE_STORAGE:
        return read_array(mesh.corner_normals, "vector", 3, "f")
    mesh.calc_normals_split()
    return read_array(mesh.loops, "normal", 3, "f")


def corner_uvs(layer: bpy.types.MeshUVLoopLayer) -> Array:
    if _HAS_ATTRIBUTE_STORAGE:
        return read_array(layer.uv, "vector", 2, "f")
    return read_array(layer.data, "uv", 2, "f")


def principled_input(node: bpy.types.Node, name: str) -> bpy.types.NodeSocket:
    return node.inputs[name if bpy.app.version >= (4, 0) else _SOCKETS_BEFORE_4.get(name, name)]


def node_tree(owner: bpy.types.ID) -> bpy.types.NodeTree | None:
    """A material's or world's nodes, if it uses them. From 5.0 all do."""
    return owner.node_tree if bpy.app.version >= (5, 0) or owner.use_nodes else None


def clips_alpha(material: bpy.types.Material) -> bool:
    return bpy.app.version < (4, 2) and material.blend_method == "CLIP"


def light_power(light: bpy.types.Light) -> float:
    return float(light.energy * 2 ** getattr(light, "exposure", 0))


def light_colour(light: bpy.types.Light) -> list[float]:
    tint = light.temperature_color if getattr(light, "use_temperature", False) else (1, 1, 1)
    return [own * other for own, other in zip(light.color, tint, strict=True)]
