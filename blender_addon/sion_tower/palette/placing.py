"""Puts pieces into the scene: named for their role, on the floor, and on the grid."""

from collections.abc import Sequence

import bpy
from bpy.app.translations import pgettext_iface as translate
from mathutils import Euler, Matrix, Vector
from mathutils.kdtree import KDTree

from ..core import native
from ..core.naming import parse_name
from ..core.records import Fire, Numbers, Piece, PiecePlace, SolidPiece, WantedName
from ..host import compat
from ..importing import build
from ..stored import roles
from . import media_pieces, piece_meshes, stand_ins

# On an object that hangs on a wall: its height, in metres.
_HANGS_AT = "sion_tower_hangs_at"
_GROUP = "sion_tower_group"
_DOORS = ("door", "door2", "gateway")
DOORWAY_TYPE = "doorway"


def solid_piece(obj: bpy.types.Object) -> SolidPiece:
    unit, world = build.units_per_metre(), obj.matrix_world.copy()
    world.translation /= unit
    if obj.type != "MESH":
        return SolidPiece([tuple(it) for it in world])
    is_open = parse_name(obj.name).subject == DOORWAY_TYPE
    return SolidPiece(
        [tuple(it) for it in world],
        tuple(Vector(obj.bound_box[0]) / unit),
        tuple(Vector(obj.bound_box[6]) / unit),
        is_open or obj.data.name.partition(".")[0] in _DOORS,
        is_open,
    )


def solids(context: bpy.types.Context) -> list[bpy.types.Object]:
    context.view_layer.update()
    return [
        it
        for it in context.view_layer.objects
        if it.type == "MESH" and parse_name(it.name).role == "body" and not it.hide_render
    ]


def is_relic(obj: bpy.types.Object) -> bool:
    name = parse_name(obj.name)
    return name.role == "relic" or (name.role, name.subject) == ("body", stand_ins.RELIC)


def _move(obj: bpy.types.Object, place: PiecePlace, height: float, scale: Numbers) -> None:
    at = Vector((*place.at, height)) * build.units_per_metre()
    obj.matrix_world = Matrix.LocRotScale(at, Euler((0, 0, place.heading)), scale)


def _lift(low: Numbers, high: Numbers) -> float:
    """A floor has its top at the height of 0, and all else stands on that."""
    return -(high[2] if native.piece_shape(low, high) == "floor" else low[2])


def _body_type(piece: str) -> str:
    return DOORWAY_TYPE if piece == stand_ins.DOORWAY else piece


def build_all(context: bpy.types.Context, places: Sequence[PiecePlace]) -> list[bpy.types.Object]:
    """Walls and floors, of the game's own meshes where they are there."""
    names = dict.fromkeys(it.piece for it in places)
    meshes, made = {it: stand_ins.best_mesh(context.scene, it) for it in names}, []
    wanted = [WantedName("body", _body_type(it.piece), 0) for it in places]
    for place, name in zip(places, native.free_names(wanted, bpy.data.objects.keys()), strict=True):
        (mesh, lift), body_type = meshes[place.piece], _body_type(place.piece)
        obj = build.place(name, mesh, context.collection)
        obj.sion_tower.own_body = body_type
        _move(obj, place, lift, (*place.stretch, 1))
        made.append(obj)
    return made


def _refit(
    walls: Sequence[bpy.types.Object], mesh: bpy.types.Mesh, lift: float, body_type: str
) -> None:
    """Makes each wall into another of the same length."""
    if linked := next((it for it in walls if it.library), None):
        raise RuntimeError(
            translate('"{name}" is linked from a library, so it cannot be changed').format(
                name=linked.name
            )
        )
    along = compat.positions(mesh)[::3]
    span = (max(along) - min(along)) / build.units_per_metre()
    for wall in walls:
        old, world = solid_piece(wall), wall.matrix_world.copy()
        middle = Matrix(old.world) @ ((Vector(old.low) + Vector(old.high)) / 2)
        length = (old.high[0] - old.low[0]) * world.col[0].xyz.length
        wall.data, wall.sion_tower.own_body = mesh, body_type
        _move(
            wall, PiecePlace(at=middle.xy, heading=world.to_euler().z), lift, (length / span, 1, 1)
        )
    roles.rename_all(dict.fromkeys(walls, WantedName("body", body_type, 0)))


def _clear_doors(context: bpy.types.Context, walls: Sequence[bpy.types.Object]) -> None:
    """Moves aside the torches that would hang in them."""
    reach, doors = 1.5 * build.units_per_metre(), KDTree(len(walls))
    for number, wall in enumerate(walls):
        doors.insert(wall.matrix_world.translation.xy.to_3d(), number)
    doors.balance()
    hung = (it for it in context.view_layer.objects if _HANGS_AT in it)
    near = [it for it in hung if doors.find(it.matrix_world.translation.xy.to_3d())[2] < reach]
    if near:
        snap(context, near)


def set_open(context: bpy.types.Context, walls: Sequence[bpy.types.Object], is_open: bool) -> None:
    name = stand_ins.DOORWAY if is_open else "wall"
    if walls:
        mesh, lift = stand_ins.best_mesh(context.scene, name)
        _refit(walls, mesh, lift, _body_type(name))
        _clear_doors(context, walls)


def _group(piece: Piece, fire: Fire, mesh: bpy.types.Mesh) -> bpy.types.Collection:
    """Each group is an instance of it, so its parts are moved, copied and deleted as one."""
    key = f"{piece.name}, {fire.light.power:.3g} W"
    for known in bpy.data.collections:
        is_same = known.get(_GROUP) == key and any(it.data == mesh for it in known.objects)
        if is_same and not known.library:
            return known
    group, unit = bpy.data.collections.new(piece.name), build.units_per_metre()
    group[_GROUP] = key
    build.place(roles.free_name(piece.role, piece.subject), mesh, group)
    flame = build.place(roles.free_name("particle", fire.particle), None, group)
    name = roles.free_name("prop", f"{piece.mesh}_light")
    light = build.place(name, build.light(name, fire.light), group)
    flame.location, light.location = Vector(fire.flame_at) * unit, Vector(fire.light_at) * unit
    return group


def _new_object(context: bpy.types.Context, piece: Piece, mesh: bpy.types.Mesh) -> bpy.types.Object:
    if piece.fire:
        obj = build.place(roles.free_name("prop", piece.name), None, context.collection)
        obj.instance_type, obj.instance_collection = "COLLECTION", _group(piece, piece.fire, mesh)
        obj.empty_display_size = 0.2 * build.units_per_metre()
        return obj
    # A level has one relic, so any more are only for show.
    is_spare = piece.subject == stand_ins.RELIC and any(map(is_relic, context.scene.objects))
    name = roles.free_name("prop" if is_spare else piece.role, piece.subject)
    obj = build.place(name, mesh, context.collection)
    if piece.role == "body":
        obj.sion_tower.own_body = piece.subject
    return obj


def add(context: bpy.types.Context, path: str | None, name: str, at: Numbers) -> bpy.types.Object:
    """`at` is a spot on the ground plan, in metres."""
    piece = media_pieces.find(context.scene, path, name)
    if piece is None:
        raise RuntimeError(
            translate('the media folder of the Level File has no piece "{name}"').format(name=name)
        )
    mesh, others = piece_meshes.load(context.scene, path, piece), solids(context)
    height = _lift(piece.low, piece.high) if piece.hangs_at is None else piece.hangs_at
    world = [tuple(it) for it in Matrix.Translation((at[0], at[1], height))]
    shape = SolidPiece(world, piece.low, piece.high, piece.role == "body" and piece.mesh in _DOORS)
    hangs = piece.hangs_at is not None
    fitting = native.fit_piece(shape, hangs, True, [solid_piece(it) for it in others])
    if fitting.replaced is not None:
        _refit([others[fitting.replaced]], mesh, height, piece.subject)
        _clear_doors(context, [others[fitting.replaced]])
        return others[fitting.replaced]
    obj = _new_object(context, piece, mesh)
    if hangs:
        obj[_HANGS_AT] = piece.hangs_at
    _move(obj, fitting.place, height, (1, 1, 1))
    return obj


def snap(context: bpy.types.Context, objects: Sequence[bpy.types.Object]) -> int:
    """Returns how many had a place to go to."""
    count, chosen = 0, set(objects)
    # Walls first, since torches hang on them. A child has moved with its parent.
    for hangs in (False, True):
        others = [solid_piece(it) for it in solids(context)] if hangs else []
        for obj in objects:
            if (_HANGS_AT in obj) != hangs or obj.library or obj.parent in chosen:
                continue
            shape = solid_piece(obj)
            fitting = native.fit_piece(shape, hangs, False, others)
            if fitting.is_fitted:
                scale = obj.matrix_world.to_scale()
                height = obj[_HANGS_AT] if hangs else _lift(shape.low, shape.high) * scale.z
                _move(obj, fitting.place, height, scale)
                count += 1
    return count
