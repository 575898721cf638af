"""File > Export > Sion Tower Model."""

import os
from pathlib import Path

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ..core import native, records
from ..exporting import ownership, pipeline
from ..gather.render import visibility
from ..host import paths
from ..stored import settings
from .export_base import ExportOperator

_TARGETS: dict[str, records.TargetName] = {"SION_TOWER": "model", "OGRE": "ogre_model"}
_DIALECTS = (
    ("SION_TOWER", "Sion Tower", "A model for the game, with a shadow that it can draw", 0),
    ("OGRE", "Ogre", "A model for today's Ogre, with the maps that its shader generator reads", 1),
)


class ExportModel(ExportOperator):
    """Export the selected model as an Ogre mesh, with its skeleton, animations and materials"""

    bl_idname = "export_mesh.sion_tower"
    bl_label = "Export Model"
    bl_options = {"PRESET"}

    filepath: StringProperty(name="File Path", subtype="FILE_PATH")
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*.mesh", options={"HIDDEN"})
    dialect: EnumProperty(name="Dialect", items=_DIALECTS)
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
        typed, ending = self.filepath, native.target(_TARGETS[self.dialect]).ending
        if os.path.basename(typed):
            self.filepath = bpy.path.ensure_ext(typed, ending, case_sensitive=True)
        return bool(typed != self.filepath)

    def begin(self, context: bpy.types.Context) -> pipeline.ExportSteps:
        if not os.path.basename(self.filepath):
            raise RuntimeError(translate("name the model's file: meshes/<name>.mesh"))
        self.check(context)
        path = paths.resolve(self.filepath)
        lighting = context.scene.sion_tower.lighting if self.lighting == "AUTO" else self.lighting
        options = records.Options(
            path,
            _TARGETS[self.dialect],
            settings.has_classic_lighting(lighting),
            self.allow_errors,
            blend=ownership.describe(context.scene, path),
            detail_levels=self.detail_levels,
        )
        return pipeline.steps(visibility.scope_of(context, "SELECTION", ""), options)

    def conclude(self, context: bpy.types.Context, result: records.Export) -> set[str]:
        summary = translate("Exported {name}. Files: {files}")
        return self.report_result(context, result, summary, name=os.path.basename(result.path))


def _menu_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.operator(ExportModel.bl_idname, text="Sion Tower Model (.mesh)")


CLASSES = (ExportModel,)
HANDLERS = ((bpy.types.TOPBAR_MT_file_export, _menu_entry),)
