"""Samples where a scene's objects are, along the timeline and in each NLA track.

Ogre moves nodes as it does bones, so the objects that a clip moves are sampled as one rig.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import chain, repeat

import bpy
from mathutils import Matrix, Vector

from ...core.records import Motion, Rig, RigBone, RigClip, RigReach, Snapshot
from ..objects import MATRIX_SIZE, matrix_of, part_of
from . import clips, dependencies, skins
from .dependencies import closure
from .finder import Finder
from .player import Player, change
from .sampler import Factor, Sampler, factors_of

_SAME_SCALE = 1e-5


def rest_of(world: Matrix, motions: Sequence[Motion], rigs: Sequence[Rig]) -> Matrix:
    """Keys multiply a node's scale, so one that is scaled to nothing rests at its largest."""
    if world.determinant():
        return world
    worlds = [world]
    for motion in motions:
        bones, _, (clip,) = rigs[motion.rig]
        places = range(motion.bone, len(clip.frames) * len(bones), len(bones))
        worlds += (matrix_of(part_of(clip.matrices, it)) for it in places)
    return max(worlds, key=lambda it: abs(it.determinant()))


class _Nodes:
    def __init__(self, snapshot: Snapshot, finder: Finder) -> None:
        self.snapshot = snapshot
        self.paths = dependencies.paths_of(snapshot.objects)
        self.children = defaultdict(list)
        self.moved_by = defaultdict(list)  # the records that an object moves from their parents
        for number, record in enumerate(snapshot.objects):
            self.children[record.parent].append(number)
            for obj in self._movers_of(number):
                is_on_bone = dependencies.parent_bone_of(obj)
                if is_on_bone or dependencies.moves_by_itself(obj, finder.sources_of(obj)):
                    self.moved_by[obj].append(number)
        self.involved = closure(self.moved_by, dependencies.dependencies_of)
        self.owners = dependencies.can_be_animated(self.involved)
        self.dependents = defaultdict(list)
        for obj in self.involved:
            for other in dependencies.dependencies_of(obj):
                self.dependents[other].append(obj)
        self.rigs = list(snapshot.rigs)
        self.motions: dict[int, list[Motion]] = defaultdict(list)

    def _movers_of(self, number: int) -> Iterable[bpy.types.Object]:
        path, parent = self.paths.get(number, ()), self.snapshot.objects[number].parent
        if len(path) == 1:
            return dependencies.lineage(path[0], None if parent is None else self.paths[parent][0])
        return chain.from_iterable(map(dependencies.lineage, path[1:]))

    def _with_ancestors(self, numbers: Iterable[int]) -> set[int]:
        def parents(number: int) -> list[int]:
            parent = self.snapshot.objects[number].parent
            return [] if parent is None else [parent]

        return closure(numbers, parents)

    def moved(self, playing: Iterable[bpy.types.Object]) -> set[int]:
        reached = closure(playing, self.dependents.__getitem__)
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

    def _stretches(self, number: int, clip: RigClip, bone: int) -> list[tuple[float, ...]]:
        """For each sample, its size along each axis as a share of that at rest."""
        step, shares = len(clip.matrices) // len(clip.frames), []
        for axis, rest in enumerate(Matrix(self.snapshot.objects[number].world).to_scale()):
            first = bone * MATRIX_SIZE + 4 * axis
            sizes = map(math.hypot, *(clip.matrices[first + it :: step] for it in range(3)))
            shares.append([it / (abs(rest) or _SAME_SCALE) for it in sizes])
        return list(zip(*shares, strict=True))

    def _followers(self, numbers: list[int], clip: RigClip) -> set[int]:
        """What hangs from a node whose scale changes may need keys to follow it. Scattered
        instances, which are many, need them only if it changes unevenly."""
        stretched, uneven = [], []
        for bone, number in enumerate(numbers):
            shares = self._stretches(number, clip, bone) if self.children[number] else ()
            stretched += [number] * any(abs(it - 1) > _SAME_SCALE for it in chain(*shares))
            uneven += [number] * any(max(it) - min(it) > _SAME_SCALE * max(it) for it in shares)
        below = self.children.__getitem__
        return (closure(stretched, below) & self.paths.keys()) | closure(uneven, below)

    def _factors(self, number: int) -> list[Factor]:
        """A scattered instance keeps its place in its parent."""
        if number in self.paths:
            return factors_of(self.paths[number])
        record = self.snapshot.objects[number]
        assert record.parent is not None
        above = Matrix(self.snapshot.objects[record.parent].world)
        return [*self._factors(record.parent), above.inverted_safe() @ Matrix(record.world)]

    def _sample(
        self, player: Player, moved: set[int], frames: clips.Frames
    ) -> tuple[Rig, list[int]]:
        """Also returns the record of each of the rig's bones."""
        numbers = sorted(moved, key=self._ranks.__getitem__)
        places: dict[int | None, int] = {it: place for place, it in enumerate(numbers)}
        parents = (places.get(self.snapshot.objects[it].parent) for it in numbers)
        rig = Rig([RigBone("", it, Matrix(), False) for it in parents], 0)
        reach = RigReach([self._reaches[it] for it in numbers], [], self.snapshot.metres_per_unit)
        with ExitStack() as undo:
            sampler = Sampler(player, undo, list(map(self._factors, numbers)))
            clip = sampler.sample("", frames, rig, reach)
        if more := self._followers(numbers, clip) - moved:
            return self._sample(player, moved | more, frames)
        return rig._replace(clips=[clip]), numbers

    def _add(self, rig: Rig, numbers: list[int], names: Iterable[tuple[str, float]]) -> None:
        for bone, (number, name) in enumerate(zip(numbers, names, strict=False)):
            self.motions[number].append(Motion(len(self.rigs), bone, *name))
        self.rigs.append(rig)

    def _rest(
        self, player: Player, undo: ExitStack, owners: list[bpy.types.ID], stops: bool
    ) -> None:
        """As for a skeleton, so that what hangs from a bone stays on it."""
        with ExitStack() as shown:
            player.show(shown, self.moved_by)
            player.keep(self.owners)
            player.rest(undo, owners, keeps_places=True, stops=stops)
        for rig in self.owners:
            if getattr(rig, "pose", None) and player.finder.sources_of(rig):
                change(undo, rig.data, "pose_position", "POSE")

    def _targets_that_play_on(
        self, finder: Finder, found: dict[str, clips.Clip]
    ) -> set[bpy.types.ID]:
        """What bones follow, and that plays in each of a skeleton's animations as in the scene."""
        played = {name: it for name, it in found.items() if it}
        return {
            target
            for rig in self.owners
            if getattr(rig, "pose", None)
            for target in dependencies.dependencies_of(rig) - set(dependencies.lineage(rig))
            if isinstance(target, bpy.types.Object) and not finder.takes_part(target, played)
        }

    def carried_by(self, armatures: Iterable[bpy.types.Object]) -> list[int]:
        """The records that their poses may move."""
        reached = closure(armatures, self.dependents.__getitem__)
        moved = (it for obj in reached for it in self.moved_by.get(obj, ()))
        return sorted(closure(moved, self.children.__getitem__))

    def unpose(
        self, player: Player, armatures: Iterable[bpy.types.Object], numbers: list[int]
    ) -> None:
        """A skin rests in its bind pose, so what its bones carry must rest there too."""
        with ExitStack() as undo:
            sampler = Sampler(player, undo, list(map(self._factors, numbers)))
            player.keep(self.owners)
            posed = sampler.matrices_at(now := player.scene.frame_float)
            for armature in armatures:
                change(undo, armature.data, "pose_position", "REST")
            player.refresh(self.owners)
            at_rest = sampler.matrices_at(now)
        objects = list(self.snapshot.objects)
        for place, number in enumerate(numbers):
            if (own := part_of(at_rest, place)) != part_of(posed, place):
                objects[number] = objects[number]._replace(world=matrix_of(own))
        self.snapshot = self.snapshot._replace(objects=objects)

    def add_clips(self, player: Player) -> None:
        """All but the active actions, which are on the timeline."""
        found = {
            name: {owner: it for owner, it in clip.items() if not clips.is_active(owner, it)}
            for name, clip in player.finder.clips_of(self.owners).items()
        }
        if not any(found.values()):
            return
        playing = self._targets_that_play_on(player.finder, found)
        with ExitStack() as undo:
            self._rest(player, undo, [it for it in self.owners if it not in playing], stops=True)
            for name, clip in found.items():
                if moved := self.moved(clip):
                    frames = clips.frames_of(clip)
                    frames |= {min(frames) + 1: True} if len(frames) == 1 else {}
                    with ExitStack() as stop:
                        player.play(stop, clip)
                        names = repeat((name, max(frames) - min(frames)))
                        self._add(*self._sample(player, moved, frames), names)

    def add_timeline(self, player: Player, moved: set[int], name: str) -> None:
        """An object's own action gives its animation's name, and its least length."""
        frames = clips.timeline_of(player.scene, self.owners)
        with ExitStack() as undo:
            self._rest(player, undo, self.owners, stops=False)
            rig, numbers = self._sample(player, moved, frames)
        paths, start = map(self.paths.get, numbers), min(frames)
        own = (clips.active_source(it[-1]) if it else None for it in paths)
        names = (
            (it.action.name, it.span()[1] - start) if it and it.action else (name, 0) for it in own
        )
        self._add(rig, numbers, names)


def sample(
    context: bpy.types.Context, snapshot: Snapshot
) -> tuple[Snapshot, dict[int, list[Motion]]]:
    """The snapshot at rest, with the motions' rigs, and the motions by the number of its object."""
    is_animated = bpy.data.actions or any(map(dependencies.is_animated, bpy.data.objects))
    if not is_animated and not snapshot.rigs:
        return snapshot, {}
    finder = Finder()
    nodes = _Nodes(snapshot, finder)
    meshes = (it for it in snapshot.objects if it.kind == "mesh")
    skinned = (it.source for it in meshes if snapshot.meshes[it.data].skin)
    armatures = {it for it in map(skins.deformer_of, skinned) if it}
    carried = nodes.carried_by(armatures)
    played = (it for it in nodes.owners if it.animation_data or finder.sources_of(it))
    if carried or nodes.moved(played):
        with ExitStack() as undo:
            player = Player(context, undo, finder)
            if carried:
                nodes.unpose(player, armatures, carried)
            # Clips come first, to keep their names if an active action has the same.
            nodes.add_clips(player)
            if moved := nodes.moved(it for it in nodes.owners if it.animation_data):
                nodes.add_timeline(player, moved, context.scene.name)
    return nodes.snapshot._replace(rigs=nodes.rigs), nodes.motions
