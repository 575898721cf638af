"""Gives imported meshes their armatures, vertex groups, shape keys and actions."""

from array import array
from collections.abc import Iterable, Iterator, Sequence

import bpy
from mathutils import Matrix

from ..core import records
from ..host import actions
from . import build

_LINEAR, _BEZIER = 1, 2  # among a key frame's interpolations
_LONGEST_NAME = 63  # of a bone or a shape key, in bytes

Named = list[tuple[str, bpy.types.Action]]
Curve = tuple[str, int, str, records.Array]  # its path, index, group, and frames with values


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


def make_action(
    name: str, id_type: str, curves: Iterable[Curve], is_smooth: bool = False
) -> bpy.types.Action:
    made, new_curve = actions.new_action(name, id_type)
    interpolation = array("i", [_BEZIER if is_smooth else _LINEAR])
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
        strip.extrapolation = "NOTHING"
        if name == active:
            actions.assign(data, action)
    # Without an action above them, the tracks would show instead of the rest pose.
    data.use_nla = data.action is not None


def shown_animation(rig: records.ImportedRig) -> records.ImportedAction | None:
    """The one that is active after the import: an idle one, or else the first that moves."""
    every = [*rig.bone_actions, *rig.shape_actions]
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


def _armature(
    context: bpy.types.Context, rig: records.ImportedRig
) -> tuple[bpy.types.Armature, list[str]]:
    """With its bones' names, which may be cut short. Only edit mode can make bones."""
    data, objects = bpy.data.armatures.new(rig.name), context.view_layer.objects
    selected, active = list(objects.selected), objects.active
    holder = bpy.data.objects.new(rig.name, data)
    context.scene.collection.objects.link(holder)
    build.select(context, [holder])
    bpy.ops.object.mode_set(mode="EDIT")
    names = _fitting(it.name or "Bone" for it in rig.bones)
    bones = [data.edit_bones.new(it) for it in names]
    for bone, record in zip(bones, rig.bones, strict=True):
        bone.tail = (0, record.length, 0)
        bone.matrix = Matrix(record.rest)
        bone.parent = None if record.parent is None else bones[record.parent]
        bone.inherit_scale = "FULL" if record.inherits_scale else "NONE"
    bpy.ops.object.mode_set(mode="OBJECT")
    build.select(context, selected)
    objects.active = active
    bpy.data.objects.remove(holder)
    context.view_layer.update()
    return data, names


def _add_groups(obj: bpy.types.Object, rig: records.ImportedRig, names: list[str]) -> None:
    for name, record in zip(names, rig.groups, strict=True):
        add, start = obj.vertex_groups.new(name=name).add, 0
        vertices = record.vertices.tolist()
        for end, weight in zip(record.run_ends, record.weights, strict=True):
            add(vertices[start:end], weight, "ADD")
            start = end


def _put_under(obj: bpy.types.Object, data: bpy.types.Armature) -> bpy.types.Object:
    holder = bpy.data.objects.new(f"{obj.name} rig", data)
    for collection in obj.users_collection:
        collection.objects.link(holder)
    holder.parent, holder.matrix_parent_inverse = obj.parent, obj.matrix_parent_inverse
    holder.rotation_mode, holder.matrix_basis = obj.rotation_mode, obj.matrix_basis
    holder.show_in_front = True
    obj.parent = holder
    obj.matrix_parent_inverse = obj.matrix_basis = Matrix()
    obj.modifiers.new("Armature", "ARMATURE").object = holder
    return holder


def attach(
    context: bpy.types.Context, rig: records.ImportedRig, users: Sequence[bpy.types.Object]
) -> list[bpy.types.Object]:
    """`users` are all the objects with the rig's mesh. If it has bones, each gets an armature,
    which takes its place and becomes its parent. Returns those."""
    shown = shown_animation(rig)
    active = shown.name if shown else None
    if rig.shapes:
        _add_shapes(users[0], rig, active)
    if not rig.bones:
        return []
    data, names = _armature(context, rig)
    _add_groups(users[0], rig, names)
    owners = [(f'pose.bones["{bpy.utils.escape_identifier(it)}"]', it) for it in names]
    named = [
        (it.name, make_action(it.name, "OBJECT", _curves(it, owners))) for it in rig.bone_actions
    ]
    holders = [_put_under(it, data) for it in users]
    for holder in holders:
        animate(holder, named, active)
    return holders
