"""Checks the level shortly after each edit.

Blender's thread only gathers the scene, a little at each tick, and starts again after any edit.
"""

import time
from dataclasses import dataclass, field

import bpy
from bpy.app.handlers import persistent

from ..core import native, records
from ..core.extension import RunningCheck
from ..core.records import Note, Options, Snapshot
from ..core.steps import Steps, finish
from ..gather.meshes.table import MeshTable
from ..gather.render import visibility
from ..gather.scene import light_sources, walk
from ..stored import level_file, light_import, roles, settings
from . import baked_navmesh

QUIET_SECONDS = 0.25
STEP_SECONDS = 0.002
# A tick takes no further step after this long.
TICK_SECONDS = 0.001
POLL_SECONDS = 0.03


@dataclass
class State:
    scene: int = 0  # the address of the one that all this is about
    result: records.Check | None = None
    playtest: records.Playtest | None = None
    failure: str = ""
    edited_at: float | None = None
    gathering: Steps[None] | None = None
    depsgraph: int = 0  # the address of the one that it reads
    running: RunningCheck | None = None
    # Dropping a check waits for it and then frees its memory, so each has a tick for that.
    spent: list[RunningCheck] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    # All that the last check and the playtest were given.
    checked: object = None
    is_light_stale: bool = False
    # Kept while objects only move.
    table: MeshTable = field(default_factory=MeshTable)


state = State()


def _options(scene: bpy.types.Scene) -> Options:
    options = settings.options(scene.sion_tower, level_file.path_of(scene))
    return options._replace(navmesh_recipe=baked_navmesh.recipe_of(scene))


def export_scope(context: bpy.types.Context) -> visibility.Scope:
    level = context.scene.sion_tower
    return visibility.scope_of(context, level.scope, level.collection)


def level_scope(context: bpy.types.Context) -> visibility.Scope:
    """The export's, but for a selection, which the tools themselves need."""
    scope = export_scope(context)
    return scope if scope.collection else visibility.scope_of(context, "SCENE", "")


def gather_level(
    context: bpy.types.Context, scope: visibility.Scope | None = None
) -> tuple[Snapshot, Options]:
    snapshot, _ = walk.Walk(context, MeshTable()).exactly(scope or level_scope(context))
    return snapshot, _options(context.scene)


def _stop() -> None:
    state.spent += filter(None, [state.running])
    state.gathering = state.running = None


def _show(result: records.Check | None, failure: str = "") -> None:
    # The files around the level may have changed too.
    if state.playtest and result != state.result:
        state.playtest = None
    state.result, state.failure = result, failure
    redraw()


def _turn_to(scene: bpy.types.Scene) -> None:
    """Each scene is a level of its own."""
    if state.scene != scene.as_pointer():
        _stop()
        state.scene, state.table = scene.as_pointer(), MeshTable()
        state.result = state.playtest = None
        state.failure, state.notes, state.is_light_stale = "", [], False
        roles.mend_scene_copy(scene)


def _walk(context: bpy.types.Context) -> Steps[tuple[Snapshot, list[Note]]]:
    while True:
        steps = walk.Walk(context, state.table, step_seconds=STEP_SECONDS)
        is_fresh = not state.table.meshes
        found = yield from steps.quickly(export_scope(context))
        if is_fresh or steps.has_met_every_mesh():
            return found
        # What is wrong with a mesh that has left the level is no longer its problem.
        state.table = MeshTable()


def _is_light_stale(scene: bpy.types.Scene, options: Options) -> Steps[bool]:
    quality, imported = scene.sion_tower.baked_light, light_import.of(scene)
    if quality == "NONE":
        return False
    known = state.table.digests if state.table.meshes else None
    fingerprint = yield from light_sources.steps(export_scope(bpy.context), quality, known)
    yield 1
    return fingerprint not in (native.light_sources(options), imported and imported.seen)


def _gather_and_run(context: bpy.types.Context) -> Steps[None]:
    try:
        options = _options(context.scene)
        yield 0
        snapshot, notes = yield from _walk(context)
        state.is_light_stale = yield from _is_light_stale(context.scene, options)
    except RuntimeError as error:
        state.table = MeshTable()  # which may hold half of a mesh
        _show(None, str(error))
        return
    yield 1
    level = context.scene.sion_tower
    state.notes = level_file.folder_notes(options.path) + notes
    checked = (snapshot, options, level.player, level.reach)
    if state.playtest and checked != state.checked:
        state.playtest = None
    state.checked = checked
    yield 1
    state.running = RunningCheck(snapshot, options)


def _begin(context: bpy.types.Context) -> Steps[None]:
    _turn_to(context.scene)
    level_file.catch_up()
    # First, since an update may drop the table.
    state.depsgraph = context.evaluated_depsgraph_get().as_pointer()
    _stop()
    state.edited_at = None
    return _gather_and_run(context)


def _gather_some(context: bpy.types.Context) -> None:
    end = time.perf_counter() + TICK_SECONDS
    # Blender runs timers before it tells of the last edit. Asking for this makes it tell now.
    if context.evaluated_depsgraph_get().as_pointer() != state.depsgraph:
        request()
    # Taken out, so that no failure leaves it behind.
    steps, state.gathering = state.gathering, None
    try:
        for _ in steps or ():
            if time.perf_counter() > end:
                state.gathering = None if state.edited_at else steps
                return
    except ReferenceError:  # something was removed that the depsgraph does not hold
        state.table = MeshTable()
        request()


def _collect(running: RunningCheck) -> None:
    _stop()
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
    finish(_begin(context))
    if state.running:
        _collect(state.running)
    state.spent.clear()


def _tick() -> float | None:
    """Does one short piece of the work, and says how soon the next is due."""
    scene = bpy.context.scene
    _turn_to(scene)
    if state.spent and state.spent[0].is_done():
        del state.spent[0]
    elif state.running:
        if state.running.is_done():
            _collect(state.running)
    elif state.gathering:
        _gather_some(bpy.context)
    elif not (scene.sion_tower.is_live and settings.is_level(scene)):
        state.result = state.playtest = state.edited_at = None
    elif state.edited_at and time.monotonic() - state.edited_at >= QUIET_SECONDS:
        state.gathering = _begin(bpy.context)
    if state.gathering:
        return 0
    return POLL_SECONDS if state.running or state.edited_at or state.spent else None


def request() -> None:
    state.edited_at, state.gathering = time.monotonic(), None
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
    _stop()
    state.result = state.playtest = None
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
    _stop()
    state.spent.clear()
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
