"""Reads the selected objects as the parts of one model."""

from collections import defaultdict
from collections.abc import Iterable

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core.records import Note, Snapshot
from ..animation import modifiers, skins
from ..animation.dependencies import closure, lineage, with_members
from ..animation.finder import Finder
from ..animation.rigs import RigReader, read_rigs
from ..meshes.table import MeshTable
from ..render import visibility
from . import libraries, walk

_DRAWN = ("MESH", "CURVE", "FONT", "SURFACE", "META")


def _is_part(obj: bpy.types.Object) -> bool:
    return bool(obj.type in _DRAWN or obj.instance_collection)


def _with_descendants(parents: Iterable[bpy.types.Object]) -> set[bpy.types.Object]:
    """Blender's own `children_recursive` goes through the whole file for each, and recurses."""
    children = defaultdict(list)
    for obj in bpy.data.objects:
        children[obj.parent].append(obj)
    return closure(parents, children.__getitem__)


def _origin_of(
    parts: list[bpy.types.Object], selected: set[bpy.types.Object], active: bpy.types.Object | None
) -> bpy.types.Object:
    above = closure(parts, lambda it: filter(None, [it.parent, skins.deformer_of(it)]))
    if active and active in above and active.type == "EMPTY":
        return active
    armatures = [it for it in above if it.type == "ARMATURE"]
    if active in parts and not armatures:
        return active
    candidates = armatures or [it for it in above & selected if it.type == "EMPTY"] or parts
    return min(candidates, key=lambda it: (len(list(lineage(it))), it != active, it.name_full))


def _selected_model(context: bpy.types.Context) -> RigReader:
    """An armature or an empty stands for all that hangs from it or is bent by it, and renders."""
    layer = context.view_layer
    selected = set(layer.objects.selected) or set(filter(None, [layer.objects.active]))
    below = _with_descendants(it for it in selected if it.type not in _DRAWN)
    carried = {it for it in layer.objects if it in below or skins.deformer_of(it) in below}
    enabled = {it for it in carried if _is_part(it) and not it.hide_render}
    # A whole model may be kept in a collection that does not render, to leave it out of a level.
    rendered = visibility.choose(layer, enabled)[0] or enabled
    parts = list(rendered.union(filter(_is_part, selected)))
    if not parts:
        raise RuntimeError(translate("select the model: its meshes, or its armature"))
    parts.sort(key=lambda it: it.name_full)
    return RigReader(parts, _origin_of(parts, selected, layer.objects.active), is_model=True)


def gather(
    context: bpy.types.Context, table: MeshTable, replaces_files: bool
) -> tuple[Snapshot, list[Note]]:
    """Each part is placed in the model's own space. Meshes and materials are left in the table."""
    reader, metres = _selected_model(context), walk.metres_per_unit(context.scene)
    notes = libraries.require(set(reader.objects), replaces_files) if bpy.data.libraries else []
    rigs = read_rigs(context, [reader], table, metres)
    notes += modifiers.notes(context, with_members(reader.objects), metres)
    notes += Finder().notes(reader.origin.name)
    return Snapshot(objects=reader.parts, metres_per_unit=metres, rigs=rigs), notes + reader.notes
