"""Plain walls, floors and a relic, for a level whose media folder lacks the game's own."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import bmesh
import bpy
from bpy.app.handlers import persistent
from mathutils import Matrix

from ..core.records import Numbers, Piece
from ..importing import build
from ..stored import level_file
from . import media_pieces, piece_meshes

_STANDS_FOR = "sion_tower_stands_for"
_STONE, _SLATE = (0.45, 0.38, 0.3), (0.25, 0.27, 0.3)
DOORWAY, RELIC = "Doorway", "reliq"


def _boxes(*boxes: tuple[Numbers, Numbers]) -> Callable[[bmesh.types.BMesh], object]:
    return lambda shape: [
        bmesh.ops.create_cube(shape, size=1, matrix=Matrix.LocRotScale(centre, None, size))
        for centre, size in boxes
    ]


def _tiles(side: int) -> Callable[[bmesh.types.BMesh], object]:
    return lambda it: bmesh.ops.create_grid(it, x_segments=side, y_segments=side, size=side / 2)


def _gem(shape: bmesh.types.BMesh) -> None:
    stretch = Matrix.Diagonal((1, 1, 2, 1))
    bmesh.ops.create_icosphere(shape, subdivisions=1, radius=0.4, matrix=stretch)


class _StandIn(NamedTuple):
    name: str
    make: Callable[[bmesh.types.BMesh], object]
    colour: Numbers
    width: float | None  # that a piece must have to take its place
    lift: float = 0
    glow: float = 0


_POSTS = [((x, 0, 0), (1, 0.8, 2.8)) for x in (-1.5, 1.5)]
# The sizes are those of the game's bodies, so that its catalog suits them.
_STAND_INS = {
    "wall": _StandIn("masonry", _boxes(((0, 0, 0), (4, 0.8, 2.8))), _STONE, 4, 1.4),
    DOORWAY: _StandIn("gateway", _boxes(*_POSTS, ((0, 0, 1.25), (2, 0.8, 0.3))), _STONE, 4, 1.4),
    "floor8x8": _StandIn("tiles", _tiles(8), _SLATE, 8),
    "floor4x4": _StandIn("small_tiles", _tiles(4), _SLATE, 4),
    RELIC: _StandIn("gem", _gem, (0.1, 0.6, 1), None, 1, 0.5),
}


def _make(name: str) -> bpy.types.Mesh:
    stand_in = _STAND_INS[name]
    mesh, shape = bpy.data.meshes.new(stand_in.name), bmesh.new()
    stand_in.make(shape)
    shape.transform(Matrix.Scale(build.units_per_metre(), 4))
    shape.to_mesh(mesh)
    shape.free()
    mesh.materials.append(build.plain_material(stand_in.name, stand_in.colour, stand_in.glow))
    mesh[_STANDS_FOR] = name
    return mesh


def is_stand_in(mesh: bpy.types.Mesh) -> bool:
    return mesh.get(_STANDS_FOR) in _STAND_INS and piece_meshes.is_untouched(mesh)


def _real(scene: bpy.types.Scene, path: str | None, name: str) -> Piece | None:
    piece, width, slight = media_pieces.find(scene, path, name), _STAND_INS[name].width, 0.05
    if piece is None or width is None:
        return piece
    fits = abs(piece.low[0] + width / 2) < slight and abs(piece.high[0] - width / 2) < slight
    return piece if fits else None


def best_mesh(scene: bpy.types.Scene, name: str) -> tuple[bpy.types.Mesh, float]:
    """The game's piece if it is there. With the height of its origin over the floor, in metres."""
    path = level_file.usable_path(scene)
    if piece := _real(scene, path, name):
        return piece_meshes.load(scene, path, piece), -piece.low[2]
    return piece_meshes.shared(name, lambda: _make(name)), _STAND_INS[name].lift


def give_way(scene: bpy.types.Scene, path: str | None) -> None:
    """Puts the game's pieces in their places. One that the designer has edited is theirs."""
    users: dict[bpy.types.Mesh, list[bpy.types.Object]] = {}
    has_any = any(_STANDS_FOR in it for it in bpy.data.meshes)  # far fewer than the objects
    for obj in scene.objects if has_any else ():
        if obj.type == "MESH" and _STANDS_FOR in obj.data and not obj.library:
            users.setdefault(obj.data, []).append(obj)
    for old, objects in users.items():
        piece = _real(scene, path, old[_STANDS_FOR]) if is_stand_in(old) else None
        if piece is None:
            continue
        mesh = piece_meshes.load(scene, path, piece)
        rise = (-piece.low[2] - _STAND_INS[piece.name].lift) * build.units_per_metre()
        # The old mesh is left for saving to drop: other handlers may be about to look at it.
        for obj in objects:
            obj.data = mesh
            obj.location.z += rise * obj.scale.z


_last_seen: list[object] = []


@persistent
def _follow_level_file(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    seen = [scene.as_pointer(), level_file.usable_path(scene)]
    if seen != _last_seen and scene == bpy.context.scene:
        _last_seen[:] = seen
        try_to_give_way(scene)


def try_to_give_way(scene: bpy.types.Scene) -> None:
    """Unasked, so a piece that cannot be read just leaves its stand-in."""
    with suppress(RuntimeError):
        give_way(scene, level_file.usable_path(scene))


@persistent
def _look_again(*unused: object) -> None:
    _last_seen.clear()


HANDLERS = (
    (bpy.app.handlers.depsgraph_update_post, _follow_level_file),
    (bpy.app.handlers.load_post, _look_again),
    (bpy.app.handlers.undo_post, _look_again),
    (bpy.app.handlers.redo_post, _look_again),
)
