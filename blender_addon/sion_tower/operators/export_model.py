"""File > Export > Sion Tower Model."""

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ..baking import materials
from ..core import native, records
from ..exporting import ownership
from ..gather.animation import skins
from ..gather.animation.figures import Figure
from ..gather.animation.influences import closure
from ..gather.materials.maps import MappedTable
from ..gather.meshes import tangents
from ..gather.meshes.table import MeshTable
from ..gather.scene import libraries, walk
from ..host.messages import finish, note_lines, reporting_failure
from ..stored import settings
from .export_scene import MOST_REPORTED, files_in_words, not_exported, problem_line

_DRAWN = ("MESH", "CURVE", "FONT", "SURFACE", "META")
_TARGETS = (
    ("SION_TOWER", "Sion Tower", "A model for the game, with a shadow that it can draw", 0),
    ("OGRE", "Ogre", "A model for today's Ogre, with the maps that its shader generator reads", 1),
)


def _armature_of(obj: bpy.types.Object) -> bpy.types.Object | None:
    return obj if obj.type == "ARMATURE" else skins.deformer_of(obj) or skins.carrier_of(obj)[0]


def _with_descendants(parents: Iterable[bpy.types.Object]) -> set[bpy.types.Object]:
    """Blender's own `children_recursive` goes through the whole file for each, and recurses."""
    children = defaultdict(list)
    for obj in bpy.data.objects:
        children[obj.parent].append(obj)
    return closure(parents, children.__getitem__)


def _selected_model(context: bpy.types.Context) -> Figure:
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
    return Figure(context, parts, armatures.pop() if armatures else None, is_model=True)


def _export(context: bpy.types.Context, options: records.Options) -> records.Export:
    figure, metres = _selected_model(context), walk.metres_per_unit(context.scene)
    notes = []
    if bpy.data.libraries:
        notes = libraries.require(set(figure.objects), os.path.exists(options.path or ""))
    rigs: list[records.Rig] = []
    with ExitStack() as cleanup:
        table = MappedTable(cleanup) if options.target == "ogre_model" else MeshTable(cleanup)
        figure.read(table, rigs, metres)
        for _, part in materials.bake(table, options, metres):
            context.window_manager.progress_update(part)
    snapshot = records.Snapshot(
        table.images,
        [it.material for it in table.surfaces],
        table.meshes,
        objects=figure.parts,
        metres_per_unit=metres,
        rigs=rigs,
    )
    result = native.export_model(tangents.add(snapshot), options)
    return result._replace(
        found=result.found._replace(notes=[*notes, *figure.notes, *result.found.notes])
    )


class ExportModel(bpy.types.Operator):
    """Export the selected model as an Ogre mesh, with its skeleton, animations and materials"""

    bl_idname = "export_mesh.sion_tower"
    bl_label = "Export Model"
    bl_options = {"PRESET"}

    filepath: StringProperty(name="File Path", subtype="FILE_PATH")
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*.mesh", options={"HIDDEN"})
    dialect: EnumProperty(name="Dialect", items=_TARGETS)
    lighting: EnumProperty(name="Lighting", items=settings.LIGHTINGS)
    detail_levels: settings.detail_levels()  # type: ignore[valid-type]
    allow_errors: BoolProperty(
        name="Allow Errors",
        description="Write the model even if the game cannot use it",
        options={"SKIP_SAVE"},
    )

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if not self.filepath:
            name = bpy.path.clean_name(context.object.name) if context.object else "untitled"
            self.filepath = str(Path(bpy.data.filepath or "untitled").with_name(f"{name}.mesh"))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, context: bpy.types.Context) -> bool:
        typed = self.filepath
        if os.path.basename(typed):
            self.filepath = bpy.path.ensure_ext(typed, ".mesh", case_sensitive=True)
        return bool(typed != self.filepath)

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        if not os.path.basename(self.filepath):
            raise RuntimeError(translate("name the model's file: meshes/<name>.mesh"))
        self.check(context)
        path = os.path.abspath(bpy.path.abspath(self.filepath))
        lighting = context.scene.sion_tower.lighting if self.lighting == "AUTO" else self.lighting
        options = records.Options(
            path,
            "ogre_model" if self.dialect == "OGRE" else "model",
            settings.has_classic_lighting(lighting),
            self.allow_errors,
            blend=ownership.describe(context.scene, path),
            detail_levels=self.detail_levels,
        )
        context.window_manager.progress_begin(0, 1)
        try:
            result = _export(context, options)
        finally:
            context.window_manager.progress_end()
        problems = sorted(result.found.problems, key=lambda it: not it.is_error)
        lines = [*map(problem_line, problems), *note_lines(result.found.notes)]
        if not result.is_written:
            self.report({"ERROR"}, "\n".join([not_exported(), *lines[:MOST_REPORTED]]))
            return {"CANCELLED"}
        summary = translate("Exported {name}. Files: {files}")
        return finish(
            self, summary.format(name=os.path.basename(path), files=files_in_words(result)), lines
        )


def _menu_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.operator(ExportModel.bl_idname, text="Sion Tower Model (.mesh)")


CLASSES = (ExportModel,)


def register() -> None:
    bpy.types.TOPBAR_MT_file_export.append(_menu_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_menu_entry)
