"""Reads meshes that move: their shapes at rest, their rig, and samples of each animation."""

import math
from collections.abc import Sequence
from contextlib import ExitStack

import bpy
from bpy.app.translations import pgettext_iface as translate
from mathutils import Matrix

from ...core import native
from ...core.records import Note, Object, Rig, RigBone, RigClip, RigReach, RigSkin, Snapshot
from ..meshes.table import MeshTable
from ..render import differences
from . import clips, skins
from .player import KeyedProperty, Player, change
from .sampler import Factor, Sampler


def moves(obj: bpy.types.Object) -> bool:
    return bool(skins.deformer_of(obj) or skins.shape_keys_of(obj))


def _bones_of(armature: bpy.types.Object, placed: Matrix) -> list[RigBone]:
    name = armature.name
    while name in armature.data.bones:
        name += "_"
    bones = [RigBone(name, None, placed, False)]
    pending = [(it, None) for it in reversed(armature.data.bones) if not it.parent]
    while pending:
        bone, parent = pending.pop()
        pending += [(it, len(bones)) for it in reversed(bone.children)]  # type: ignore[misc]
        bones.append(RigBone(bone.name, parent, placed @ bone.matrix_local, bone.use_deform))
    return bones


def _targets(armature: bpy.types.Object) -> list[bpy.types.Object]:
    """The animated objects that its bones follow."""
    found = {getattr(it, "target", None) for bone in armature.pose.bones for it in bone.constraints}
    animated = (it for it in found - {armature} if it and it.animation_data)
    return sorted(animated, key=lambda it: it.name_full)


class RigReader:
    """Some objects that move together, by one armature or by their shape keys alone."""

    def __init__(
        self,
        objects: Sequence[bpy.types.Object],
        armature: bpy.types.Object | None,
        is_model: bool,
    ) -> None:
        """A model is around its first object's origin. A scene's object keeps its own space."""
        self.objects, self.armature = objects, armature
        self.is_model = is_model
        self.notes: list[Note] = []
        self.parts: list[Object] = []
        self.shaped = {keys: it for it in objects if (keys := skins.shape_keys_of(it))}
        self.owners = [*filter(None, [armature]), *self.shaped]
        self.follows_object = is_model and all(
            skins.carrier_of(it)[0] == armature for it in objects
        )
        self.clips: dict[str, clips.Clip] = {}
        self.channels: dict[bpy.types.ShapeKey, int] = {}
        self.sample_space = Matrix()

    def read(
        self, player: Player, table: MeshTable, rigs: list[Rig], metres_per_unit: float
    ) -> None:
        """Fills `parts` and `notes`, and adds its rig if it has one."""
        with ExitStack() as undo:
            keyed = self._find_clips(player, undo)
            rig = self._read_at_rest(player, table, len(rigs))
            if self.owners and self.parts:
                meshes = [table.meshes[it.data]._replace(slot_materials=()) for it in self.parts]
                own = [it._replace(data=number) for number, it in enumerate(self.parts)]
                metres, all_rigs = metres_per_unit * self._stretch(), [rig] * (len(rigs) + 1)
                reach = native.rig_reach(
                    Snapshot(meshes=meshes, objects=own, metres_per_unit=metres, rigs=all_rigs)
                )
                player.stop(undo, self.owners)
                for it in keyed:
                    it.rest()
                rigs.append(rig._replace(clips=self._sample(player, undo, rig, reach)))
        self._note_losses()

    def _stretch(self) -> float:
        return 1 if self.is_model else max(map(math.fabs, self.objects[0].matrix_world.to_scale()))

    def _find_clips(self, player: Player, undo: ExitStack) -> list[KeyedProperty]:
        self.clips = clips.find(self.owners, self.follows_object)
        if self.armature and not self.clips:
            self.owners += _targets(self.armature)
            self.clips = clips.find(_targets(self.armature), True)
        keyed = player.keep(undo, self.owners if self.clips else ())
        animated = {it.holder for it in keyed}
        first = 0
        for keys in self.shaped:
            drivers = keys.animation_data.drivers if keys.animation_data and self.clips else ()
            driven = {it.data_path for it in drivers}
            for number, block in enumerate(keys.key_blocks, first):
                if block in animated or block.path_from_id("value") in driven:
                    self.channels[block] = number
            first += len(keys.key_blocks)
        return keyed

    def _read_at_rest(self, player: Player, table: MeshTable, number: int) -> Rig:
        with ExitStack() as undo:
            player.show(undo, {*self.objects, *filter(None, [self.armature])})
            if self.armature:
                change(undo, self.armature.data, "pose_position", "REST")
            for obj in self.objects:
                change(undo, obj, "show_only_shape_key", False)
                for modifier in obj.modifiers:
                    for field, value in differences.as_rendered(modifier).items():
                        change(undo, modifier, field, value)
            with ExitStack() as unmute:
                for block in self.channels:
                    change(unmute, block, "mute", True)
                bones, sources = self._read_parts(table, player.update(), number)
            self._add_shapes(table, player, sources)
        return Rig(bones, sum(len(it.key_blocks) for it in self.shaped if self.channels))

    def _space(self, depsgraph: bpy.types.Depsgraph) -> Matrix:
        origin = (self.is_model and self.armature) or self.objects[0]
        world = origin.evaluated_get(depsgraph).matrix_world
        if not self.is_model:
            return world.inverted_safe()
        space = Matrix.Translation(-world.translation)
        # Keys say where it is from the world's origin, whichever frame the scene is at.
        sources = [it[origin] for it in self.clips.values() if origin in it]
        travels = any(it.data_path == "location" for source in sources for it in source.curves())
        self.sample_space = Matrix() if travels else space
        return space

    def _read_parts(
        self, table: MeshTable, depsgraph: bpy.types.Depsgraph, number: int
    ) -> tuple[list[RigBone], dict[bpy.types.Object, int]]:
        space, armature = self._space(depsgraph), self.armature
        bones = (
            _bones_of(armature, space @ armature.evaluated_get(depsgraph).matrix_world)
            if armature
            else []
        )
        numbers = {it.name: place for place, it in enumerate(bones)}
        deforming = {it.name: place for place, it in enumerate(bones) if it.deforms}
        sources, found = {}, []
        for instance in depsgraph.object_instances:
            obj = instance.object
            owner = (instance.parent if instance.is_instance else obj).original
            if obj.type != "MESH" or owner not in self.objects or not instance.show_self:
                continue
            if instance.is_instance and not self.is_model:
                continue
            mesh = table.add_own(obj)
            skin = RigSkin(number, own_bone=numbers.get(skins.carrier_of(owner)[1], 0))
            if not instance.is_instance:
                sources[owner] = mesh
                if skins.deformer_of(owner):
                    skin = skins.with_weights(skin._replace(own_bone=0), obj, deforming)
                    skin = skins.with_envelopes(skin, obj, deforming)
            if self.owners:
                table.meshes[mesh] = table.meshes[mesh]._replace(skin=skin)
            found.append(Object(owner.name, None, space @ instance.matrix_world, "mesh", mesh))
        self.parts = sorted(found, key=lambda it: it.name)
        return bones, sources

    def _add_shapes(
        self, table: MeshTable, player: Player, sources: dict[bpy.types.Object, int]
    ) -> None:
        taken: set[str] = set()
        for obj in (it for it in self.objects if it in sources and skins.shape_keys_of(it)):
            mesh = table.meshes[sources[obj]]
            assert mesh.skin is not None
            read = skins.read_shapes(
                obj, player, len(mesh.positions) // 3, self.channels, self.notes
            )
            shapes = [
                it._replace(name=f"{it.name} ({obj.name})") if it.name in taken else it
                for it in read
            ]
            taken.update(it.name for it in shapes)
            table.meshes[sources[obj]] = mesh._replace(skin=mesh.skin._replace(shapes=shapes))

    def _is_plain(self) -> bool:
        """Whether nothing but its own keys moves it."""
        rig = self.armature
        return bool(
            rig
            and not (self.channels or rig.parent or rig.constraints or rig.data.animation_data)
            and not (rig.animation_data and rig.animation_data.drivers)
            and not any(it.constraints for it in rig.pose.bones)
        )

    def _sample(self, player: Player, undo: ExitStack, rig: Rig, reach: RigReach) -> list[RigClip]:
        bones: list[list[Factor]] = []
        if armature := self.armature:
            change(undo, armature.data, "pose_position", "POSE")
            placed = [self.sample_space, armature] if self.follows_object else [rig.bones[0].rest]
            bones = [placed, *([*placed, armature.pose.bones[it.name]] for it in rig.bones[1:])]
        sampler = Sampler(player, undo, bones, list(self.shaped.values()) if self.channels else ())
        found = []
        for name, clip in self.clips.items():
            is_smooth = self._is_plain() and all(it.is_smooth() for it in clip.values())
            with ExitStack() as stop:
                player.play(stop, clip)
                found.append(sampler.sample(name, clips.frames_of(clip), rig, reach, is_smooth))
        return found

    def _note_losses(self) -> None:
        for obj in self.objects if self.owners else ():
            self.notes += [Note(it, obj.name) for it in skins.losses(obj)]
        for owner in self.owners:
            for name, frame in clips.cut_short(owner).items():
                said = translate(
                    'the action "{name}" has keys up to frame {frame:g}, but its NLA strip ends '
                    "sooner: use Sync Length on the strip to export them"
                )
                subject = self.shaped.get(owner, owner).name
                self.notes.append(Note(said.format(name=name, frame=frame), subject))
        unfollowed = [
            *self.objects,
            *([] if self.follows_object else filter(None, [self.armature])),
        ]
        for obj in unfollowed if self.is_model else ():
            active = clips.active_source(obj)
            if obj.constraints or (active and any(map(clips.moves_the_object, active.curves()))):
                said = translate(
                    "its motion as an object is left out: a model moves by bones and shape keys"
                )
                self.notes.append(Note(said, obj.name))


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
            player = Player(context, undo)
            render = player.scene.render
            render.simplify_subdivision = render.simplify_subdivision_render
            render.frame_map_new = render.frame_map_old
            for reader in readers:
                reader.read(player, table, rigs, metres_per_unit)
    return rigs
