"""File > Export > Sion Tower Scene."""

import sys
from collections.abc import Iterable
from pathlib import Path
from types import TracebackType

import bpy
from bpy.props import BoolProperty, StringProperty

from . import baked, compat, gather, icon, native, settings
from .messages import finish, note_lines, printable
from .settings import SCENE_SUFFIX

NOT_EXPORTED = "Sion Tower: nothing was exported"
MOST_REPORTED = 12


def _fail_headless_run() -> None:
    """Blender exits with 0 after a script's exception, so end the run if nobody catches ours."""
    earlier = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        earlier(kind, error, trace)
        if NOT_EXPORTED in str(error):
            sys.exit(1)

    if getattr(earlier, "__module__", None) != __name__:
        sys.excepthook = hook


def _problem_line(problem: native.Problem) -> str:
    place = (
        f"{problem.objects[0]}: "
        if problem.objects and problem.objects[0] not in problem.message
        else ""
    )
    return printable(f"{place}{problem.message}; {problem.help} [{problem.rule}]")


def _summary(result: native.Export) -> str:
    counts = {
        "written": len(result.written),
        "unchanged": result.unchanged,
        "reused from the game": len(result.reused),
        "removed": len(result.removed),
    }
    files = ", ".join(
        f"{count} {what}" for what, count in counts.items() if count or what == "written"
    )
    rebaked = ", with the navmesh baked again" if result.navmesh else ""
    return f"Exported {result.nodes} nodes{rebaked}. Files: {files}"


class ExportScene(bpy.types.Operator, settings.ExportProperties):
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

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        for field in settings.DIALOG_FIELDS:
            setattr(self, field, getattr(context.scene.sion_tower, field))
        blend = Path(bpy.data.filepath or "untitled")
        self.filepath = settings.level_path(context.scene) or str(
            blend.with_name(blend.stem + SCENE_SUFFIX)
        )
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, context: bpy.types.Context) -> bool:
        typed, self.filepath = self.filepath, settings.proper_path(self.filepath, self.dialect)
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
        if self.dialect == "SION_TOWER":
            layout.separator()
            for field in ("level_name", "level_description", "song", "use_icon"):
                layout.prop(self, field)
        layout.separator()
        layout.prop(self, "allow_errors")

    def _is_a_collections(self) -> bool:
        """A collection's exporter sets the collection alone, and keeps settings of its own."""
        return bool(self.collection) and not self.properties.is_property_set("scope")

    def _candidates(self, context: bpy.types.Context) -> Iterable[bpy.types.Object]:
        if self.scope == "SELECTION":
            return list(context.view_layer.objects.selected)
        if self.scope == "SCENE" and not self._is_a_collections():
            return list(context.scene.objects)
        collection = (
            bpy.data.collections.get(self.collection) if self.collection else context.collection
        )
        if collection is None:
            raise RuntimeError(f'there is no collection "{self.collection}"')
        return list(collection.all_objects)

    def _export(self, context: bpy.types.Context, path: str) -> native.Export:
        manager, is_ogre = context.window_manager, self.dialect == "OGRE"
        options = settings.options(self, path)._replace(
            is_ogre_dialect=is_ogre, allows_errors=self.allow_errors
        )
        manager.progress_begin(0, 2)
        try:
            model, notes = gather.gather(
                context, self._candidates(context), is_ogre, progress=manager.progress_update
            )
            if self.use_icon and not is_ogre:
                options = options._replace(icon=icon.render(context.scene))
            manager.progress_update(1.5)
            recipe = None if is_ogre else baked.recipe_of(context.scene)
            result = native.export(model, options._replace(bake=recipe))
            if recipe and result.navmesh and result.is_written:
                baked.update(context.scene, result.navmesh, recipe)
        finally:
            manager.progress_end()
        return result._replace(notes=notes + result.notes)

    def _remember(self, scene: bpy.types.Scene, path: str) -> None:
        for field in settings.DIALOG_FIELDS:
            setattr(scene.sion_tower, field, getattr(self, field))
        if settings.has_classic_lighting(self.lighting):  # once saved, the file is no longer old
            scene.sion_tower.lighting = "CLASSIC"
        if self.dialect == "SION_TOWER":
            settings.remember_path(scene, path)

    def _refuse(self, reasons: list[str]) -> set[str]:
        if bpy.app.background:
            _fail_headless_run()
        more = [f"and {len(reasons) - MOST_REPORTED} more"] if len(reasons) > MOST_REPORTED else []
        self.report({"ERROR"}, "\n".join([NOT_EXPORTED, *reasons[:MOST_REPORTED], *more]))
        return {"CANCELLED"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        for field in settings.LEVEL_FIELDS:
            if not self.properties.is_property_set(field):
                setattr(self, field, getattr(context.scene.sion_tower, field))
        path = bpy.path.abspath(
            settings.proper_path(self.filepath, self.dialect)
        ) or settings.level_path(context.scene)
        if not path:
            return self._refuse([f"name the level's file: levels/<id>{SCENE_SUFFIX}"])
        try:
            result = self._export(context, path)
        except RuntimeError as error:
            return self._refuse([printable(str(error))])
        if not self._is_a_collections():
            self._remember(context.scene, path)
        warnings = note_lines(result.notes)
        if result.is_written:
            return finish(
                self, _summary(result), warnings + list(map(_problem_line, result.problems))
            )
        errors = [_problem_line(it) for it in result.problems if it.is_error]
        # An object that was left out may be the cause.
        return self._refuse(errors + warnings)


def _menu_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.operator(ExportScene.bl_idname, text="Sion Tower Scene (.xml)")


CLASSES: tuple[type, ...] = (ExportScene,)

if compat.HAS_COLLECTION_EXPORTERS:

    class CollectionExporter(bpy.types.FileHandler):
        bl_idname = "SIONTOWER_FH_scene"
        bl_label = "Sion Tower Scene"
        bl_export_operator = ExportScene.bl_idname
        bl_file_extensions = ".xml;.scene"

    CLASSES += (CollectionExporter,)


def register() -> None:
    bpy.types.TOPBAR_MT_file_export.append(_menu_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_menu_entry)
