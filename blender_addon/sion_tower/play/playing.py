"""The game of Play Here: it keeps time, and ends whenever its view or its file goes away."""

import time

import bpy
from bpy.app.handlers import persistent

from ..core import native, records
from ..core.records import Controls, Numbers
from ..host import pointer
from ..importing import build
from ..live import live_check
from .borrowed_view import BorrowedView

FRAME = 1 / 60
# Blender has not been slow but away, as when the computer sleeps. The game waits for it.
LONGEST_GAP = 2.0


class Game:
    def __init__(self, context: bpy.types.Context, from_cursor: bool, first_second: float) -> None:
        self.units_per_metre = build.units_per_metre()
        start = context.scene.cursor.location / self.units_per_metre if from_cursor else None
        snapshot, options = live_check.gather_level(context)
        self.session = native.open_play(snapshot, options, start, first_second)
        # The game sees through the backs of walls. Solid shading can do so only for all or none.
        is_one_sided = {it.is_two_sided for it in snapshot.materials} == {False}
        self.view = BorrowedView(context.space_data, hides_back_faces=is_one_sided)
        self.addresses = context.window.as_pointer(), context.scene.as_pointer()
        self.spell: records.Spell = "fire"
        self.pointer = (0, 0)  # in the window
        self.held: set[str] = set()  # fields of Controls
        self.failure = ""
        self.restart()

    def restart(self) -> None:
        self.status = native.restart_play(self.session)
        self.is_paused, self.has_news = False, True
        # What has been asked for since the last frame, so that no short press is missed.
        self.asked = Controls()
        self._played_until = time.monotonic()

    def ask(self, **controls: object) -> None:
        if not self.is_paused:
            self.asked = self.asked._replace(**controls)  # type: ignore[arg-type]

    def steer(self, drag: Numbers = (0, 0), notches: float = 0) -> None:
        self.status = native.step_play(self.session, 0, Controls(drag=drag, notches=notches))

    def catch_up(self) -> None:
        """Plays the frames that are due, however many redraws there have been."""
        now = time.monotonic()
        if self.is_paused or now - self._played_until > LONGEST_GAP:
            self._played_until = now
        if frames := int((now - self._played_until) / FRAME):
            self._played_until += frames * FRAME
            self._step(1, self.asked)
            self._step(frames - 1, Controls())
            self.asked, self.has_news = Controls(), True

    def _step(self, frames: int, controls: Controls) -> None:
        held = dict.fromkeys(self.held, True)
        controls = controls._replace(spell=self.spell, **held)  # type: ignore[arg-type]
        self.status = native.step_play(self.session, frames, controls)

    def aim(self, region: bpy.types.Region) -> Numbers | None:
        """As in the game, where the pointer meets the ground plane, whatever is drawn there."""
        eye, ray = pointer.ray(region, region.data, *self.pointer)
        if eye.z * ray.z >= 0:
            return None
        return tuple((eye - ray * (eye.z / ray.z)) / self.units_per_metre)


_current: Game | None = None


def current() -> Game | None:
    return _current


def start(context: bpy.types.Context, from_cursor: bool, first_second: float) -> Game:
    global _current
    stop()
    _current = game = Game(context, from_cursor, first_second)
    bpy.app.timers.register(_tick)
    if place := game.view.place():
        game.view.take(place)
        game.view.look(place, game.status.camera, game.units_per_metre)
    context.window.cursor_modal_set("CROSSHAIR")
    return game


def _end() -> None:
    global _current
    game, _current = _current, None
    if game:
        game.session = None  # frees it, though the operator lasts until the next event
        game.view.give_back()
        for window in bpy.context.window_manager.windows:
            if window.as_pointer() == game.addresses[0]:
                window.cursor_modal_restore()


@persistent
def stop(*unused: object) -> None:
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)
    _end()


def _play_on(game: Game) -> bool:
    place = game.view.place()
    if game.failure or not place:
        return False
    if (place.window.as_pointer(), place.window.scene.as_pointer()) != game.addresses:
        return False
    game.catch_up()
    game.view.look(place, game.status.camera, game.units_per_metre)
    if game.has_news:
        game.has_news = False
        place.region.tag_redraw()
    return True


def _tick() -> float | None:
    game, goes_on = _current, False
    try:
        goes_on = game is not None and _play_on(game)
    except RuntimeError as error:
        if game:
            game.failure = str(error)
    finally:
        if not goes_on:
            _end()
    return FRAME / 2 if goes_on else None


# A file that is saved during a game must not keep the game's view.
HANDLERS = tuple(
    (getattr(bpy.app.handlers, it), stop) for it in ("load_pre", "save_pre", "undo_pre", "redo_pre")
)
