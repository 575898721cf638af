"""Reads meshes that move: their shapes at rest, their rig, and samples of each animation.

All is evaluated in a scene of its own, which holds no more than is needed. Blender writes nothing
back from such a scene, and has no mesh to deform while the bones are sampled.
"""

import math
from array import array
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import chain

import bpy
from bpy.app.translations import pgettext_iface as translate
from mathutils import Matrix

from ...core import native
from ...core.records import Note, Object, Rig, RigBone, RigClip, RigReach, RigSkin, Snapshot
from ...host import compat
from ..meshes.table import MeshTable
from ..render import differences, rendered
from . import clips, skins
from .clips import change

# Each round samples where the last one showed a bend.
_MOST_ROUNDS = 7


def moves(obj: bpy.types.Object) -> bool:
    return bool(skins.deformer_of(obj) or skins.shape_keys_of(obj))


def _bones_of(armature: bpy.types.Object, placed: Matrix) -> list[RigBone]:
    places = {it.name: place for place, it in enumerate(armature.pose.bones, 1)}
    name = armature.name
    while name in places:
        name += "_"
    bones = [RigBone(name, None, placed, False, 0)]
    pending = [(it, None) for it in reversed(armature.data.bones) if not it.parent]
    while pending:
        bone, parent = pending.pop()
        pending += [(it, len(bones)) for it in reversed(bone.children)]  # type: ignore[misc]
        rest = bone.matrix_local.copy()
        bones.append(RigBone(bone.name, parent, rest, bone.use_deform, places[bone.name]))
    return bones


def _columns(matrix: Matrix) -> "array[float]":
    return array("f", chain.from_iterable(matrix.col))


def _targets(armature: bpy.types.Object) -> list[bpy.types.Object]:
    """The animated objects that its bones follow."""
    found = {getattr(it, "target", None) for bone in armature.pose.bones for it in bone.constraints}
    animated = (it for it in found - {armature} if it and it.animation_data)
    return sorted(animated, key=lambda it: it.name_full)


class Figure:
    """Some objects that move together, by one armature or by their shape keys alone."""

    def __init__(
        self,
        context: bpy.types.Context,
        objects: Sequence[bpy.types.Object],
        armature: bpy.types.Object | None,
        is_model: bool,
    ) -> None:
        """A model is around its first object's origin. A scene's object keeps its own space."""
        self.context, self.objects, self.armature = context, objects, armature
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
        self.played: list[clips.Channel] = []
        self.sample_space = Matrix()

    def read(self, table: MeshTable, rigs: list[Rig], metres_per_unit: float) -> None:
        """Fills `parts` and `notes`, and adds its rig if it has one."""
        read_all([self], table, rigs, metres_per_unit)

    def _read(self, table: MeshTable, rigs: list[Rig], metres_per_unit: float) -> None:
        with ExitStack() as undo:
            keyed = self._find_clips(undo)
            scene = rendered.empty_scene_like(self.context.scene, undo)
            scene.render.simplify_subdivision = scene.render.simplify_subdivision_render
            scene.render.frame_map_new = scene.render.frame_map_old
            for obj in {*self.objects, *filter(None, [self.armature])}:
                change(undo, obj, "hide_viewport", False)
                scene.collection.objects.link(obj)
            rig = self._read_at_rest(table, scene.view_layers[0], len(rigs))
            if self.owners and self.parts:
                meshes = [table.meshes[it.data] for it in self.parts]
                own = [it._replace(data=number) for number, it in enumerate(self.parts)]
                reach = native.rig_reach(
                    Snapshot(
                        materials=[
                            it.material._replace(image=None, glow_image=None, maps=None)
                            for it in table.surfaces
                        ],
                        meshes=meshes,
                        objects=own,
                        metres_per_unit=metres_per_unit * self._stretch(),
                        rigs=[rig] * (len(rigs) + 1),
                    )
                )
                self._keep_only_the_rig(scene, undo)
                for channel in keyed:
                    channel.rest()
                rigs.append(
                    rig._replace(clips=[self._sample(scene, rig, reach, it) for it in self.clips])
                )
        self._note_losses()

    def _stretch(self) -> float:
        return 1 if self.is_model else max(map(math.fabs, self.objects[0].matrix_world.to_scale()))

    def _find_clips(self, undo: ExitStack) -> list[clips.Channel]:
        for owner in self.owners:
            if owner.animation_data and owner.animation_data.use_tweak_mode:
                raise RuntimeError(
                    translate("an NLA strip is being tweaked: press Tab there first")
                )
        self.clips = clips.find(self.owners, self.follows_object)
        if self.armature and not self.clips:
            self.owners += _targets(self.armature)
            self.clips = clips.find(_targets(self.armature), True)
        keyed = [it for owner in self.owners for it in clips.channels(owner)]
        if self.clips:
            self.played = keyed
            for channel in keyed:
                undo.callback(channel.restore)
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

    def _read_at_rest(self, table: MeshTable, layer: bpy.types.ViewLayer, number: int) -> Rig:
        with ExitStack() as undo:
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
                layer.update()
                bones, sources = self._read_parts(table, layer.depsgraph, number)
            self._add_shapes(table, layer, sources)
        return Rig(bones, sum(len(it.key_blocks) for it in self.shaped))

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
        self, table: MeshTable, layer: bpy.types.ViewLayer, sources: dict[bpy.types.Object, int]
    ) -> None:
        taken: set[str] = set()
        for obj in (it for it in self.objects if it in sources and skins.shape_keys_of(it)):
            mesh = table.meshes[sources[obj]]
            assert mesh.skin is not None
            read = skins.read_shapes(
                obj, layer, len(mesh.positions) // 3, self.channels, self.notes
            )
            shapes = [
                it._replace(name=f"{it.name} ({obj.name})") if it.name in taken else it
                for it in read
            ]
            taken.update(it.name for it in shapes)
            table.meshes[sources[obj]] = mesh._replace(skin=mesh.skin._replace(shapes=shapes))

    def _keep_only_the_rig(self, scene: bpy.types.Scene, undo: ExitStack) -> None:
        """Shape keys are evaluated only for an object, so each set gets one without modifiers."""
        for obj in self.objects:
            scene.collection.objects.unlink(obj)
        for obj in self.shaped.values() if self.channels else ():
            bare = bpy.data.objects.new(scene.name, obj.data)
            undo.callback(bpy.data.objects.remove, bare)
            scene.collection.objects.link(bare)
        if self.armature:
            change(undo, self.armature.data, "pose_position", "POSE")

    def _is_plain(self) -> bool:
        """Whether nothing but its own keys moves it."""
        rig = self.armature
        return bool(
            rig
            and not (self.channels or rig.parent or rig.constraints or rig.data.animation_data)
            and not (rig.animation_data and rig.animation_data.drivers)
            and not any(it.constraints for it in rig.pose.bones)
        )

    def _sample(self, scene: bpy.types.Scene, rig: Rig, reach: RigReach, name: str) -> RigClip:
        first = clips.first_frames(self.clips[name])
        start = min(first)
        is_smooth = self._is_plain() and all(it.is_smooth() for it in self.clips[name].values())
        frames, are_keys = array("f", [it - start for it in first]), array("I", first.values())
        matrices, values = array("f"), array("f")
        clip = RigClip(
            name, scene.render.fps / scene.render.fps_base, frames, are_keys, matrices, values
        )
        with ExitStack() as undo:
            for owner in self.owners:
                clips.play(undo, owner, self.clips[name].get(owner))
            self._evaluate(scene, rig, first, matrices, values)
            for _ in range(_MOST_ROUNDS):
                more = native.more_samples(rig._replace(clips=[clip]), reach, is_smooth)
                if not more.frames and not more.wanted:
                    break
                frames.frombytes(more.frames + more.wanted)
                matrices.frombytes(more.matrices)
                values.frombytes(more.values)
                wanted = [start + it for it in array("f", more.wanted)]
                self._evaluate(scene, rig, wanted, matrices, values)
                are_keys += array("I", [False]) * (len(frames) - len(are_keys))
        return clip

    def _evaluate(
        self,
        scene: bpy.types.Scene,
        rig: Rig,
        frames: Iterable[float],
        matrices: "array[float]",
        values: "array[float]",
    ) -> None:
        depsgraph = scene.view_layers[0].depsgraph
        still = _columns(rig.bones[0].rest) if rig.bones else array("f")
        for frame in frames:
            whole = math.floor(frame)
            scene.frame_set(whole, subframe=frame - whole)
            if self.armature:
                posed = self.armature.evaluated_get(depsgraph)
                follows = self.follows_object
                matrices += _columns(self.sample_space @ posed.matrix_world) if follows else still
                matrices.extend(compat.read_array(posed.pose.bones, "matrix", 16, "f"))
            for keys in self.shaped:
                blocks = (keys.evaluated_get(depsgraph) if self.channels else keys).key_blocks
                values.extend(compat.read_array(blocks, "value", 1, "f"))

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
            data = obj.animation_data
            curves = (
                compat.curves_of(data.action, compat.slot_of(data)) if data and data.action else []
            )
            if obj.constraints or any(map(clips.moves_the_object, curves)):
                said = translate(
                    "its motion as an object is left out: a model moves by bones and shape keys"
                )
                self.notes.append(Note(said, obj.name))


def _put_back(layer: bpy.types.ViewLayer, figures: Sequence[Figure]) -> None:
    """Playing another action makes Blender drop changes that have no key, at the next update."""
    if any(it.clips for it in figures):
        layer.update()
        for channel in chain.from_iterable(it.played for it in figures):
            channel.restore()
        layer.update()


def read_all(
    figures: Sequence[Figure], table: MeshTable, rigs: list[Rig], metres_per_unit: float
) -> None:
    """As each one's `read`, but the designer's scene is evaluated again only after the last."""
    if not figures:
        return
    layer = figures[0].context.view_layer
    with ExitStack() as undo:
        rendered.leave_edit_mode(layer, undo)
        rendered.leave_brush_mode(layer, undo)
        undo.callback(_put_back, layer, figures)
        for figure in figures:
            figure._read(table, rigs, metres_per_unit)
