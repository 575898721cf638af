"""Samples bones, shape keys and objects while Blender plays a clip."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from itertools import chain
from typing import NamedTuple

import bpy
from mathutils import Matrix

from ...core import native
from ...core.records import Array, BoneFactors, Rig, RigClip, RigReach
from ...host import compat
from ..objects import numbers_of
from .clips import Frames
from .dependencies import InstancePath
from .player import Player

# Each round samples where the last one showed a bend.
_MOST_ROUNDS = 12


class Inverse(NamedTuple):
    obj: bpy.types.Object

    def read(self, depsgraph: bpy.types.Depsgraph) -> Matrix:
        return self.obj.evaluated_get(depsgraph).matrix_world.inverted_safe()


class Segment(NamedTuple):
    """One of the joints along a bendy bone, in that bone's space."""

    bone: bpy.types.PoseBone
    number: int

    def read(self, depsgraph: bpy.types.Depsgraph, at_rest: bool = False) -> Matrix:
        posed = self.bone.id_data.evaluated_get(depsgraph).pose.bones[self.bone.name]
        return posed.bbone_segment_matrix(self.number, rest=at_rest)


# An object stands for its matrix in the world, and a bone for its matrix in its armature.
Factor = Matrix | bpy.types.Object | bpy.types.PoseBone | Inverse | Segment
# Gives the values of some channels.
ValueReader = Callable[[bpy.types.Depsgraph], Array]


def factors_of(path: InstancePath) -> list[Factor]:
    """Of its object's matrix in the world."""
    factors: list[Factor] = []
    for obj in path[:-1]:
        factors += obj, Matrix.Translation(-obj.instance_collection.instance_offset)
    return [*factors, path[-1]]


class Sampler:
    def __init__(
        self,
        player: Player,
        undo: ExitStack,
        bones: Sequence[Sequence[Factor]],
        values: Sequence[ValueReader] = (),
    ) -> None:
        """A bone's matrix is the product of its factors."""
        factors = list(chain.from_iterable(bones))
        posed = (it.id_data for it in factors if isinstance(it, bpy.types.PoseBone))
        self._armatures = list(dict.fromkeys(posed))
        moved = (it for it in factors if isinstance(it, bpy.types.Object))
        objects = list(dict.fromkeys([*moved, *self._armatures]))
        # Blender gives these only one by one.
        singles: Iterable[Inverse | Segment] = (
            it for it in factors if isinstance(it, Inverse | Segment)
        )
        self._singles = list(dict.fromkeys(singles))
        read = [*objects, *(bone for it in self._armatures for bone in it.pose.bones)]
        constants = {id(it): it for it in factors if isinstance(it, Matrix)}
        self._constants = array("f", chain.from_iterable(map(numbers_of, constants.values())))
        places = {it: place for place, it in enumerate([*read, *self._singles, *constants])}
        self._count, self._factors = len(places), array("I")
        for bone in bones:
            self._factors.extend(places[id(it) if isinstance(it, Matrix) else it] for it in bone)
            self._factors.append(self._count)
        self._player, self._shown = player, player.show(undo, objects)
        self._values = values

    def _read(self, frames: Sequence[float], clip: RigClip) -> None:
        """Adds a sample's matrices and values to the clip for each frame."""
        read = array("f")
        for frame in frames:
            self._player.go_to(frame)
            depsgraph = self._player.depsgraph
            objects = self._shown.evaluated_get(depsgraph).objects
            read += compat.read_array(objects, "matrix_world", 16, "f")
            for armature in self._armatures:
                bones = armature.evaluated_get(depsgraph).pose.bones
                read += compat.read_array(bones, "matrix", 16, "f")
            for it in self._singles:
                read += numbers_of(it.read(depsgraph))
            read += self._constants
            for values in self._values:
                clip.values.extend(values(depsgraph))
        clip.matrices.frombytes(native.bone_matrices(BoneFactors(read, self._count, self._factors)))

    def matrices_at(self, frame: float) -> Array:
        clip = RigClip("", 0, array("f"), array("I"), array("f"), array("f"))
        self._read([frame], clip)
        return clip.matrices

    def sample(
        self, name: str, frames: Frames, rig: Rig, reach: RigReach, is_smooth: bool = False
    ) -> RigClip:
        """What is playing, at these frames and wherever it bends between them."""
        start, render = min(frames), self._player.scene.render
        clip = RigClip(
            name,
            render.fps / render.fps_base,
            array("f", [it - start for it in frames]),
            array("I", frames.values()),
            array("f"),
            array("f"),
        )
        self._read(list(frames), clip)
        for _ in range(_MOST_ROUNDS):
            more = native.more_samples(rig._replace(clips=[clip]), reach, is_smooth)
            if not more.frames and not more.wanted:
                break
            clip.frames.frombytes(more.frames + more.wanted)
            clip.are_keys.frombytes(bytes(len(more.frames + more.wanted)))
            clip.matrices.frombytes(more.matrices)
            clip.values.frombytes(more.values)
            self._read([start + it for it in array("f", more.wanted)], clip)
        return clip
