"""Samples where objects are, along the timeline and in each NLA track.

They are played in a scene of their own, from which Blender writes nothing back.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import chain

import bpy
from bpy.app.translations import pgettext_iface as translate
from mathutils import Matrix, Vector

from ...core import native
from ...core.records import Motion, Rig, RigBone, RigClip, RigReach, Snapshot
from ..render import rendered
from . import clips, influences
from .influences import Chain, closure

# Each round samples where the last one showed a bend.
_MOST_ROUNDS = 6
_MOST_BONES = 256
_KEYS_IN_A_FRAME = 1024
_SAME_SCALE = 1e-5

# Each frame, and whether it is a key's.
_Frames = dict[float, bool]
# By the number of the snapshot's object.
_Samples = dict[int, list[Matrix]]


def rest_of(world: Matrix, motions: Sequence[Motion]) -> Matrix:
    """Keys multiply a node's scale, so one that is scaled to nothing rests at its largest."""
    if world.determinant():
        return world
    worlds = chain([world], *(it.worlds for it in motions))
    return max(worlds, key=lambda it: abs(it.determinant()))


def _chains(snapshot: Snapshot) -> dict[int, Chain]:
    """Particles and the instances of geometry nodes have none."""
    chains: dict[int, Chain] = {}
    instances = defaultdict(list)
    for number, record in enumerate(snapshot.objects):
        if record.owner is None:
            chains[number] = (record.source,)
        else:
            instances[record.instancer, record.source].append(number)
    ways = defaultdict(list)
    for owner in {it for it, _ in instances}:
        for way in influences.instance_chains((owner,)):
            ways[owner, way[-1]].append(way)
    for key, own in ways.items():
        # What an instance scatters comes after it, under the same name.
        if step := len(instances[key]) // len(own):
            chains.update(zip(instances[key][::step], own, strict=False))
    return chains


def _world_of(way: Chain, depsgraph: bpy.types.Depsgraph) -> Matrix:
    world = way[-1].evaluated_get(depsgraph).matrix_world.copy()
    for obj in reversed(way[:-1]):
        offset = Matrix.Translation(-obj.instance_collection.instance_offset)
        world = obj.evaluated_get(depsgraph).matrix_world @ offset @ world
    return world


def _timeline(scene: bpy.types.Scene, objects: Iterable[bpy.types.Object]) -> _Frames:
    sources = [it for obj in objects for it in influences.sources_of(obj)]
    spans = [it.span() for it in sources if it.action]
    start = min([scene.frame_start, *(it[0] for it in spans)])
    end = max([scene.frame_end, start + 1, *(it[1] for it in spans)])
    keys = {start, end}.union(*(it.key_frames() for it in sources))
    frames: _Frames = dict.fromkeys(range(math.ceil(start), math.ceil(end)), False)
    return frames | {
        round(it * _KEYS_IN_A_FRAME) / _KEYS_IN_A_FRAME: True for it in keys if start <= it <= end
    }


class _Sampler:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.chains = _chains(snapshot)
        self.children = defaultdict(list)
        self.moved_by = defaultdict(list)  # the records that an object moves from their parents
        for number, record in enumerate(snapshot.objects):
            self.children[record.parent].append(number)
            for obj in filter(influences.may_leave_its_parent, self._movers_of(number)):
                self.moved_by[obj].append(number)
        self.cast = closure(self.moved_by, influences.leaders_of)
        self.followers = defaultdict(list)
        for obj in self.cast:
            for leader in influences.leaders_of(obj):
                self.followers[leader].append(obj)
        self.motions: dict[int, list[Motion]] = defaultdict(list)

    def _movers_of(self, number: int) -> Iterable[bpy.types.Object]:
        way, parent = self.chains.get(number, ()), self.snapshot.objects[number].parent
        if len(way) == 1:
            return influences.lineage(way[0], None if parent is None else self.chains[parent][0])
        return chain.from_iterable(map(influences.lineage, way[1:]))

    def _with_ancestors(self, numbers: Iterable[int]) -> set[int]:
        def parents(number: int) -> list[int]:
            parent = self.snapshot.objects[number].parent
            return [] if parent is None else [parent]

        return closure(numbers, parents)

    def moved(self, playing: Iterable[bpy.types.Object]) -> set[int]:
        reached = closure(playing, self.followers.__getitem__)
        return self._with_ancestors(it for obj in reached for it in self.moved_by.get(obj, ()))

    @cached_property
    def _ranks(self) -> dict[int, int]:
        """Parents come before their children."""
        order = list(self.children[None])
        for number in order:
            order += self.children[number]
        return {number: rank for rank, number in enumerate(order)}

    @cached_property
    def _reaches(self) -> list[float]:
        """How far from its origin each carries anything, in its own units."""
        records = self.snapshot.objects
        reaches = [1 / self.snapshot.metres_per_unit] * len(records)
        for number in reversed(self._ranks):
            record = records[number]
            corners = record.source.bound_box if record.kind == "mesh" else ()
            reaches[number] = max([reaches[number], *(Vector(it).length for it in corners)])
            if record.parent is not None:
                local = Matrix(records[record.parent].world).inverted_safe() @ record.world
                own = local.translation.length + reaches[number] * max(
                    abs(it) for it in local.to_scale()
                )
                reaches[record.parent] = max(reaches[record.parent], own)
        return reaches

    def _evaluate(self, scene: bpy.types.Scene, frames: Iterable[float], into: _Samples) -> None:
        for frame in frames:
            whole = math.floor(frame)
            scene.frame_set(whole, subframe=frame - whole)
            depsgraph = scene.view_layers[0].depsgraph
            for number, worlds in into.items():
                worlds.append(_world_of(self.chains[number], depsgraph))

    def _stretched(self, samples: _Samples) -> set[int]:
        """What hangs from a node whose scale changes may need keys to follow it."""

        def stretches(number: int) -> bool:
            rest = Matrix(self.snapshot.objects[number].world).to_scale()
            return any((it.to_scale() - rest).length > _SAME_SCALE for it in samples[number])

        below = closure(filter(stretches, samples), self.children.__getitem__)
        return (below & self.chains.keys()) - samples.keys()

    def _lacking(self, judged: list[int], frames: _Frames, samples: _Samples) -> "array[float]":
        """Ogre moves nodes as it does bones, so they are judged as a rig."""
        numbers = sorted(self._with_ancestors(judged), key=self._ranks.__getitem__)
        places: dict[int | None, int] = {it: place for place, it in enumerate(numbers, 1)}
        bones, reaches = [RigBone("", None, Matrix(), False, 0)], dict.fromkeys([None, *numbers])
        for number in numbers:
            parent = places.get(self.snapshot.objects[number].parent)
            bones.append(RigBone("", parent, Matrix(), False, places[number]))
        reaches.update({it: self._reaches[it] for it in judged})
        matrices, start = array("f"), min(frames)
        for row in zip([Matrix()] * len(frames), *(samples[it] for it in numbers), strict=True):
            for matrix in row:
                matrices.extend(chain.from_iterable(matrix.col))
        times = array("f", [it - start for it in frames])
        clip = RigClip("", 1, times, array("I", frames.values()), matrices, array("f"))
        reach = RigReach(list(reaches.values()), [], self.snapshot.metres_per_unit)
        return array("f", native.frames_to_sample(Rig(bones, 0, [clip]), reach))

    def _show(self, scene: bpy.types.Scene, numbers: set[int], undo: ExitStack) -> None:
        objects = {obj for it in numbers for obj in self.chains[it]}
        for obj in objects - set(scene.collection.objects):
            clips.change(undo, obj, "hide_viewport", False)
            scene.collection.objects.link(obj)
            undo.callback(scene.collection.objects.unlink, obj)

    def _sample(self, scene: bpy.types.Scene, numbers: set[int], frames: _Frames) -> _Samples:
        """Adds to `frames` those between that it needs."""
        samples: _Samples = {}
        with ExitStack() as undo:
            while numbers:
                self._show(scene, numbers, undo)
                new: _Samples = {it: [] for it in sorted(numbers)}
                self._evaluate(scene, frames, new)
                samples |= new
                numbers = self._stretched(samples)
            moving = [it for it, own in samples.items() if own.count(own[0]) < len(own)]
            for _ in range(_MOST_ROUNDS):
                lacking = {
                    min(frames) + it
                    for at in range(0, len(moving), _MOST_BONES)
                    for it in self._lacking(moving[at : at + _MOST_BONES], frames, samples)
                }
                if not (more := sorted(lacking - frames.keys())):
                    break
                self._evaluate(scene, more, samples)
                frames |= dict.fromkeys(more, False)
        return samples

    def record(
        self, scene: bpy.types.Scene, clip: int, name: str, numbers: set[int], frames: _Frames
    ) -> None:
        """The timeline is clip 0, in which an object's own action gives the name and length."""
        samples, start = self._sample(scene, numbers, frames), min(frames)
        order = sorted(range(len(frames)), key=list(frames).__getitem__)
        rate = scene.render.fps / scene.render.fps_base
        seconds = array("f", [(it - start) / rate for it in sorted(frames)])
        for number, worlds in samples.items():
            motion = Motion(clip, name, seconds[-1], seconds, [worlds[it] for it in order])
            if not clip:
                own = influences.action_of(self.chains[number][-1])
                motion = motion._replace(
                    name=own.action.name if own and own.action else name,
                    least_seconds=(own.span()[1] - start) / rate if own else 0,
                )
            self.motions[number].append(motion)


def _tracks(owners: list[bpy.types.Object]) -> dict[str, clips.Clip]:
    found = {
        name: {owner: it for owner, it in clip.items() if it.track}
        for name, clip in clips.find(owners, follows_objects=True).items()
    }
    return {name: clip for name, clip in found.items() if clip}


def _record_tracks(context: bpy.types.Context, scene: bpy.types.Scene, sampler: _Sampler) -> None:
    players = sorted((it for it in sampler.cast if it.animation_data), key=lambda it: it.name_full)
    tracks = _tracks([it for it in players if it.animation_data.nla_tracks])
    if not tracks:
        return
    if any(it.animation_data.use_tweak_mode for it in players):
        raise RuntimeError(translate("an NLA strip is being tweaked: press Tab there first"))
    with ExitStack() as undo:
        # Playing another action makes Blender drop changes that have no key, so they are kept.
        undo.callback(context.view_layer.update)
        for channel in chain.from_iterable(map(clips.channels, players)):
            undo.callback(channel.restore)
        undo.callback(context.view_layer.update)
        for player in players:
            clips.play(undo, player, None)
        for number, (name, clip) in enumerate(tracks.items(), 1):
            frames = clips.first_frames(clip)
            if len(frames) > 1 and (moved := sampler.moved(clip)):
                with ExitStack() as stop:
                    for owner, source in clip.items():
                        clips.play(stop, owner, source)
                    sampler.record(scene, number, name, moved, frames)


def sample(context: bpy.types.Context, snapshot: Snapshot) -> dict[int, list[Motion]]:
    """By the number of the snapshot's object."""
    if not any(map(influences.is_animated, bpy.data.objects)):
        return {}
    sampler = _Sampler(snapshot)
    if not (moved := sampler.moved(filter(influences.is_animated, sampler.cast))):
        return {}
    with ExitStack() as undo:
        scene = rendered.empty_scene_like(context.scene, undo)
        # Tracks come first, to keep their names if an action has the same.
        _record_tracks(context, scene, sampler)
        sampler.record(scene, 0, context.scene.name, moved, _timeline(scene, sampler.cast))
    return sampler.motions
