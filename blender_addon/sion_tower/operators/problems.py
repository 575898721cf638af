"""The buttons of Problems and Playtest."""

from collections.abc import Sequence

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import IntProperty, StringProperty
from mathutils import Vector

from ..core import native, records
from ..core.naming import parse_name
from ..host.messages import printable
from ..importing import build
from ..live import live_check
from ..stored import roles
from .base import Operator


def _show(context: bpy.types.Context, names: Sequence[str], spot: records.Numbers | None) -> None:
    present, view, unit = context.view_layer.objects, context.region_data, build.units_per_metre()
    if context.mode == "OBJECT":
        wanted = set(names)  # a linked object may have a local one's name
        build.select(context, [it for it in present if it.name in wanted])
    if view and spot:
        view.view_location, view.view_distance = Vector(spot) * unit, 10 * unit
    elif view:
        bpy.ops.view3d.view_selected()
        view.view_distance = max(view.view_distance, 10 * unit)


class _ProblemOperator(Operator):
    index: IntProperty(options={"HIDDEN"})

    def problem(self) -> records.Problem:
        if not live_check.state.result or self.index >= len(live_check.state.result.found.problems):
            raise RuntimeError(translate("that problem is gone"))
        return live_check.state.result.found.problems[self.index]


class ShowProblem(_ProblemOperator):
    """Select and frame what this problem is about"""

    bl_idname = "sion_tower.show_problem"
    bl_label = "Show"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        problem = self.problem()
        _show(context, problem.objects, problem.position)


class ShowObject(Operator):
    """Select and frame this object"""

    bl_idname = "sion_tower.show_object"
    bl_label = "Show"
    bl_options = {"INTERNAL"}

    object_name: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        _show(context, [self.object_name], None)


class FixProblem(_ProblemOperator):
    """Rename the objects as suggested, or mend the file that the problem is in"""

    bl_idname = "sion_tower.fix_problem"
    bl_label = "Fix"
    bl_options = {"UNDO", "INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        problem = self.problem()
        if problem.file_to_mend:
            self.mend_file(problem.file_to_mend, problem)
        for old, new in problem.renames:
            obj, meant = bpy.data.objects.get((old, None)), parse_name(new)
            if obj and new in bpy.data.objects:
                roles.rename(obj, meant.role, meant.subject, int(meant.seconds or 0))
            elif obj:
                obj.name = new
        live_check.refresh(context)

    def mend_file(self, path: str, problem: records.Problem) -> None:
        if native.mend_file(path, problem.rule, problem.message):
            level, text = "INFO", translate("Mended {place}")
        else:
            level, text = "WARNING", translate("{place} has to be mended by hand")
        self.report({level}, printable(text.format(place=problem.place)))


class RunPlaytest(Operator):
    """Play the level as the game would, and see which way each enemy comes"""

    bl_idname = "sion_tower.playtest"
    bl_label = "Playtest"

    def run(self, context: bpy.types.Context) -> None:
        level = context.scene.sion_tower
        level.is_live = level.shows_overlay = True
        live_check.refresh(context)
        snapshot, options = live_check.gather_level(context, live_check.export_scope(context))
        live_check.state.playtest = native.playtest(
            snapshot, options, level.player.lower(), level.reach
        )
        self.report({"INFO"}, live_check.state.playtest.summary[0])


CLASSES = (ShowProblem, ShowObject, FixProblem, RunPlaytest)
