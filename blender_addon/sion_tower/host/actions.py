"""How actions differ between Blenders. From 4.4, an action keeps its F-curves in slots."""

from collections.abc import Callable

import bpy

_HAS_SLOTS = bpy.app.version >= (4, 4)

CurveMaker = Callable[[str, int, str], bpy.types.FCurve]


def new_action(name: str, id_type: str) -> tuple[bpy.types.Action, CurveMaker]:
    """An action for an OBJECT or a KEY, and what gives it an F-curve by path, index and group."""
    action = bpy.data.actions.new(name)
    if _HAS_SLOTS:
        # Blender goes by a slot's name when an action is swapped for another.
        slot = action.slots.new(id_type, "Model")
        holder = action.layers.new("Layer").strips.new(type="KEYFRAME").channelbags.new(slot)
    else:
        action.id_root, holder = id_type, action

    def new_curve(path: str, index: int, group: str) -> bpy.types.FCurve:
        if not _HAS_SLOTS:
            return holder.fcurves.new(path, index=index, action_group=group)
        curve = holder.fcurves.new(path, index=index)
        if group:
            curve.group = holder.groups.get(group) or holder.groups.new(group)
        return curve

    return action, new_curve


def assign(user: bpy.types.AnimData | bpy.types.NlaStrip, action: bpy.types.Action) -> None:
    """Only what differs is set: replacing either crashes Blender 5 on a brand-new armature."""
    if user.action != action:
        user.action = action
    if _HAS_SLOTS and user.action_slot != action.slots[0]:
        user.action_slot = action.slots[0]
