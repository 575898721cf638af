"""Checks the level shortly after each edit. Blender's thread only gathers the scene."""

import time
from dataclasses import dataclass, field

import bpy
from bpy.app.handlers import persistent

from ..core import native, records
from ..core.extension import RunningCheck
from ..core.records import Model, Note, Options
from ..gather import light_sources, visibility, walk
from ..gather.table import MeshTable
from ..stored import level_file, light_import, roles, settings
from . import baked

QUIET_SECONDS = 0.25


@dataclass
class State:
    scene: int = 0  # the address of the one that all this is about
    result: records.Check | None = None
    playtest: records.Playtest | None = None
    failure: str = ""
    edited_at: float | None = None
    running: RunningCheck | None = None
    notes: list[Note] = field(default_factory=list)
    # All that the last check and the playtest were given.
    checked: object = None
    is_light_stale: bool = False
    # Kept while objects only move.
    table: MeshTable = field(default_factory=MeshTable)


state = State()


def _options(scene: bpy.types.Scene) -> Options:
    options = settings.options(scene.sion_tower, level_file.path_of(scene))
    return options._replace(bake=baked.recipe_of(scene))


def export_scope(context: bpy.types.Context) -> visibility.Scope:
    level = context.scene.sion_tower
    return visibility.scope_of(context, level.scope, level.collection)


def level_scope(context: bpy.types.Context) -> visibility.Scope:
    """The export's, but for a selection, which the tools themselves need."""
    scope = export_scope(context)
    return scope if scope.collection else visibility.scope_of(context, "SCENE", "")


def gather_level(
    context: bpy.types.Context, scope: visibility.Scope | None = None
) -> tuple[Model, Options]:
    model, _ = walk.gather(context, scope or level_scope(context), MeshTable())
    return model, _options(context.scene)


def _show(result: records.Check | None, failure: str = "") -> None:
    # The files around the level may have changed too.
    if result != state.result:
        state.playtest = None
    state.result, state.failure, state.running = result, failure, None
    redraw()


def _turn_to(scene: bpy.types.Scene) -> None:
    """Each scene is a level of its own."""
    if state.scene != scene.as_pointer():
        state.scene, state.table = scene.as_pointer(), MeshTable()
        state.running = state.result = state.playtest = None
        state.failure, state.notes, state.is_light_stale = "", [], False
        roles.mend_scene_copy(scene)


def _start(context: bpy.types.Context) -> None:
    _turn_to(context.scene)
    level_file.catch_up(context.scene)
    context.evaluated_depsgraph_get()  # first, since an update may drop the table
    level, state.edited_at = context.scene.sion_tower, None
    try:
        options = _options(context.scene)
        model, notes = walk.gather(context, export_scope(context), state.table, is_quick=True)
        imported = light_import.of(context.scene)
        state.is_light_stale = level.baked_light != "NONE" and light_sources.fingerprint(
            context.scene, model, state.table, level.baked_light
        ) not in (
            native.light_sources(options),
            imported and imported.seen,
        )
    except RuntimeError as error:
        _show(None, str(error))
        return
    state.notes = level_file.folder_notes(options.path) + notes
    checked = (model, options, level.player, level.reach)
    if state.playtest and checked != state.checked:
        state.playtest = None
    state.checked, state.running = checked, RunningCheck(model, options)


def _collect(running: RunningCheck) -> None:
    try:
        _show(running.result())
    except RuntimeError as error:
        _show(None, str(error))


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
    _turn_to(scene)
    if state.running and state.running.is_done():
        _collect(state.running)
    if not (scene.sion_tower.is_live and settings.is_level(scene)):
        state.result = state.playtest = state.edited_at = None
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


def _keeps_meshes(update: bpy.types.DepsgraphUpdate) -> bool:
    """A new name alone can make a mesh another file."""
    return isinstance(
        update.id, bpy.types.Object | bpy.types.Collection | bpy.types.Scene
    ) and not (update.is_updated_geometry or update.is_updated_shading)


@persistent
def _on_edit(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    if state.table.meshes and not all(map(_keeps_meshes, depsgraph.updates)):
        state.table = MeshTable()
    request()


@persistent
def _on_other_frame(*unused: object) -> None:
    state.table = MeshTable()
    request()


@persistent
def _on_other_data(*unused: object) -> None:
    state.running = state.result = state.playtest = None
    _on_other_frame()


def _on_other_scene() -> None:
    _turn_to(bpy.context.scene)
    request()


@persistent
def _watch_windows(*unused: object) -> None:
    """No handler hears of a return to a scene that has not changed. Loading ends the watch."""
    bpy.msgbus.clear_by_owner(state)
    bpy.msgbus.subscribe_rna(
        key=(bpy.types.Window, "scene"), owner=state, args=(), notify=_on_other_scene
    )


HANDLERS = (
    (bpy.app.handlers.load_post, _watch_windows),
    (bpy.app.handlers.depsgraph_update_post, _on_edit),
    (bpy.app.handlers.frame_change_post, _on_other_frame),
    (bpy.app.handlers.load_post, _on_other_data),
    (bpy.app.handlers.undo_post, _on_other_data),
    (bpy.app.handlers.redo_post, _on_other_data),
)


def register() -> None:
    _watch_windows()
    request()


def unregister() -> None:
    bpy.msgbus.clear_by_owner(state)
    state.running = None
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
