"""The list of levels."""

import os
from collections.abc import Sequence
from functools import lru_cache

import bpy
from bpy.app.translations import pgettext_iface as translate

from ..core import native, versions
from ..core.records import ListedLevel
from ..host.messages import printable
from ..stored import level_file
from .sidebar import SidebarPanel, paragraph, short_list


@lru_cache(maxsize=1)
def _levels(path: str, files: versions.Versions) -> Sequence[ListedLevel]:
    return native.list_levels(path).levels


def _draw_row(layout: bpy.types.UILayout, level: ListedLevel, last: int, is_open: bool) -> None:
    row = layout.row(align=True)

    def button(action: str, is_enabled: bool, **looks: object) -> bpy.types.OperatorProperties:
        cell = row.row(align=True)
        cell.enabled = is_enabled
        made = cell.operator(f"sion_tower.{action}_level", translate=False, **looks)
        made.level = level.id
        return made

    text = printable(f"{level.place}. {level.id}" if level.place else level.id)
    button("open", level.has_scene, text=text, depress=is_open)
    if level.is_backdrop and not level.place:
        return
    if level.place:
        button("move", level.place > 1, text="", icon="TRIA_UP").place = level.place - 1
        button("move", level.place < last, text="", icon="TRIA_DOWN").place = level.place + 1
    else:
        button("move", True, text="", icon="ADD").place = last + 1
    button("rename", level.has_scene, text="", icon="GREASEPENCIL")
    button("remove", True, text="", icon="TRASH")


class LevelsPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_levels"
    bl_label = "Levels"
    bl_options = {"DEFAULT_CLOSED"}
    pages = ("LEVEL",)

    def draw(self, context: bpy.types.Context) -> None:
        try:
            path = level_file.path_of(context.scene)
            levels = _levels(path, versions.of_levels(path)) if path else ()
        except RuntimeError as error:
            paragraph(self.layout, context, printable(str(error)), "ERROR")
            return
        if path is None:
            hint = translate("Choose a Level File, to see the levels of its media folder.")
            paragraph(self.layout, context, hint, "INFO")
        column, last = self.layout.column(align=True), max((it.place for it in levels), default=0)
        levels = sorted(levels, key=lambda it: it.is_backdrop and not it.place)
        for level in short_list(column, "levels", levels, 6):
            is_open = os.path.basename(level.path) == os.path.basename(path or "")
            _draw_row(column, level, last, is_open)
        self.layout.operator("sion_tower.new_level", icon="FILE_NEW")
        self.layout.operator("sion_tower.undo_change", icon="LOOP_BACK")


CLASSES = (LevelsPanel,)
