"""Reads the selected objects as the parts of one model."""

from collections import defaultdict
from collections.abc import Iterable

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core.records import Note, Snapshot
from ..animation import skins
from ..animation.dependencies import closure
from ..animation.rigs import RigReader, read_rigs
from ..meshes.table import MeshTable
from . import libraries, walk

_DRAWN = ("MESH", "CURVE", "FONT", "SURFACE", "META")


def _armature_of(obj: bpy.types.Object) -> bpy.types.Object | None:
    return obj if obj.type == "ARMATURE" else skins.deformer_of(obj) or skins.carrier_of(obj)[0]


def _with_descendants(parents: Iterable[bpy.types.Object]) -> set[bpy.types.Object]:
    """Blender's own `children_recursive` goes through the whole file for each, and recurses."""
    children = defaultdict(list)
    for obj in bpy.data.objects:
        children[obj.parent].append(obj)
    return closure(parents, children.__getitem__)


def _selected_model(context: bpy.types.Context) -> RigReader:
    """An armature or an empty stands for all that hangs from it and renders."""
    layer = context.view_layer
    selected = set(layer.objects.selected) or set(filter(None, [layer.objects.active]))
    below = _with_descendants(it for it in selected if it.type not in _DRAWN)
    carried = {it for it in layer.objects if it in below or _armature_of(it) in selected}
    parts = [
        it
        for it in selected | {it for it in carried if not it.hide_render}
        if it.type in _DRAWN or it.instance_collection
    ]
    if not parts:
        raise RuntimeError(translate("select the model: its meshes, or its armature"))
    armatures = {it for it in map(_armature_of, parts) if it}
    if len(armatures) > 1:
        names = ", ".join(sorted(f'"{it.name}"' for it in armatures))
        said = translate("a model has one armature, but the selection has {names}")
        raise RuntimeError(said.format(names=names))
    parts.sort(key=lambda it: (not armatures and it != layer.objects.active, it.name_full))
    return RigReader(parts, armatures.pop() if armatures else None, is_model=True)


def gather(
    context: bpy.types.Context, table: MeshTable, replaces_files: bool
) -> tuple[Snapshot, list[Note]]:
    """Each part is placed in the model's own space. Meshes and materials are left in the table."""
    reader, metres = _selected_model(context), walk.metres_per_unit(context.scene)
    notes = libraries.require(set(reader.objects), replaces_files) if bpy.data.libraries else []
    rigs = read_rigs(context, [reader], table, metres)
    return Snapshot(objects=reader.parts, metres_per_unit=metres, rigs=rigs), notes + reader.notes
