"""File > Export > Sion Tower Scene."""

from pathlib import Path

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import BoolProperty, StringProperty

from ..core import native, records
from ..exporting import ownership, pipeline
from ..gather.render import visibility
from ..host import compat, paths
from ..host.messages import finish, paragraph, printable
from ..live import live_check
from ..palette import stand_ins
from ..stored import level_file, settings
from ..stored.level_file import SCENE_SUFFIX
from .base import Operator
from .export_base import ExportOperator, problem_lines

QUESTION_WIDTH = 380


class ExportScene(ExportOperator, settings.ExportProperties):
    """Check this scene against the game's rules, and export it as a level"""

    bl_idname = "export_scene.sion_tower"
    bl_label = "Export Level"
    bl_options = {"PRESET"}

    filepath: StringProperty(name="File Path", subtype="FILE_PATH")
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*_scene.xml;*.scene", options={"HIDDEN"})
    allow_errors: BoolProperty(
        name="Allow Errors",
        description="Write the level even if the game cannot play it",
        options={"SKIP_SAVE"},
    )
    # Hidden, so that no preset keeps it.
    overwrite: BoolProperty(
        name="Overwrite",
        description="Replace a level that this .blend file did not write, or that was edited since",
        options={"SKIP_SAVE", "HIDDEN"},
    )
    skips_dialog: BoolProperty(options={"SKIP_SAVE", "HIDDEN"})

    def _target(self) -> records.Target:
        return native.target(settings.SCENE_TARGETS[self.dialect])

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        for field in settings.DIALOG_FIELDS:
            setattr(self, field, getattr(context.scene.sion_tower, field))
        blend = Path(bpy.data.filepath or "untitled")
        path = level_file.usable_path(context.scene)
        self.filepath = path or str(blend.with_name(blend.stem + SCENE_SUFFIX))
        self.check(context)
        # Whatever happens to be selected must not replace the level unasked.
        is_the_level = self._target().is_level and self.scope != "SELECTION"
        if self.skips_dialog and path and is_the_level:
            return self.execute(context)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, context: bpy.types.Context) -> bool:
        typed = self.filepath
        self.filepath = level_file.own_name(typed, self._target().ending)
        return bool(typed != self.filepath)

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        layout.use_property_split, layout.use_property_decorate = True, False
        layout.prop(self, "dialect")
        if context.space_data.type == "FILE_BROWSER":  # a collection's exporter has its own
            layout.prop(self, "scope")
            if self.scope == "COLLECTION":
                layout.prop_search(self, "collection", bpy.data, "collections")
        layout.prop(self, "lighting")
        layout.prop(self, "baked_light")
        layout.prop(self, "detail_levels")
        if self._target().is_level:
            layout.separator()
            for field in ("level_name", "level_description", "song", "use_icon"):
                layout.prop(self, field)
        layout.separator()
        layout.prop(self, "allow_errors")

    def _is_a_collections(self) -> bool:
        """A collection's exporter sets the collection alone, and keeps settings of its own."""
        return bool(self.collection) and not self.properties.is_property_set("scope")

    def _scope(self, context: bpy.types.Context) -> visibility.Scope:
        scope = "COLLECTION" if self._is_a_collections() else self.scope
        return visibility.scope_of(context, scope, self.collection)

    def _path(self, scene: bpy.types.Scene) -> str:
        if self.filepath:
            return paths.resolve(level_file.proper_path(self.filepath, self._target().ending))
        path = level_file.path_of(scene)
        if path is None:
            raise RuntimeError(translate("name the level's file: levels/<id>_scene.xml"))
        return level_file.own_name(path, self._target().ending)

    def _remember(self, context: bpy.types.Context, path: str) -> None:
        level = context.scene.sion_tower
        for field in settings.DIALOG_FIELDS:
            # Setting some of them, even to what they are, has Blender evaluate every object.
            if getattr(level, field) != getattr(self, field):
                setattr(level, field, getattr(self, field))
        if self.scope == "COLLECTION" and not self.collection:
            level.collection = (
                "" if context.collection.is_embedded_data else context.collection.name
            )
        if self._target().is_level:
            level_file.remember(context.scene, path)

    def _object(self, objection: str, errors: list[str]) -> set[str]:
        if bpy.app.background or not self.options.is_invoke or (errors and not self.allow_errors):
            advice = translate(
                "choose another name, import that level, or replace it with overwrite=True"
            )
            return self.refuse([printable(f"{objection}: {advice}"), *errors])
        fields = ("filepath", "allow_errors", *settings.DIALOG_FIELDS)
        ReplaceLevel.export_options = {it: getattr(self, it) for it in fields}
        bpy.ops.sion_tower.replace_level("INVOKE_DEFAULT", objection=printable(objection))
        return {"CANCELLED"}

    def conclude(self, context: bpy.types.Context, result: records.Export) -> set[str]:
        if result.objection:
            return self._object(result.objection, problem_lines(result, errors_only=True))
        if not self._is_a_collections():
            self._remember(context, self._written_to)
        summary = (
            translate("Exported {nodes} nodes, with the navmesh baked again. Files: {files}")
            if result.navmesh
            else translate("Exported {nodes} nodes. Files: {files}")
        )
        if result.is_written:
            live_check.request()
        return self.report_result(context, result, summary, nodes=result.nodes)

    def begin(self, context: bpy.types.Context) -> pipeline.ExportSteps:
        for field in settings.LEVEL_FIELDS:
            if not self.properties.is_property_set(field):
                setattr(self, field, getattr(context.scene.sion_tower, field))
        self._written_to = self._path(context.scene)
        if self._target().is_level:
            stand_ins.give_way(context.scene, self._written_to)
        options = settings.options(self, self._written_to)._replace(
            target=settings.SCENE_TARGETS[self.dialect],
            allows_errors=self.allow_errors,
            overwrites=self.overwrite,
            blend=ownership.describe(context.scene, self._written_to),
        )
        return pipeline.steps(self._scope(context), options, self.baked_light, self.use_icon)


class ReplaceLevel(Operator):
    """Export over a level that this .blend file did not write, or that was edited since"""

    bl_idname = "sion_tower.replace_level"
    bl_label = "Replace the Level?"
    bl_options = {"INTERNAL"}

    objection: StringProperty(options={"HIDDEN"})
    export_options = dict[str, object]()

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        return set(context.window_manager.invoke_props_dialog(self, width=QUESTION_WIDTH))

    def draw(self, context: bpy.types.Context) -> None:
        paragraph(self.layout, QUESTION_WIDTH, f"{self.objection}.", "ERROR")
        advice = translate(
            "OK moves it to the trash. Press Esc to keep it, and choose another name."
        )
        paragraph(self.layout, QUESTION_WIDTH, advice)

    def run(self, context: bpy.types.Context) -> None:
        bpy.ops.export_scene.sion_tower(**self.export_options, overwrite=True)
        finish(self, translate("Replaced the level"), [])


def _menu_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.operator(ExportScene.bl_idname, text="Sion Tower Scene (.xml)")


CLASSES: tuple[type, ...] = (ExportScene, ReplaceLevel)

if compat.HAS_COLLECTION_EXPORTERS:

    class CollectionExporter(bpy.types.FileHandler):
        bl_idname = "SIONTOWER_FH_scene"
        bl_label = "Sion Tower Scene"
        bl_export_operator = ExportScene.bl_idname
        bl_file_extensions = ".xml;.scene"

    CLASSES += (CollectionExporter,)

HANDLERS = ((bpy.types.TOPBAR_MT_file_export, _menu_entry),)
