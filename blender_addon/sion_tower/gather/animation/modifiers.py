"""Finds the modifiers whose result changes during an animation. Ogre gets only their rest."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from operator import sub

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core.records import Array, Note
from ...host import compat
from ..objects import numbers_of
from ..render import differences
from . import clips, shapes, skins
from .dependencies import can_be_animated, closure, drivers_of, follows_time
from .finder import Finder
from .player import Player, change

# Playing these would disturb their caches, or need every frame.
_SIMULATIONS = ("CLOTH", "SOFT_BODY", "WAVE", "OCEAN", "MESH_CACHE", "MESH_SEQUENCE_CACHE")
_TIMED = ("BUILD", "EXPLODE")
_TIMED_NODES = {"GeometryNodeInputSceneTime", "GeometryNodeSimulationOutput"}
_OBJECT_NODES = {"GeometryNodeObjectInfo", "GeometryNodeCollectionInfo"}
# The kinds of data that can change what a modifier makes.
_INPUTS = {"OBJECT", "COLLECTION", "NODETREE", "TEXTURE", "KEY", "MESH", "CURVE", "LATTICE"}
# Of a clip's keys, and of its other frames.
_MOST_FRAMES = 32


def _trees_in(tree: bpy.types.NodeTree) -> set[bpy.types.NodeTree]:
    return closure([tree], lambda it: {getattr(n, "node_tree", None) for n in it.nodes} - {None})


def _has_nodes(modifier: bpy.types.Modifier, kinds: set[str]) -> bool:
    trees = _trees_in(modifier.node_group) if getattr(modifier, "node_group", None) else ()
    return any(node.bl_idname in kinds for it in trees for node in it.nodes)


def _reads_time(modifier: bpy.types.Modifier) -> bool:
    return modifier.type in _TIMED or _has_nodes(modifier, _TIMED_NODES)


def _reads_others(modifier: bpy.types.Modifier) -> bool:
    if modifier.type == "NODES":
        trees = _trees_in(modifier.node_group) if modifier.node_group else ()
        return _has_nodes(modifier, _OBJECT_NODES) or any(it.animation_data for it in trees)
    fields = (it.identifier for it in modifier.bl_rna.properties if it.type == "POINTER")
    return any(isinstance(getattr(modifier, it), bpy.types.ID) for it in fields)


def _is_bent_by_parent(obj: bpy.types.Object) -> bool:
    """Such a parent works as a first modifier."""
    bends = obj.parent and obj.parent_type in ("LATTICE", "ARMATURE")
    return bool(bends and obj.parent.type in ("LATTICE", "CURVE"))


def _stack_of(obj: bpy.types.Object) -> list[bpy.types.Modifier]:
    """Without what the skeleton plays, and the simulations."""
    shown = (it for it in obj.modifiers if it.show_render and it.type not in _SIMULATIONS)
    return [it for it in shown if it.type != "ARMATURE" or obj.type != "MESH"]


def _may_change(obj: bpy.types.Object, finder: Finder) -> bool:
    if _is_bent_by_parent(obj):
        return True
    if not (stack := _stack_of(obj)):
        return False
    curves = chain(drivers_of(obj), *(it.curves() for it in finder.sources_of(obj)))
    return any(it.data_path.startswith("modifiers[") for it in curves) or any(
        _reads_time(it) or _reads_others(it) for it in stack
    )


def _inputs() -> dict[bpy.types.ID, list[bpy.types.ID]]:
    """What each piece of data refers to. Blender goes through the whole file for it."""
    found = defaultdict(list)
    kinds = {*_INPUTS, "ARMATURE", "SCENE"}
    for used, users in bpy.data.user_map(key_types=kinds, value_types=_INPUTS).items():
        for user in users:
            found[user].append(used)
    return found


def _some(frames: clips.Frames) -> list[float]:
    keys = [it for it in frames if frames[it]]
    spread = (it[:: len(it) // _MOST_FRAMES + 1] for it in (keys, list(frames)))
    return sorted({*chain(*spread), max(frames)})


class _Trial:
    """Plays all that one object's modifiers look at."""

    def __init__(self, player: Player, obj: bpy.types.Object, metres_per_unit: float) -> None:
        self._player, self._obj, self._stack = player, obj, _stack_of(obj)
        self._metres = metres_per_unit * (max(abs(it) for it in obj.matrix_world.to_scale()) or 1)

    def _isolate(self, undo: ExitStack) -> None:
        """From its bones and shape keys, which Ogre plays."""
        obj = self._obj
        self._player.show(undo, [obj])
        for modifier in obj.modifiers:
            is_tried = modifier in self._stack
            settings = differences.as_rendered(modifier) if is_tried else {"show_viewport": False}
            for field, value in settings.items():
                change(undo, modifier, field, value)
        if obj.parent_type == "ARMATURE" and skins.deformer_of(obj):
            change(undo, obj, "parent_type", "OBJECT")
        if shapes.shape_keys_of(obj):
            change(undo, obj, "show_only_shape_key", True)
            change(undo, obj, "active_shape_key_index", 0)

    def _shape(self) -> Array:
        """Its vertices, and the matrices of what it scatters, in its own space."""
        depsgraph = self._player.depsgraph
        obj = self._obj.evaluated_get(depsgraph)
        mesh = obj.to_mesh()
        numbers = compat.positions(mesh) if mesh else array("f")
        obj.to_mesh_clear()
        if any(it.type == "NODES" for it in self._stack):
            to_own = obj.matrix_world.inverted_safe()
            for it in depsgraph.object_instances:
                if it.is_instance and it.parent.original == self._obj:
                    numbers += numbers_of(to_own @ it.matrix_world)
        return numbers

    def _stages(self) -> list[Array]:
        """Its shape before the first modifier, and after each."""
        found = []
        with ExitStack() as undo:
            for modifier in (None, *reversed(self._stack)):
                if modifier:
                    change(undo, modifier, "show_viewport", False)
                self._player.refresh([self._obj])
                found.append(self._shape())
        return found[::-1]

    def _differ(self, one: Array, other: Array) -> bool:
        return one != other and (
            len(one) != len(other)
            or max(map(math.fabs, map(sub, one, other))) * self._metres > shapes.NOTICED
        )

    def _changed_stages(self, rest: Array, frames: clips.Frames) -> list[Array] | None:
        for frame in _some(frames):
            self._player.go_to(frame)
            is_drawn = self._obj.evaluated_get(self._player.depsgraph).matrix_world.determinant()
            if is_drawn and self._differ(rest, self._shape()):
                return self._stages()
        return None

    def _play(self, owners: list[bpy.types.ID], rest: Array) -> list[Array] | None:
        """The active actions together, and then each other clip."""
        player = self._player
        found = player.finder.clips_of(owners).values()
        active = {it: source for it in owners if (source := clips.active_source(it))}
        others = [it for it in found if not all(clips.is_active(*each) for each in it.items())]
        timeline = active, clips.timeline_of(player.scene, owners)
        with ExitStack() as undo:
            player.rest(undo, owners, keeps_places=True, stops=True)
            player.show(undo, [self._obj])  # anew, so that Blender 5 finds the unmuted tracks
            for clip, frames in (timeline, *((it, clips.frames_of(it)) for it in others)):
                with ExitStack() as stop:
                    player.play(stop, clip)
                    if stages := self._changed_stages(rest, frames):
                        return stages
        return None

    def cause(self, owners: list[bpy.types.ID]) -> str | None:
        """The name of the first modifier whose result changes, if any does."""
        with ExitStack() as undo:
            self._isolate(undo)
            self._player.keep(owners)
            self._player.refresh([self._obj])
            if not (changed := self._play(owners, self._shape())):
                return None
            parent = self._obj.parent.name if _is_bent_by_parent(self._obj) else None
            names = (parent, *(it.name for it in self._stack))
            stages = zip(names, self._stages(), changed, strict=True)
        return next((name for name, *both in stages if name and self._differ(*both)), None)


def _changing(
    context: bpy.types.Context, objects: list[bpy.types.Object], metres_per_unit: float
) -> Iterator[tuple[bpy.types.Object, str]]:
    finder, trials = Finder(), []
    suspects = [it for it in objects if _may_change(it, finder)]
    inputs = _inputs() if suspects else {}
    for obj in suspects:
        owners = can_be_animated(closure([obj], inputs.__getitem__))
        played = [it for it in owners if finder.sources_of(it) or follows_time(it)]
        if played or any(map(_reads_time, _stack_of(obj))):
            trials.append((obj, owners))
    if not trials:
        return
    with ExitStack() as undo:
        player = Player(context, undo, finder)
        for obj, owners in trials:
            if name := _Trial(player, obj, metres_per_unit).cause(owners):
                yield obj, name


def notes(
    context: bpy.types.Context, objects: Iterable[bpy.types.Object], metres_per_unit: float
) -> list[Note]:
    shaped = (it for it in objects if it.modifiers or _is_bent_by_parent(it))
    drawn = sorted(
        (it for it in shaped if it.type in ("MESH", "CURVE", "FONT", "SURFACE")),
        key=lambda it: it.name_full,
    )
    found = [
        (obj, it.name)
        for obj in drawn
        for it in obj.modifiers
        if it.show_render and it.type in _SIMULATIONS
    ]
    said = translate(
        'Ogre cannot play its modifier "{name}", whose result changes during an animation: '
        "move it with bones or shape keys"
    )
    found += _changing(context, drawn, metres_per_unit)
    return [Note(said.format(name=name), obj.name) for obj, name in found]
