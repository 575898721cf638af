"""The export button and the choice of page; the level's file, menu entry and bakes."""

from contextlib import suppress

import bpy
import bpy.utils.previews
from bpy.app.translations import pgettext_iface as translate

from ..core import native, versions
from ..host import paths
from ..live import live_check
from ..stored import level_file, settings
from .sidebar import PAGES, SidebarPanel, paragraph
from .spanish import OWN_WORDS

_previews: list[bpy.utils.previews.ImagePreviewCollection] = []


def _icon_of(scene: bpy.types.Scene) -> int:
    """The one that the game shows now, or 0."""
    with suppress(RuntimeError):
        path = native.icon_path(level_file.path_of(scene))
        found, previews = versions.of_files([path]), _previews[0]
        if not found:
            return 0
        key = repr(found)
        if key not in previews:
            previews.clear()
            previews.load(key, paths.for_blender(path), "IMAGE", force_reload=True)
        return int(previews[key].icon_id)
    return 0


def _labelled(layout: bpy.types.UILayout, level: bpy.types.PropertyGroup, field: str) -> None:
    row = layout.split(factor=0.42, align=True)
    row.label(text=level.bl_rna.properties[field].name)
    row.prop(level, field, text="")


class ToolsPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_tools"
    bl_label = "Level Tools"

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        if not settings.is_level(context.scene):
            column = layout.column(align=True)
            column.operator("sion_tower.new_level", icon="FILE_NEW")
            column.operator("import_scene.sion_tower", text="Import Level", icon="IMPORT")
        row = layout.row(align=True)
        row.operator("export_scene.sion_tower", icon="EXPORT").skips_dialog = True
        row.operator("export_scene.sion_tower", text="", icon="PREFERENCES")
        row = layout.row(align=True)
        for page, label, *_ in PAGES:
            row.prop_enum(
                context.window_manager, "sion_tower_page", page, text=label, text_ctxt=OWN_WORDS
            )


class LevelPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_level"
    bl_label = "Level"
    pages = ("LEVEL",)

    def draw(self, context: bpy.types.Context) -> None:
        layout, level = self.layout, context.scene.sion_tower
        column = layout.column(align=True)
        for field in ("filepath", "level_name", "level_description", "song", "baked_light"):
            _labelled(column, level, field)
        if level.baked_light != "NONE" and level.is_live and live_check.state.is_light_stale:
            stale = translate("The light is out of date. An export bakes it.")
            paragraph(layout, context, stale, "LIGHT")
        row = layout.split(factor=0.42)
        if icon := _icon_of(context.scene):
            row.template_icon(icon_value=icon, scale=4)
        else:
            row.label(text="No icon yet")
        column = row.column(align=True)
        column.prop(level, "use_icon")
        column.prop(level, "is_live")
        column.prop(level, "shows_overlay")
        column.operator("sion_tower.bake_navmesh")


CLASSES = (ToolsPanel, LevelPanel)


def register() -> None:
    _previews.append(bpy.utils.previews.new())


def unregister() -> None:
    bpy.utils.previews.remove(_previews.pop())
