"""The top of the sidebar: how many problems there are, and one of them in full."""

import textwrap
from typing import NamedTuple

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import IntProperty

from ..core.records import Problem
from ..host.messages import note_lines, problem_text
from ..live import live_check
from ..stored import settings
from . import sidebar
from .sidebar import SidebarPanel, paragraph

MOST_IN_MENU, MOST_LETTERS = 40, 300


class _Entry(NamedTuple):
    icon: str
    text: str
    problem: Problem | None = None  # or else it is a note
    number: int = -1  # of the problem, in the check's result


def _entries(context: bpy.types.Context) -> list[_Entry]:
    """Errors, then warnings, then notes."""
    if live_check.state.result is None:
        return []
    found = live_check.state.result.found
    # Until it has a file, a level cannot have the game's assets around it.
    has_file = bool(context.scene.sion_tower.filepath)
    problems = [
        _Entry("CANCEL" if it.is_error else "ERROR", problem_text(it), it, number)
        for number, it in sorted(enumerate(found.problems), key=lambda it: not it[1].is_error)
        if has_file or it.rule != "game-asset-absent"
    ]
    notes = note_lines([*live_check.state.notes, *found.notes])
    return problems + [_Entry("INFO", textwrap.shorten(it, MOST_LETTERS)) for it in notes]


def _summary(entries: list[_Entry]) -> tuple[str, str]:
    errors, warnings = (sum(it.icon == icon for it in entries) for icon in ("CANCEL", "ERROR"))
    if errors:
        return translate("Errors: {count}").format(count=errors), "CANCEL"
    if warnings:
        return translate("Warnings: {count}").format(count=warnings), "ERROR"
    return translate("The level passes"), "CHECKMARK"


class OpenProblem(bpy.types.Operator):
    """Show this problem in full"""

    bl_idname = "sion_tower.open_problem"
    bl_label = "Open Problem"
    bl_options = {"INTERNAL"}

    place: IntProperty()

    def execute(self, context: bpy.types.Context) -> set[str]:
        sidebar.turn_to("problems", self.place)
        live_check.redraw()
        return {"FINISHED"}


class AllProblems(bpy.types.Menu):
    bl_idname = "SIONTOWER_MT_problems"
    bl_label = "Problems"

    def draw(self, context: bpy.types.Context) -> None:
        entries = _entries(context)
        for place, entry in enumerate(entries[:MOST_IN_MENU]):
            text = textwrap.shorten(entry.text, 110, placeholder="...")
            self.layout.operator(
                OpenProblem.bl_idname, text=text, icon=entry.icon, translate=False
            ).place = place
        if len(entries) > MOST_IN_MENU:
            self.layout.label(text=f"+{len(entries) - MOST_IN_MENU}")


def _draw_advice(
    box: bpy.types.UILayout, context: bpy.types.Context, problem: Problem, number: int
) -> None:
    faint = box.column()
    faint.active = False
    paragraph(faint, context, "; ".join(filter(None, (problem.effect, problem.help))))
    if problem.rule in ("height-unplayable", "floor-height"):
        box.operator("sion_tower.ground_level", icon="TRIA_DOWN_BAR")
    row = box.row(align=True)
    if problem.objects:
        more = f" +{len(problem.objects) - 1}" if len(problem.objects) > 1 else ""
        row.operator(
            "sion_tower.show_problem",
            text=problem.objects[0] + more,
            icon="VIEWZOOM",
            translate=False,
        ).index = number
    if problem.renames or problem.file_to_mend:
        fix = row.row(align=True)
        fix.alignment = "RIGHT"
        fix.operator("sion_tower.fix_problem").index = number


class ProblemsPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_problems"
    bl_label = "Problems"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return context.scene.sion_tower.is_live and settings.is_level(context.scene)

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        if live_check.state.result is None:
            paragraph(layout, context, live_check.state.failure or translate("Checking..."), "INFO")
            return
        entries, row = _entries(context), layout.row(align=True)
        text, icon = _summary(entries)
        if len(entries) > 1:
            row.menu(AllProblems.bl_idname, text=text, icon=icon, translate=False)
            sidebar.draw_arrows(row, "problems")
        else:
            row.label(text=text, icon=icon, translate=False)
        for entry in sidebar.part_of("problems", entries, 1):
            box = layout.box().column(align=True)
            paragraph(box, context, entry.text, entry.icon)
            if entry.problem:
                _draw_advice(box, context, entry.problem, entry.number)


CLASSES = (OpenProblem, AllProblems, ProblemsPanel)
