"""File > Import > Sion Tower Scene or Model."""

import os

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import CollectionProperty, StringProperty
from bpy_extras.io_utils import ImportHelper

from ..host import compat
from ..host.messages import finish
from ..host.paths import resolve
from ..importing import build
from ..importing.files import import_file
from .base import ObjectModeOperator


class ImportScene(ObjectModeOperator, ImportHelper):
    """Open a level, or a model with its skeleton and animations"""

    bl_idname = "import_scene.sion_tower"
    bl_label = "Import"
    bl_options = {"UNDO"}

    filter_glob: StringProperty(default="*_scene.xml;*.scene;*.mesh;*.mesh.xml", options={"HIDDEN"})
    directory: StringProperty(subtype="DIR_PATH", options={"HIDDEN", "SKIP_SAVE"})
    files: CollectionProperty(
        type=bpy.types.OperatorFileListElement, options={"HIDDEN", "SKIP_SAVE"}
    )

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        """Files that are dropped need no file browser."""
        if self.files:
            return self.execute(context)
        return set(ImportHelper.invoke(self, context, event))

    def _paths(self) -> list[str]:
        chosen = [os.path.join(self.directory, it.name) for it in self.files if it.name]
        found = [resolve(it) for it in chosen or [self.filepath]]
        # A skeleton that is dropped with its mesh comes in with that mesh.
        skeletons = (".skeleton", ".skeleton.xml")
        return [it for it in found if not it.lower().endswith(skeletons)] or found

    def run(self, context: bpy.types.Context) -> None:
        paths, done, failures = self._paths(), [], []
        for path in paths:
            try:
                done.append(import_file(context, path))
            except RuntimeError as error:
                failures.append(str(error))
        if not done:
            raise RuntimeError("; ".join(failures))
        if made := [obj for it in done for obj in it.to_select]:
            context.view_layer.update()
            shown = set(context.view_layer.objects)
            build.select(context, [it for it in made if it in shown])
        several = translate("Imported {count} files").format(count=len(done))
        warnings = [*failures, *(line for it in done for line in it.warnings)]
        finish(self, several if len(paths) > 1 else done[0].summary, warnings)


def _menu_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.operator(ImportScene.bl_idname, text="Sion Tower Scene or Model (.xml, .mesh)")


CLASSES: tuple[type, ...] = (ImportScene,)

if compat.HAS_DROPPED_FILES:

    class Dropped(bpy.types.FileHandler):
        bl_idname = "IO_FH_sion_tower"
        bl_label = "Sion Tower"
        bl_import_operator = ImportScene.bl_idname
        bl_file_extensions = ".mesh;.xml;.scene"

        @classmethod
        def poll_drop(cls, context: bpy.types.Context) -> bool:
            return context.area is not None and context.area.type in ("VIEW_3D", "OUTLINER")

    CLASSES += (Dropped,)

HANDLERS = ((bpy.types.TOPBAR_MT_file_import, _menu_entry),)
