"""Gives imported meshes their armatures, vertex groups, shape keys and actions."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import bpy
from mathutils import Matrix

from ..core import records
from ..host import actions
from . import build

_LINEAR = 1  # among a key frame's interpolations
_LONGEST_NAME = 63  # of a bone or a shape key, in bytes

Named = list[tuple[str, bpy.types.Action]]
Curve = tuple[str, int, str, records.Array]  # its path, index, group, and frames with values


class Armature(NamedTuple):
    """What all objects with one skeleton share."""

    record: records.ImportedArmature
    data: bpy.types.Armature
    bone_names: list[str]  # which may be cut short
    actions: Named


def _fitting(names: Iterable[str]) -> list[str]:
    """Short enough and all different. Blender's own way cuts letters in half, and is slow."""
    numbers: dict[str, int] = {}
    for name in names:
        whole = name.encode(errors="replace")
        fitted = first = whole[:_LONGEST_NAME].decode(errors="ignore")
        while fitted in numbers:
            numbers[first] += 1
            ending = f".{numbers[first]:03}"
            fitted = whole[: _LONGEST_NAME - len(ending)].decode(errors="ignore") + ending
        numbers[fitted] = 0
    return list(numbers)


def make_action(name: str, id_type: str, curves: Iterable[Curve]) -> bpy.types.Action:
    made, new_curve = actions.new_action(name, id_type)
    interpolation = array("i", [_LINEAR])
    for path, index, group, keys in curves:
        curve = new_curve(path, index, group)
        curve.keyframe_points.add(len(keys) // 2)
        curve.keyframe_points.foreach_set("co", keys)
        curve.keyframe_points.foreach_set("interpolation", interpolation * (len(keys) // 2))
        curve.update()
    return made


def _curves(record: records.ImportedAction, owners: Sequence[tuple[str, str]]) -> Iterator[Curve]:
    """`owners` has the path of each bone or shape, and the group of its curves."""
    for it in record.curves:
        path, group = owners[it.owner]
        yield f"{path}.{it.property}", it.component, group, it.keys


def animate(owner: bpy.types.ID, named: Named, active: str | None) -> None:
    if not named:
        return
    data = owner.animation_data_create()
    # Blender lists tracks from the bottom up, and exporters take them in that order.
    for name, action in named:
        track = data.nla_tracks.new()
        track.name = name
        strip = track.strips.new(name, 0, action)
        actions.assign(strip, action)
        strip.extrapolation = "HOLD_FORWARD"  # as in Ogre, while a longer animation goes on
        if name == active:
            actions.assign(data, action)
    # Without an action above them, the tracks would show instead of the rest pose.
    data.use_nla = data.action is not None


def shown_animation(
    rig: records.ImportedRig, armature: records.ImportedArmature | None
) -> records.ImportedAction | None:
    """The one that is active after the import: an idle one, or else the first that moves."""
    every = [*(armature.actions if armature else ()), *rig.shape_actions]
    every.sort(key=lambda it: (not it.last_frame, "idle" not in it.name.lower()))
    return every[0] if every else None


def _add_shapes(obj: bpy.types.Object, rig: records.ImportedRig, active: str | None) -> None:
    basis, *names = _fitting(["Basis", *(it.name or "Pose" for it in rig.shapes)])
    obj.shape_key_add(name=basis, from_mix=False)
    owners = []
    for name, shape in zip(names, rig.shapes, strict=True):
        block = obj.shape_key_add(name=name, from_mix=False)
        block.data.foreach_set("co", shape.positions)
        block.slider_min, block.slider_max, block.value = shape.lowest, shape.highest, 0
        owners.append((f'key_blocks["{bpy.utils.escape_identifier(block.name)}"]', ""))
    named = [
        (it.name, make_action(f"{it.name} (shapes)", "KEY", _curves(it, owners)))
        for it in rig.shape_actions
    ]
    animate(obj.data.shape_keys, named, active)


def _new_armature(record: records.ImportedArmature) -> Armature:
    """It has its actions, but no bones yet."""
    names = _fitting(it.name or "Bone" for it in record.bones)
    owners = [(f'pose.bones["{bpy.utils.escape_identifier(it)}"]', it) for it in names]
    named = [
        (it.name, make_action(it.name, "OBJECT", _curves(it, owners))) for it in record.actions
    ]
    return Armature(record, bpy.data.armatures.new(record.name), names, named)


def _add_bones(armature: Armature) -> None:
    bones = [armature.data.edit_bones.new(it) for it in armature.bone_names]
    for bone, record in zip(bones, armature.record.bones, strict=True):
        bone.tail = (0, record.length, 0)
        bone.matrix = Matrix(record.rest)
        bone.parent = None if record.parent is None else bones[record.parent]
        bone.inherit_scale = "FULL" if record.inherits_scale else "NONE"


def make_armatures(
    context: bpy.types.Context, every: Sequence[records.ImportedArmature]
) -> list[Armature]:
    """Only edit mode can make bones. It is slow to enter, so all armatures enter it together."""
    if not every:
        return []
    made, objects = [_new_armature(it) for it in every], context.view_layer.objects
    selected, active = list(objects.selected), objects.active
    waiting = {bpy.data.objects.new(it.record.name, it.data): it for it in made}
    holders = list(waiting)
    for holder in holders:
        context.scene.collection.objects.link(holder)
    # In a viewport that does not show them, only the active one enters.
    while waiting:
        build.select(context, waiting)
        bpy.ops.object.mode_set(mode="EDIT")
        for holder in [it for it in waiting if it.mode == "EDIT" or it == objects.active]:
            _add_bones(waiting.pop(holder))
        bpy.ops.object.mode_set(mode="OBJECT")
    build.select(context, selected)
    objects.active = active
    bpy.data.batch_remove(holders)
    context.view_layer.update()
    return made


def _add_groups(obj: bpy.types.Object, rig: records.ImportedRig, names: list[str]) -> None:
    for name, record in zip(names, rig.groups, strict=True):
        add, start = obj.vertex_groups.new(name=name).add, 0
        vertices = record.vertices.tolist()
        for end, weight in zip(record.run_ends, record.weights, strict=True):
            add(vertices[start:end], weight, "ADD")
            start = end


def _put_under(
    obj: bpy.types.Object, data: bpy.types.Armature, collection: bpy.types.Collection
) -> bpy.types.Object:
    holder = bpy.data.objects.new(f"{obj.name} rig", data)
    collection.objects.link(holder)
    holder.parent, holder.matrix_parent_inverse = obj.parent, obj.matrix_parent_inverse
    holder.rotation_mode, holder.matrix_basis = obj.rotation_mode, obj.matrix_basis
    holder.show_in_front = True
    obj.parent = holder
    obj.matrix_parent_inverse = obj.matrix_basis = Matrix()
    obj.modifiers.new("Armature", "ARMATURE").object = holder
    return holder


def attach(
    rig: records.ImportedRig,
    armature: Armature | None,
    users: Sequence[bpy.types.Object],
    collection: bpy.types.Collection,
) -> list[bpy.types.Object]:
    """`users` are all the objects with the rig's mesh. If it has bones, each gets an armature,
    which takes its place and becomes its parent. Returns those."""
    shown = shown_animation(rig, armature.record if armature else None)
    active = shown.name if shown else None
    if rig.shapes:
        _add_shapes(users[0], rig, active)
    if not armature or not armature.bone_names:
        return []
    _add_groups(users[0], rig, armature.bone_names)
    holders = [_put_under(it, armature.data, collection) for it in users]
    for holder in holders:
        animate(holder, armature.actions, active)
    return holders
