"""New Level."""

import math
import os

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import StringProperty

from ..core import native
from ..core.naming import parse_name
from ..host import paths
from ..host.messages import paragraph
from ..importing import build
from ..palette import placing
from ..stored import level_file, roles
from .add import add_object, add_relic
from .base import ObjectModeOperator

_ROOM = ((-8, -8), (8, 8))


def _furnish(context: bpy.types.Context) -> None:
    scene = context.scene
    add_object(context, roles.free_name("player"), None, (0, -3, 0))
    placing.build_all(context, native.lay_out_walls(_ROOM, True, False, ()).added)
    add_relic(context, (0, -5.5, 0))
    for x in (-4, 4):
        add_object(context, roles.free_name("enemy", "goblin", 5), None, (x, 6, 0))
    sun = add_object(context, "Sun", bpy.data.lights.new("Sun", "SUN"), (-10, -10, 8))
    sun.data.energy, sun.rotation_euler = 2.5, (0.6, -0.4, 0)
    scene.camera = add_object(context, "Camera", bpy.data.cameras.new("Camera"), (0, -30, 26))
    scene.camera.rotation_euler.x = math.radians(49)
    scene.world = scene.world or build.world((0.04, 0.045, 0.06))
    scene.view_settings.view_transform = "Standard"


def _waiting_path(scene: bpy.types.Scene) -> str | None:
    """A Level File that was set before there was a level to go with it."""
    is_started = any(parse_name(it.name).role != "prop" for it in scene.objects)
    return None if is_started else level_file.usable_path(scene)


class NewLevel(ObjectModeOperator):
    """Start a small level that already passes, in a scene of its own unless this one is empty"""

    bl_idname = "sion_tower.new_level"
    bl_label = "New Level"
    bl_options = {"UNDO"}

    filepath: StringProperty(
        name="Level File",
        description="The game's media/levels/<id>_scene.xml",
        subtype="FILE_PATH",
        options={"SKIP_SAVE"},
    )
    filter_glob: StringProperty(default="*_scene.xml", options={"HIDDEN"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if self.filepath or _waiting_path(context.scene):
            return self.execute(context)
        beside = level_file.usable_path(context.scene) or bpy.data.filepath
        self.filepath = os.path.join(os.path.dirname(beside), "untitled" + level_file.SCENE_SUFFIX)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def draw(self, context: bpy.types.Context) -> None:
        advice = translate(
            "Name the level's file in the game's media/levels folder, to build with its pieces."
        )
        paragraph(self.layout, 220, advice, "INFO")

    def _chosen_path(self) -> str:
        path = paths.resolve(level_file.proper_path(self.filepath))
        if self.filepath.endswith(("/", "\\")) or os.path.isdir(paths.resolve(self.filepath)):
            raise RuntimeError(translate("give the level's file a name, such as keep_scene.xml"))
        if os.path.exists(path):
            raise RuntimeError(
                translate("{path} exists already: import it, or choose another name").format(
                    path=path
                )
            )
        return path

    def run(self, context: bpy.types.Context) -> None:
        before = context.scene
        path = self._chosen_path() if self.filepath else _waiting_path(before)
        if path:
            native.vet_new_level(path)
        scene = build.scene_of_its_own(context, "Level")
        if path:
            level_file.remember(scene, path)
        if path and scene != before and level_file.is_at(before, path) and not self.filepath:
            before.sion_tower.filepath = ""
        _furnish(context)
        bpy.ops.sion_tower.bake_navmesh()
        for area in context.screen.areas if context.screen else ():
            # The file browser may be covering the view.
            for space in (it for it in area.spaces if it.type == "VIEW_3D"):
                view = space.region_3d
                view.view_location, view.view_distance = (0, 0, 0), 38 * build.units_per_metre()
                build.show_textures(space)
