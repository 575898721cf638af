"""Reads meshes that move: their shapes at rest, their rig, and samples of each animation."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack

import bpy
from bpy.app.translations import pgettext_iface as translate
from mathutils import Matrix

from ...core import native
from ...core.records import Note, Object, Rig, RigClip, RigReach, RigSkin, Snapshot
from ..meshes.table import MeshTable
from ..render import differences
from . import clips, dependencies, shapes, skins
from .finder import Finder
from .movers import Movers
from .player import Player, change
from .sampler import Sampler
from .skeleton import Skeleton

_REPEATS = ("VERTS", "FACES")


def is_deformed(obj: bpy.types.Object) -> bool:
    return bool(skins.deformer_of(obj) or shapes.shape_keys_of(obj))


def _largest_scale(matrix: Matrix) -> float:
    return float(max(abs(it) for it in matrix.to_scale()))


class RigReader:
    """The parts of one model, or one mesh of a scene."""

    def __init__(
        self, objects: Sequence[bpy.types.Object], origin: bpy.types.Object, is_model: bool
    ) -> None:
        """A model is around its origin's place. A scene's mesh is its own origin."""
        self.objects, self.origin, self._is_model = objects, origin, is_model
        self.notes: list[Note] = []
        self.parts: list[Object] = []
        # A scene gives each instance a node of its own.
        self._drawn = dependencies.with_members(objects) if is_model else objects
        self._movers: Movers
        self._channels: dict[bpy.types.ShapeKey, int] = {}

    def read(
        self,
        player: Player,
        table: MeshTable,
        rigs: list[Rig],
        metres_per_unit: float,
        scene_name: str,
    ) -> None:
        """Fills `parts` and `notes`, and adds its rig if it has one."""
        self._movers = Movers(player.finder, self._drawn, self._is_model, scene_name)
        with ExitStack() as undo:
            with ExitStack() as at_rest:
                player.show(at_rest, {*self._drawn, *self._movers.armatures, self.origin})
                if self._movers.clips:
                    self._rest(player, undo)
                skeleton = self._read_at_rest(player, at_rest, table, len(rigs), metres_per_unit)
            animated = [
                it
                for it in self._movers.keys
                if not self._channels.keys().isdisjoint(it.key_blocks)
            ]
            rig = Rig(skeleton.bones(), sum(len(it.key_blocks) for it in animated))
            if not (rig.bones or self._movers.keys) or not self.parts:
                for part in self.parts:
                    table.meshes[part.data] = table.meshes[part.data]._replace(skin=None)
                return
            if self._movers.clips:
                for armature in self._movers.armatures:
                    change(undo, armature.data, "pose_position", "POSE")
                values = shapes.value_readers(player, undo, animated)
                sampler = Sampler(player, undo, skeleton.factors if rig.bones else (), values)
                player.refresh(self._movers.involved)
                reach = self._reach(table, [rig] * (len(rigs) + 1), metres_per_unit)
                rig = rig._replace(clips=self._sample(player, sampler, rig, reach))
            rigs.append(rig)
        self._note_losses()

    def _rest(self, player: Player, undo: ExitStack) -> None:
        player.keep(self._movers.involved)
        keyed = player.rest(undo, self._movers.owners, keeps_places=not self._is_model, stops=True)
        first = 0
        for keys in self._movers.keys:
            if blocks := shapes.animated_blocks(
                keys, {it.path for it in keyed if it.owner == keys}
            ):
                self._channels |= {it: first + keys.key_blocks.find(it.name) for it in blocks}
                first += len(keys.key_blocks)

    def _unflatten(self, player: Player, undo: ExitStack) -> None:
        """A part that grows from nothing must rest with some size, which its bone then scales."""
        depsgraph = player.update()
        for obj in self._movers.objects:
            if not all(scale := obj.evaluated_get(depsgraph).scale):
                for curve in dependencies.drivers_of(obj):
                    change(undo, curve, "mute", curve.mute or curve.data_path == "scale")
                undo.callback(setattr, obj, "scale", obj.scale.copy())
                obj.scale = [it or 1 for it in scale]

    def _read_at_rest(
        self, player: Player, undo: ExitStack, table: MeshTable, rig: int, metres_per_unit: float
    ) -> Skeleton:
        for armature in self._movers.armatures:
            change(undo, armature.data, "pose_position", "REST")
        for obj in self._drawn:
            change(undo, obj, "show_only_shape_key", False)
            change(undo, obj, "show_instancer_for_viewport", obj.show_instancer_for_render)
            for modifier in obj.modifiers:
                for field, value in differences.as_rendered(modifier).items():
                    change(undo, modifier, field, value)
        posed = {
            keys: [it for it in keys.key_blocks[1:] if not it.mute or it in self._channels]
            if keys.use_relative
            else list(keys.key_blocks)
            for keys in self._movers.keys
        }
        for block in (it for it in self._channels if it.id_data.use_relative):
            change(undo, block, "mute", True)
        if self._movers.clips:
            player.refresh(self._movers.involved)
        self._unflatten(player, undo)
        skeleton = Skeleton(
            player.update(), self.origin, self._is_model, self._movers.objects.__contains__
        )
        whole = self._read_parts(player.depsgraph, table, skeleton, rig)
        taken: set[str] = set()
        for part in whole:
            if keys := shapes.shape_keys_of(part.source):
                metres = metres_per_unit * self._scale() * _largest_scale(part.world)
                reader = shapes.ShapeReader(player, part.source, table.meshes[part.data], metres)
                table.meshes[part.data] = reader.read(posed[keys], self._channels, taken)
                self.notes += reader.notes
        return skeleton

    def _meshes_in(
        self, depsgraph: bpy.types.Depsgraph, table: MeshTable, space: Matrix
    ) -> Iterator[Object]:
        chosen = set(self.objects)
        for instance in depsgraph.object_instances:
            obj = instance.object
            instancer = instance.parent.original if instance.is_instance else None
            owner = instancer or obj.original
            is_wanted = owner in chosen and instance.show_self and (self._is_model or not instancer)
            # A render draws only the copies of what its parent repeats on vertices or faces.
            is_pattern = not instancer and obj.parent and obj.parent.instance_type in _REPEATS
            if obj.type == "MESH" and is_wanted and not is_pattern:
                part = Object(owner.name, None, space @ instance.matrix_world, "mesh")
                yield part._replace(
                    data=table.add_own(obj), source=obj.original, instancer=instancer
                )

    def _read_parts(
        self, depsgraph: bpy.types.Depsgraph, table: MeshTable, skeleton: Skeleton, rig: int
    ) -> list[Object]:
        """Returns the parts that are an object's own mesh, and not what it scatters."""
        found = sorted(
            self._meshes_in(depsgraph, table, skeleton.space),
            key=lambda it: (it.instancer or it.source).name_full,
        )
        paths, whole = dependencies.paths_of(found), []
        for number, part in enumerate(found):
            path = paths.get(number)
            skin = RigSkin(rig, own_bone=skeleton.carrier_of(path or (part.instancer,)) or 0)
            if path and (armature := skins.deformer_of(part.source)):
                bones = skeleton.deforming_bones(path, armature)
                skin = skins.with_weights(
                    skin,
                    part.source.evaluated_get(depsgraph),
                    armature.evaluated_get(depsgraph),
                    bones,
                )
            table.meshes[part.data] = table.meshes[part.data]._replace(skin=skin)
            self.parts.append(part)
            whole += [part] if path else []
        return whole

    def _scale(self) -> float:
        """Of the meshes' space, in the world."""
        return 1 if self._is_model else _largest_scale(self.origin.matrix_world)

    def _reach(self, table: MeshTable, rigs: list[Rig], metres_per_unit: float) -> RigReach:
        meshes = [table.meshes[it.data]._replace(slot_materials=()) for it in self.parts]
        parts = [it._replace(data=number) for number, it in enumerate(self.parts)]
        metres = metres_per_unit * self._scale()
        return native.rig_reach(
            Snapshot(meshes=meshes, objects=parts, metres_per_unit=metres, rigs=rigs)
        )

    def _sample(self, player: Player, sampler: Sampler, rig: Rig, reach: RigReach) -> list[RigClip]:
        found, is_plain = [], not self._channels and self._movers.are_only_keyed_bones()
        for name, clip in self._movers.clips.items():
            is_smooth = is_plain and all(it.is_smooth() for it in clip.values())
            frames = clips.frames_of(clip) if clip else clips.timeline_of(player.scene, ())
            with ExitStack() as undo:
                player.play(undo, clip)
                found.append(sampler.sample(name, frames, rig, reach, is_smooth))
        return found

    def _note_losses(self) -> None:
        for obj in self._drawn:
            self.notes += [Note(it, obj.name) for it in skins.losses(obj)]
        shaped = {shapes.shape_keys_of(it): it for it in self._drawn}
        for owner in self._movers.owners:
            for name, frame in clips.cut_short(owner).items():
                said = translate(
                    'the action "{name}" has keys up to frame {frame:g}, but its NLA strip ends '
                    "sooner: use Sync Length on the strip to export them"
                )
                subject = shaped.get(owner, owner).name
                self.notes.append(Note(said.format(name=name, frame=frame), subject))


def read_rigs(
    context: bpy.types.Context,
    readers: Sequence[RigReader],
    table: MeshTable,
    metres_per_unit: float,
) -> list[Rig]:
    """Has each one read its parts."""
    rigs: list[Rig] = []
    if readers:
        with ExitStack() as undo:
            player = Player(context, undo, Finder())
            render = player.scene.render
            render.simplify_subdivision = render.simplify_subdivision_render
            render.frame_map_new = render.frame_map_old
            for reader in readers:
                reader.read(player, table, rigs, metres_per_unit, context.scene.name)
    return rigs
