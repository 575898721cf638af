"""Undo File Change: takes back the last change of the files, from the trash."""

import bpy
from bpy.app.handlers import persistent
from bpy.app.translations import pgettext_iface as translate
from bpy.props import IntProperty, StringProperty

from ..core import native
from ..core.records import LastChange
from ..host.messages import finish, paragraph, printable
from ..live import live_check
from ..stored import level_file
from .base import Operator
from .export_base import ExportOperator

DIALOG_WIDTH = 380
MOST_FILES_SHOWN = 6


def _last_change(scene: bpy.types.Scene) -> tuple[str, LastChange]:
    """And a path in its folder. A model may have gone to another folder than the level's."""
    paths = filter(None, (ExportOperator.last_path, level_file.usable_path(scene)))
    found = [(it, change) for it in paths if (change := native.last_change(it)).title]
    if not found:
        raise RuntimeError(translate("there is no change of the files to undo"))
    return max(found, key=lambda it: it[1].time)


class UndoChange(Operator):
    """Put back the files that the last export or command removed or replaced"""

    bl_idname = "sion_tower.undo_change"
    bl_label = "Undo File Change"

    # What the dialog showed, in case another program changes the files before it is answered.
    path: StringProperty(options={"HIDDEN", "SKIP_SAVE"})
    number: IntProperty(options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        try:
            self.path, self._shown = _last_change(context.scene)
        except RuntimeError as error:
            return self.fail(error)
        self.number = self._shown.number
        return set(context.window_manager.invoke_props_dialog(self, width=DIALOG_WIDTH))

    def draw(self, context: bpy.types.Context) -> None:
        question = translate("Undo {change}?").format(change=self._shown.title)
        paragraph(self.layout, DIALOG_WIDTH, printable(question), "QUESTION")
        lines = [printable(it) for it in self._shown.files[:MOST_FILES_SHOWN]]
        if left := len(self._shown.files) - len(lines):
            lines.append(translate("and {count} more").format(count=left))
        column = self.layout.column(align=True)
        for line in lines:
            column.label(text=line, translate=False)

    def run(self, context: bpy.types.Context) -> None:
        title = native.undo_change(self.path or _last_change(context.scene)[0], self.number)
        level_file.catch_up()
        live_check.request()
        finish(self, translate("Undid {change}").format(change=title), [])


def _menu_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.separator()
    menu.layout.operator(UndoChange.bl_idname, icon="LOOP_BACK")


@persistent
def _forget_last_export(*unused: object) -> None:
    """The next .blend file may belong to another project."""
    ExportOperator.last_path = ""


CLASSES = (UndoChange,)
HANDLERS = (
    (bpy.types.TOPBAR_MT_edit, _menu_entry),
    (bpy.app.handlers.load_pre, _forget_last_export),
)
