"""Samples bones, shape keys and objects while Blender plays a clip."""

import math
from array import array
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import chain

import bpy
from mathutils import Matrix

from ...core import native
from ...core.records import BoneFactors, Rig, RigClip, RigReach
from ...host import compat
from ..scene.objects import numbers_of
from .clips import Frames
from .player import Player

# Each round samples where the last one showed a bend.
_MOST_ROUNDS = 7

# An object stands for its matrix in the world, and a bone for its matrix in its armature.
Factor = Matrix | bpy.types.Object | bpy.types.PoseBone


class Sampler:
    def __init__(
        self,
        player: Player,
        undo: ExitStack,
        bones: Sequence[Sequence[Factor]],
        shaped: Sequence[bpy.types.Object] = (),
    ) -> None:
        """A bone's matrix is the product of its factors. Each key of `shaped` is a channel."""
        factors = list(chain.from_iterable(bones))
        posed = (it.id_data for it in factors if isinstance(it, bpy.types.PoseBone))
        self._armatures = list(dict.fromkeys(posed))
        moved = (it for it in factors if isinstance(it, bpy.types.Object))
        objects = list(dict.fromkeys([*moved, *self._armatures]))
        read = [*objects, *(bone for it in self._armatures for bone in it.pose.bones)]
        constants = {id(it): it for it in factors if isinstance(it, Matrix)}
        self._constants = array("f", chain.from_iterable(map(numbers_of, constants.values())))
        places = {it: place for place, it in enumerate([*read, *constants])}
        self._count, self._factors = len(places), array("I")
        for bone in bones:
            self._factors.extend(places[id(it) if isinstance(it, Matrix) else it] for it in bone)
            self._factors.append(self._count)
        self._player, self._shown = player, player.show(undo, objects)
        self._keys = [it.data.shape_keys for it in shaped]
        # Shape keys are evaluated only for an object, so each set gets one without modifiers.
        bare = [bpy.data.objects.new(it.name, it.data) for it in shaped]
        if bare:
            undo.callback(bpy.data.batch_remove, bare)
            player.show(undo, bare)

    def _read(self, frames: Sequence[float], clip: RigClip) -> None:
        """Adds a sample's matrices and values to the clip for each frame."""
        read = array("f")
        for frame in frames:
            whole = math.floor(frame)
            self._player.scene.frame_set(whole, subframe=frame - whole)
            depsgraph = self._player.depsgraph
            objects = self._shown.evaluated_get(depsgraph).objects
            read += compat.read_array(objects, "matrix_world", 16, "f")
            for armature in self._armatures:
                bones = armature.evaluated_get(depsgraph).pose.bones
                read += compat.read_array(bones, "matrix", 16, "f")
            read += self._constants
            for keys in self._keys:
                blocks = keys.evaluated_get(depsgraph).key_blocks
                clip.values.extend(compat.read_array(blocks, "value", 1, "f"))
        clip.matrices.frombytes(native.bone_matrices(BoneFactors(read, self._count, self._factors)))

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
