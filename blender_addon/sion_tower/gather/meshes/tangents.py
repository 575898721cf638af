"""Gives tangents to the meshes that have a normal map, by Blender's own MikkTSpace."""

from array import array
from itertools import chain

import bpy

from ...core.records import Array, Mesh, Snapshot
from ...host import compat


def _final_uvs(mesh: Mesh) -> "array[float]":
    """Of each triangle's corners. A material that was baked onto the mesh has its own."""
    zeros = array("f", [0, 0]) * len(mesh.corner_vertices)
    own = [zeros if it is None else mesh.uv_maps[it].uvs for it in mesh.slot_uv_maps]
    slots = mesh.triangle_slots or [0] * (len(mesh.triangle_corners) // 3)
    uvs = array("f")
    for place, corner in enumerate(mesh.triangle_corners):
        uvs.extend(own[min(int(slots[place // 3]), len(own) - 1)][2 * corner : 2 * corner + 2])
    return uvs


def _tangents(mesh: Mesh, normals: Array) -> Array:
    """From a copy made of triangles, since Blender finds none for a face of five sides."""
    corners = mesh.triangle_corners
    copy = bpy.data.meshes.new(mesh.name)
    try:
        copy.vertices.add(len(mesh.positions) // 3)
        copy.loops.add(len(corners))
        copy.polygons.add(len(corners) // 3)
        copy.vertices.foreach_set("co", mesh.positions)
        compat.set_triangles(copy, array("i", [mesh.corner_vertices[it] for it in corners]))
        copy.update(calc_edges=True)
        compat.set_corner_uvs(copy.uv_layers.new(), _final_uvs(mesh))
        own = chain.from_iterable(normals[3 * it : 3 * it + 3] for it in corners)
        compat.set_corner_normals(copy, array("f", own))
        copy.calc_tangents()
        along = compat.read_array(copy.loops, "tangent", 3, "f")
        sides = compat.read_array(copy.loops, "bitangent_sign", 1, "f")
    finally:
        bpy.data.meshes.remove(copy)
    found = array("f", [1, 0, 0, 1]) * len(mesh.corner_vertices)
    for place, corner in enumerate(corners):
        found[4 * corner : 4 * corner + 4] = array(
            "f", [*along[3 * place : 3 * place + 3], sides[place]]
        )
    return found


def add(snapshot: Snapshot) -> Snapshot:
    """After baking, which may give a mesh other UVs."""
    mapped = {
        number
        for number, it in enumerate(snapshot.materials)
        if it.maps and it.maps.normal_image is not None
    }
    return snapshot._replace(
        meshes=[
            it._replace(corner_tangents=_tangents(it, it.corner_normals))
            if it.corner_normals and it.triangle_corners and mapped.intersection(it.slot_materials)
            else it
            for it in snapshot.meshes
        ]
    )
