"""Opening, renaming, ordering and removing the levels of the Level File's media folder."""

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import IntProperty, StringProperty

from ..core import native
from ..host import paths
from ..host.messages import finish, paragraph, printable
from ..live import live_check
from ..stored import level_file
from .base import ObjectModeOperator

DIALOG_WIDTH = 340


def _scenes_at(path: str) -> list[bpy.types.Scene]:
    level_file.catch_up()
    return [it for it in bpy.data.scenes if not it.library and level_file.is_at(it, path)]


class _LevelOperator(ObjectModeOperator):
    # Blender's Undo cannot take back what was done to the files.
    bl_options = {"INTERNAL"}

    level: StringProperty(name="Level", options={"HIDDEN", "SKIP_SAVE"})

    def path(self, context: bpy.types.Context) -> str:
        own = level_file.path_of(context.scene)
        if own is None:
            raise RuntimeError(
                translate("choose a Level File, to see the levels of its media folder")
            )
        for level in native.list_levels(own).levels:
            if level.id == self.level:
                return paths.for_blender(level.path)
        raise RuntimeError(translate('there is no level "{id}"').format(id=self.level))


class OpenLevel(_LevelOperator):
    """Go to this level's scene, or import the level into a new one"""

    bl_idname = "sion_tower.open_level"
    bl_label = "Open Level"
    bl_options = {"INTERNAL", "UNDO"}

    def run(self, context: bpy.types.Context) -> None:
        path, before = self.path(context), context.scene
        level_file.catch_up()
        scene = level_file.scene_of(path, before)
        context.window.scene = scene or bpy.data.scenes.new(self.level)
        if scene is None:
            try:
                bpy.ops.import_scene.sion_tower(filepath=path)
            except RuntimeError:
                made, context.window.scene = context.window.scene, before
                bpy.data.scenes.remove(made)
                raise
        live_check.request()


class RenameLevel(_LevelOperator):
    """Give this level and all its own files a new id"""

    bl_idname = "sion_tower.rename_level"
    bl_label = "Rename Level"

    new_id: StringProperty(name="New Id", options={"SKIP_SAVE"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        self.new_id = self.level
        return set(context.window_manager.invoke_props_dialog(self, width=DIALOG_WIDTH))

    def execute(self, context: bpy.types.Context) -> set[str]:
        return {"CANCELLED"} if self.new_id == self.level else super().execute(context)

    def run(self, context: bpy.types.Context) -> None:
        path = self.path(context)
        scenes = _scenes_at(path)
        renamed = native.rename_level(path, self.new_id)
        level_file.follow(dict.fromkeys(scenes, renamed))
        live_check.request()
        done = translate("Renamed {old} to {new}").format(old=self.level, new=self.new_id)
        finish(self, done, list(renamed.notes))


class MoveLevel(_LevelOperator):
    """Change this level's place in the game's menu"""

    bl_idname = "sion_tower.move_level"
    bl_label = "Move Level"

    place: IntProperty(name="Place", min=1, default=1, options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        native.move_level(self.path(context), self.place)
        live_check.request()


class RemoveLevel(_LevelOperator):
    """Remove this level and all its own files from the media folder"""

    bl_idname = "sion_tower.remove_level"
    bl_label = "Remove Level"

    file_count: IntProperty(options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        try:
            self.file_count = len(native.remove_level(self.path(context), _spared(), True).files)
        except RuntimeError as error:
            return self.fail(error)
        return set(context.window_manager.invoke_props_dialog(self, width=DIALOG_WIDTH))

    def draw(self, context: bpy.types.Context) -> None:
        question = translate(
            'Remove "{id}" and its files ({count})? Undo File Change brings them back.'
        )
        text = printable(question.format(id=self.level, count=self.file_count))
        paragraph(self.layout, DIALOG_WIDTH, text, "ERROR")

    def run(self, context: bpy.types.Context) -> None:
        path = self.path(context)
        removed = native.remove_level(path, _spared(), False)
        live_check.request()
        done = translate("Removed {id}. Files: {count}")
        finish(self, done.format(id=self.level, count=len(removed.files)), list(removed.notes))


def _spared() -> list[str]:
    return list(bpy.utils.blend_paths(absolute=True, packed=True))


CLASSES = (OpenLevel, RenameLevel, MoveLevel, RemoveLevel)
