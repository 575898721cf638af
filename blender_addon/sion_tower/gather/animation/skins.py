"""Reads what bends a mesh: its armature and weights."""

from array import array
from collections.abc import Iterator
from itertools import islice

import bmesh
import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core.records import RigSkin
from ...host import compat

# After an Armature modifier, these leave every vertex where it put it.
_MOVE_NOTHING = (
    "TRIANGULATE",
    "EDGE_SPLIT",
    "WEIGHTED_NORMAL",
    "NORMAL_EDIT",
    "UV_PROJECT",
    "UV_WARP",
    "MASK",
    "COLLISION",
    "PARTICLE_SYSTEM",
    "DATA_TRANSFER",
)


def _skinning(obj: bpy.types.Object) -> list[bpy.types.Modifier]:
    found = [it for it in obj.modifiers if it.type == "ARMATURE" and it.show_render and it.object]
    return [it for it in found if it.use_vertex_groups or it.use_bone_envelopes]


def deformer_of(obj: bpy.types.Object) -> bpy.types.Object | None:
    """The armature that bends it."""
    if obj.type != "MESH":
        return None
    found = [it.object for it in _skinning(obj)] or [obj.parent_type == "ARMATURE" and obj.parent]
    return found[0] if found[0] and found[0].type == "ARMATURE" else None


def _with_groups(skin: RigSkin, evaluated: bpy.types.Object, bones: dict[str, int]) -> RigSkin:
    copy = bmesh.new()
    try:
        copy.from_mesh(evaluated.data)
        layer = copy.verts.layers.deform.active
        if layer is None:
            return skin
        # Lists that were kept for each vertex would set off Python's garbage collector.
        counts, groups, weights = array("I"), array("I"), array("f")
        for vertex in copy.verts:
            own = vertex[layer]
            counts.append(len(keys := own.keys()))
            groups.fromlist(keys)
            weights.fromlist(own.values())
        names = evaluated.vertex_groups.keys()
        return skin._replace(
            weight_counts=counts,
            groups=groups,
            weights=weights,
            group_bones=[bones.get(it) for it in names],
        )
    finally:
        copy.free()


def _with_envelopes(skin: RigSkin, evaluated: bpy.types.Object, bones: dict[str, int]) -> RigSkin:
    """Blender moves a vertex that is in no bone's group by the envelopes, if they are on."""
    modifier = next(iter(_skinning(evaluated)), None)
    if not modifier or not modifier.use_bone_envelopes:
        return skin
    to_armature = modifier.object.matrix_world.inverted_safe() @ evaluated.matrix_world
    deforming = [it for it in modifier.object.original.data.bones if it.name in bones]
    group_bones = list(skin.group_bones) if modifier.use_vertex_groups else []
    old = zip(skin.groups or (), skin.weights or (), strict=True)
    counts, groups, weights = array("I"), array("I"), array("f")
    for number, vertex in enumerate(evaluated.data.vertices):
        had = islice(old, int(skin.weight_counts[number]) if skin.weight_counts else 0)
        own = {
            int(group): weight
            for group, weight in had
            if group < len(group_bones) and group_bones[int(group)] is not None
        }
        if not own:
            point = to_armature @ vertex.co
            pulls = (it.evaluate_envelope(point) * it.envelope_weight for it in deforming)
            own = {group: it for group, it in enumerate(pulls, len(group_bones)) if it}
        counts.append(len(own))
        groups.extend(own)
        weights.extend(own.values())
    group_bones += [bones[it.name] for it in deforming]
    return skin._replace(
        weight_counts=counts, groups=groups, weights=weights, group_bones=group_bones
    )


def _with_segments(
    skin: RigSkin, evaluated: bpy.types.Object, armature: bpy.types.Object, bones: dict[str, int]
) -> RigSkin:
    """Shares each weight of a bendy bone between the two segments that the vertex lies at."""
    posed = {number: armature.pose.bones[name] for name, number in bones.items()}
    bendy = {number: it for number, it in posed.items() if it.bone.bbone_segments > 1}
    if not skin.weight_counts or bendy.keys().isdisjoint(skin.group_bones):
        return skin
    to_armature = armature.matrix_world.inverted_safe() @ evaluated.matrix_world
    old = zip(skin.groups or (), skin.weights or (), strict=True)
    by_group = dict(enumerate(skin.group_bones))
    counts, groups, weights = array("I"), array("I"), array("f")
    for vertex, count in zip(evaluated.data.vertices, skin.weight_counts, strict=True):
        before = len(groups)
        for group, weight in islice(old, count):
            if (bone := by_group.get(group)) is None:
                continue
            if bone in bendy:
                first, part = compat.bendy_segment(bendy[bone], to_armature @ vertex.co)
                groups.extend((bone + 1 + first, bone + 2 + first))
                weights.extend((weight * (1 - part), weight * part))
            else:
                groups.append(bone)
                weights.append(weight)
        counts.append(len(groups) - before)
    every_bone = range(max(groups, default=0) + 1)
    return skin._replace(
        weight_counts=counts, groups=groups, weights=weights, group_bones=list(every_bone)
    )


def with_weights(
    skin: RigSkin, evaluated: bpy.types.Object, armature: bpy.types.Object, bones: dict[str, int]
) -> RigSkin:
    """Both objects are evaluated at rest. `bones` has the numbers of those that deform."""
    preserves_volume = any(it.use_deform_preserve_volume for it in _skinning(evaluated))
    skin = _with_groups(skin._replace(preserves_volume=preserves_volume), evaluated, bones)
    return _with_segments(_with_envelopes(skin, evaluated, bones), evaluated, armature, bones)


def losses(obj: bpy.types.Object) -> Iterator[str]:
    """What Blender does to it that Ogre cannot."""
    skinning, shown = _skinning(obj), [it for it in obj.modifiers if it.show_render]
    if len(skinning) > 1:
        yield translate("Ogre follows only its first Armature modifier")
    if any(it.use_deform_preserve_volume for it in skinning):
        yield translate("Ogre has no Preserve Volume: turn it off to see how the joints will bend")
    if any(it.vertex_group for it in skinning):
        yield translate("Ogre bends all of it, whatever the Armature modifier's vertex group")
    after = shown[shown.index(skinning[0]) + 1 :] if skinning else []
    for modifier in after:
        if modifier.type not in (*_MOVE_NOTHING, "ARMATURE"):
            said = translate(
                'Ogre bends it after the modifier "{name}": move that above the Armature '
                "modifier to see the same"
            )
            yield said.format(name=modifier.name)
