"""Reads shape keys: what each does to the mesh, and how far a clip turns it on."""

import math
from array import array
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import accumulate, chain, compress, count
from typing import NamedTuple

import bmesh
import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core.arrays import triples
from ...core.records import Array, Mesh, Note, RigShape
from ...host import compat
from .dependencies import drivers_of
from .player import Player, change
from .sampler import ValueReader
from .skeleton import free_name

# In metres, as for the notes about bones.
NOTICED = 0.001


def shape_keys_of(obj: bpy.types.Object) -> bpy.types.Key | None:
    keys = obj.data.shape_keys if obj.type == "MESH" else None
    return keys if keys and len(keys.key_blocks) > 1 else None


def animated_blocks(keys: bpy.types.Key, keyed_paths: set[str]) -> list[bpy.types.ShapeKey]:
    paths = keyed_paths | {it.data_path for it in drivers_of(keys)}
    if not keys.use_relative:
        return list(keys.key_blocks) if "eval_time" in paths else []
    return [
        it
        for it in keys.key_blocks
        if it.path_from_id("mute") in paths or (it.path_from_id("value") in paths and not it.mute)
    ]


def _relative_values(keys: bpy.types.Key, depsgraph: bpy.types.Depsgraph) -> Array:
    blocks = keys.evaluated_get(depsgraph).key_blocks
    values = compat.read_array(blocks, "value", 1, "f")
    for muted in compress(count(), compat.read_array(blocks, "mute", 1, "b")):
        values[muted] = 0
    return values


def _absolute_values(probe: bpy.types.Object, depsgraph: bpy.types.Depsgraph) -> Array:
    return compat.positions(probe.evaluated_get(depsgraph).data)[::3]


def _probe_mesh(undo: ExitStack, keys: bpy.types.Key) -> bpy.types.Mesh:
    """Blender does not say how it mixes absolute keys. Here each key moves one vertex by 1."""
    mesh, points = keys.user.copy(), bmesh.new()
    undo.callback(bpy.data.meshes.remove, mesh)
    undo.callback(points.free)
    for _ in keys.key_blocks:
        points.verts.new()
    points.to_mesh(mesh)
    for number, block in enumerate(mesh.shape_keys.key_blocks):
        block.data.foreach_set("co", [it == 3 * number for it in range(3 * len(block.data))])
    mesh.shape_keys.animation_data_clear()
    driver = mesh.shape_keys.driver_add("eval_time").driver
    driver.type, target = "SUM", driver.variables.new().targets[0]
    target.id_type = "KEY"
    target.id, target.data_path = keys, "eval_time"
    return mesh


def value_readers(
    player: Player, undo: ExitStack, all_keys: Iterable[bpy.types.Key]
) -> list[ValueReader]:
    """Shape keys are evaluated only for an object, so each set gets one without modifiers."""
    readers: list[ValueReader] = []
    bare = []
    for keys in all_keys:
        obj = bpy.data.objects.new(
            keys.name, keys.user if keys.use_relative else _probe_mesh(undo, keys)
        )
        undo.callback(bpy.data.objects.remove, obj)
        bare.append(obj)
        readers.append(
            partial(_relative_values, keys) if keys.use_relative else partial(_absolute_values, obj)
        )
    if bare:
        player.show(undo, bare)
    return readers


class _Form(NamedTuple):
    """A mesh as its modifiers make it."""

    positions: Array
    corner_vertices: Array

    def by_corner(self) -> list[Sequence[float]]:
        return list(map(triples(self.positions).__getitem__, self.corner_vertices))


def _picked(values: Array, width: int, items: Iterable[int]) -> Array:
    picked = (values[it * width : (it + 1) * width] for it in items)
    return array(values.typecode, chain.from_iterable(picked))


def _with_vertices(mesh: Mesh, sources: Sequence[int], corner_vertices: Array) -> Mesh:
    """The same faces on new vertices, each a copy of its source."""
    skin = mesh.skin
    if skin and skin.weight_counts and skin.groups and skin.weights:
        starts = [0, *accumulate(skin.weight_counts)]
        places = [at for it in sources for at in range(starts[it], starts[it + 1])]
        skin = skin._replace(
            groups=_picked(skin.groups, 1, places), weights=_picked(skin.weights, 1, places)
        )
    if skin and skin.weight_counts:
        skin = skin._replace(weight_counts=_picked(skin.weight_counts, 1, sources))
    return mesh._replace(
        positions=_picked(mesh.positions, 3, sources),
        corner_vertices=corner_vertices,
        uv_maps=[
            it._replace(uvs=_picked(it.uvs, 2, sources)) if it.is_on_vertices else it
            for it in mesh.uv_maps
        ],
        colour_layers=[
            it._replace(colours=_picked(it.colours, 4, sources)) if it.is_on_vertices else it
            for it in mesh.colour_layers
        ],
        skin=skin,
    )


def _split_seams(mesh: Mesh, forms: Sequence[_Form]) -> tuple[Mesh, list[Array]]:
    """Where a modifier merges vertices in one form and not in another, they are kept apart."""
    others = [it.corner_vertices for it in forms if it.corner_vertices != mesh.corner_vertices]
    if not others:
        return mesh, [it.positions for it in forms]
    corners: dict[tuple[int, ...], int] = {}  # the first corner at each new vertex
    firsts = [
        corners.setdefault(it, at)
        for at, it in enumerate(zip(mesh.corner_vertices, *others, strict=True))
    ]
    numbers = {corner: number for number, corner in enumerate(corners.values())}
    sources = [mesh.corner_vertices[it] for it in numbers]
    split = _with_vertices(mesh, sources, array("I", map(numbers.__getitem__, firsts)))
    return split, [
        _picked(it.positions, 3, map(it.corner_vertices.__getitem__, numbers)) for it in forms
    ]


class ShapeReader:
    """For one object, which the player shows at rest."""

    def __init__(self, player: Player, obj: bpy.types.Object, mesh: Mesh, metres: float) -> None:
        """`metres` are in one unit of the mesh."""
        self._player, self._obj, self._mesh, self._metres = player, obj, mesh, metres
        self._rest = _Form(mesh.positions, mesh.corner_vertices)
        self._forms: dict[tuple[str, str], _Form] = {}
        self.notes: list[Note] = []

    def _evaluated(self) -> _Form:
        self._player.refresh([self._obj])
        mesh = self._obj.evaluated_get(self._player.depsgraph).data
        corners = compat.corner_vertices(mesh) if self._obj.modifiers else self._rest[1]
        return _Form(compat.positions(mesh), corners)

    def _alone(self, block: bpy.types.ShapeKey, group: str) -> _Form:
        if (block.name, group) not in self._forms:
            with ExitStack() as undo:
                number = block.id_data.key_blocks.find(block.name)
                change(undo, self._obj, "show_only_shape_key", True)
                change(undo, self._obj, "active_shape_key_index", number)
                change(undo, block, "vertex_group", group)
                change(undo, block, "mute", False)
                self._forms[block.name, group] = self._evaluated()
        return self._forms[block.name, group]

    def _has_the_same_faces(self, form: _Form) -> bool:
        ours, theirs = self._rest.corner_vertices, form.corner_vertices
        if ours == theirs:
            return len(form.positions) == len(self._rest.positions)
        # If the faces have changed their order, hardly two corners share both vertices.
        most = (len(form.positions) + len(self._rest.positions)) // 3
        return len(ours) == len(theirs) and len(set(zip(ours, theirs, strict=True))) <= most

    def _note_jump(self, block: bpy.types.ShapeKey, own: _Form, basis: _Form) -> None:
        """Subdivision reshapes a seam as soon as it opens, but a pose comes on evenly."""
        part = 0.125
        with ExitStack() as undo:
            for curve in drivers_of(block.id_data):
                change(undo, curve, "mute", True)
            change(undo, block, "mute", False)
            change(undo, block, "value", 0)
            shut = self._evaluated()
            change(undo, block, "value", part)
            opened = self._evaluated()
        if not (self._has_the_same_faces(shut) and self._has_the_same_faces(opened)):
            return
        corners = zip(*(it.by_corner() for it in (opened, shut, own, basis)), strict=True)
        miss = max(
            math.dist(real, [a + part * (b - c) for a, b, c in zip(*others, strict=True)])
            for real, *others in corners
        )
        if (metres := miss / (1 - part) * self._metres) > NOTICED:
            said = translate(
                'its shape key "{name}" opens a seam, where the modifiers then make it jump, so '
                "it is up to {distance:.1f} mm off on the way: turn off Merge in the modifier"
            )
            self.notes.append(
                Note(said.format(name=block.name, distance=1000 * metres), self._obj.name)
            )

    def read(
        self,
        blocks: Iterable[bpy.types.ShapeKey],
        channels: dict[bpy.types.ShapeKey, int],
        taken: set[str],
    ) -> Mesh:
        """The mesh with these keys, under names that are not yet `taken`."""
        keys, kept = self._obj.data.shape_keys, []
        forms: list[_Form] = []
        for block in blocks:
            group = block.vertex_group if keys.use_relative else ""
            # The pose of an absolute key leads from the shape at rest.
            own, basis = self._alone(block, group), self._rest
            if keys.use_relative:
                relative = block.relative_key
                basis = self._alone(relative, "" if relative == keys.reference_key else group)
            if not (self._has_the_same_faces(own) and self._has_the_same_faces(basis)):
                said = translate(
                    'its shape key "{name}" is left out: with it, the modifiers make other vertices'
                )
                self.notes.append(Note(said.format(name=block.name), self._obj.name))
                continue
            if keys.use_relative and own.corner_vertices != basis.corner_vertices:
                self._note_jump(block, own, basis)
            kept.append(block)
            forms += own, basis
        mesh, positions = _split_seams(self._mesh, forms)
        triplets = zip(kept, positions[::2], positions[1::2], strict=True)
        shapes = []
        for block, shape, start in triplets:
            name = free_name(block.name, self._obj.name, taken)
            shapes.append(RigShape(name, shape, start, channels.get(block)))
        assert mesh.skin is not None
        return mesh._replace(skin=mesh.skin._replace(shapes=shapes))
