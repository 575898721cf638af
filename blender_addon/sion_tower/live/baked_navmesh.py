"""What a baked navmesh remembers, so that it can follow the level until someone edits it."""

import hashlib

import bpy

from ..core.records import Navmesh, NavmeshRecipe
from ..host import compat
from ..importing import build
from ..stored import roles

_KEY = "sion_tower_bake"


def _navmesh(scene: bpy.types.Scene) -> bpy.types.Object | None:
    obj = roles.find(scene, "navMesh")
    return obj if obj and obj.type == "MESH" and _KEY in obj.data else None


def _shape(mesh: bpy.types.Mesh) -> str:
    positions, corners = compat.positions(mesh), compat.corner_vertices(mesh)
    return hashlib.sha256(positions.tobytes() + corners.tobytes()).hexdigest()


def _is_edited(obj: bpy.types.Object) -> bool:
    is_moved = any(
        it != (row == column)
        for row, values in enumerate(obj.matrix_world)
        for column, it in enumerate(values)
    )
    return bool(
        is_moved
        or obj.mode == "EDIT"
        or obj.modifiers
        or obj.data.shape_keys
        or obj.data[_KEY]["shape"] != _shape(obj.data)
    )


def recipe_of(scene: bpy.types.Scene) -> NavmeshRecipe | None:
    """None unless the navmesh was baked. It has no sources once the navmesh has been edited."""
    obj = _navmesh(scene)
    if obj is None:
        return None
    recipe = NavmeshRecipe(*(obj.data[_KEY][field] for field in NavmeshRecipe._fields))
    return recipe._replace(sources="") if _is_edited(obj) else recipe


def fill(mesh: bpy.types.Mesh, reply: Navmesh, recipe: NavmeshRecipe) -> bpy.types.Mesh:
    build.fill_mesh(mesh, reply.mesh, build.units_per_metre())
    mesh[_KEY] = {**recipe._asdict(), "sources": reply.sources, "shape": _shape(mesh)}
    return mesh


def update(scene: bpy.types.Scene, reply: Navmesh, recipe: NavmeshRecipe) -> None:
    """Takes over what an export has baked. A linked mesh stays, and is baked at each export."""
    obj = _navmesh(scene)
    if obj and not obj.data.library:
        fill(obj.data, reply, recipe)
