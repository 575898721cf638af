"""Finds and reads the UV maps and the colours that materials ask a mesh for by name."""

from typing import TypeAlias

import bpy

from ...core import records
from ...host import compat

UvLayer: TypeAlias = bpy.types.MeshUVLoopLayer | bpy.types.Attribute


def uv_layer(mesh: bpy.types.Mesh, name: str) -> UvLayer | None:
    """With no name, the one for renders. Geometry nodes may leave UVs in any vector attribute."""
    layers = mesh.uv_layers
    if not name:  # in Blender 5, a mesh from a very old file has none that is marked
        return next((it for it in layers if it.active_render), layers[0] if layers else None)
    if name in layers:
        return layers[name]
    found = mesh.attributes.get(name)
    is_vector = found and found.data_type in ("FLOAT2", "FLOAT_VECTOR")
    return found if is_vector and found.domain in ("POINT", "CORNER") else None


def has_z(layer: UvLayer) -> bool:
    return getattr(layer, "data_type", None) == "FLOAT_VECTOR"


def read_uvs(layer: UvLayer) -> records.UvMap:
    if isinstance(layer, bpy.types.MeshUVLoopLayer):
        return records.UvMap(layer.name, compat.corner_uvs(layer))
    uvs = compat.attribute_values(layer)
    if has_z(layer):
        del uvs[2::3]
    return records.UvMap(layer.name, uvs, is_on_vertices=layer.domain == "POINT")


def colour_layer(mesh: bpy.types.Mesh, name: str) -> bpy.types.Attribute | None:
    """With no name, the one for renders."""
    layers = mesh.color_attributes
    if name or not layers:
        return layers.get(name)
    return layers[max(min(layers.render_color_index, len(layers) - 1), 0)]


def read_colours(layer: bpy.types.Attribute) -> records.ColourLayer:
    return records.ColourLayer(compat.attribute_values(layer), layer.domain == "POINT")
