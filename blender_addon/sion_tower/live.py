"""Checks the level shortly after each edit. Blender's thread only gathers the scene."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

import bpy
from bpy.app.handlers import persistent
from bpy.props import IntProperty
from mathutils import Vector

from . import baked, build, gather, native, roles, settings
from .gather_data import MeshTable
from .messages import reporting_failure
from .model import Model, Note, Options

QUIET_SECONDS = 0.25


def _new_table() -> MeshTable:
    return MeshTable(with_images=False)


@dataclass
class State:
    result: native.Check | None = None
    playtest: native.Playtest | None = None
    failure: str = ""
    edited_at: float | None = None
    running: Future[native.Check] | None = None
    notes: list[Note] = field(default_factory=list)
    # Kept while objects only move.
    table: MeshTable = field(default_factory=_new_table)


state = State()
_worker = ThreadPoolExecutor(max_workers=1)


def is_level(scene: bpy.types.Scene) -> bool:
    """Files that have nothing to do with the game pay nothing."""
    return bool(scene.sion_tower.filepath) or any(
        name in bpy.data.objects for name in ("player", "navMesh", "relic")
    )


def _options(scene: bpy.types.Scene) -> Options:
    options = settings.options(scene.sion_tower, settings.level_path(scene))
    return options._replace(bake=baked.recipe_of(scene))


def gather_level(context: bpy.types.Context) -> tuple[Model, Options]:
    scene = context.scene
    return gather.gather(context, scene.objects)[0], _options(scene)


def _start(context: bpy.types.Context) -> None:
    scene, state.edited_at = context.scene, None
    model, state.notes = gather.gather(context, scene.objects, quick_table=state.table)
    state.running = _worker.submit(native.check, model, _options(scene))


def _collect(running: Future[native.Check]) -> None:
    error, state.running = running.exception(), None
    result, state.failure = (None, str(error)) if error else (running.result(), "")
    # A playtest stands for as long as the level that it played.
    if result != state.result:
        state.playtest = None
    state.result = result
    redraw()


def redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "VIEW_3D":
                area.tag_redraw()


def refresh(context: bpy.types.Context) -> None:
    """Checks now, and waits."""
    _start(context)
    if state.running:
        _collect(state.running)


def _tick() -> float | None:
    scene = bpy.context.scene
    if state.running and state.running.done():
        _collect(state.running)
    if not (scene.sion_tower.is_live and is_level(scene)):
        state.result = state.edited_at = None
    if (
        state.edited_at
        and not state.running
        and time.monotonic() - state.edited_at >= QUIET_SECONDS
    ):
        _start(bpy.context)
    return 0.03 if state.running or state.edited_at else None


def request() -> None:
    state.edited_at = time.monotonic()
    if not bpy.app.background and not bpy.app.timers.is_registered(_tick):
        bpy.app.timers.register(_tick, first_interval=QUIET_SECONDS)


@persistent
def _on_edit(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    if state.table.meshes and any(
        it.is_updated_geometry or it.is_updated_shading for it in depsgraph.updates
    ):
        state.table = _new_table()
    request()


@persistent
def _on_other_data(*unused: object) -> None:
    state.table, state.running, state.result = _new_table(), None, None
    request()


class _ProblemOperator(bpy.types.Operator):
    index: IntProperty(options={"HIDDEN"})

    def problem(self) -> native.Problem:
        if not state.result or self.index >= len(state.result.problems):
            raise RuntimeError("that problem is gone")
        return state.result.problems[self.index]


class ShowProblem(_ProblemOperator):
    """Select and frame what this problem is about"""

    bl_idname = "sion_tower.show_problem"
    bl_label = "Show"
    bl_options = {"INTERNAL"}

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        problem, present = self.problem(), context.view_layer.objects
        if context.mode == "OBJECT":
            build.select(context, [present[name] for name in problem.objects if name in present])
        view, unit = context.region_data, build.units_per_metre()
        if view and problem.position:
            view.view_location, view.view_distance = Vector(problem.position) * unit, 10 * unit
        elif view:
            bpy.ops.view3d.view_selected()
            view.view_distance = max(view.view_distance, 10 * unit)
        return {"FINISHED"}


class FixProblem(_ProblemOperator):
    """Rename it as suggested"""

    bl_idname = "sion_tower.fix_problem"
    bl_label = "Fix"
    bl_options = {"UNDO", "INTERNAL"}

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        for old, new in self.problem().renames:
            obj, meant = bpy.data.objects.get((old, None)), native.parse_name(new)
            if obj and new in bpy.data.objects:
                roles.rename(obj, meant.role, meant.subject, int(meant.seconds or 0))
            elif obj:
                obj.name = new
        refresh(context)
        return {"FINISHED"}


class RunPlaytest(bpy.types.Operator):
    """Play the level as the game would, and see which way each enemy comes"""

    bl_idname = "sion_tower.playtest"
    bl_label = "Playtest"

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        level = context.scene.sion_tower
        level.is_live = level.shows_overlay = True
        refresh(context)
        state.playtest = native.playtest(*gather_level(context), level.player.lower(), level.reach)
        self.report({"INFO"}, state.playtest.summary[0])
        return {"FINISHED"}


CLASSES = (ShowProblem, FixProblem, RunPlaytest)
_HANDLERS = (
    (bpy.app.handlers.depsgraph_update_post, _on_edit),
    (bpy.app.handlers.load_post, _on_other_data),
    (bpy.app.handlers.undo_post, _on_other_data),
    (bpy.app.handlers.redo_post, _on_other_data),
)


def register() -> None:
    for handlers, handler in _HANDLERS:
        handlers.append(handler)
    request()


def unregister() -> None:
    for handlers, handler in _HANDLERS:
        handlers.remove(handler)
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
