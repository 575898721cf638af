"""Play Here: the button, its settings, and the game's keys."""

from typing import get_args

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import BoolProperty, EnumProperty, FloatProperty, PointerProperty

from ..core import records
from ..core.naming import parse_name
from ..host.messages import printable
from ..live import live_check
from ..play import playing
from .base import Operator

WALKING_KEYS = {"W": "forward", "S": "back", "A": "left", "D": "right"}
SPELL_KEYS = dict(zip(("ONE", "TWO", "THREE"), get_args(records.Spell), strict=True))
NOTCHES = {"WHEELUPMOUSE": 1, "WHEELDOWNMOUSE": -1}
TRACKPAD_PIXELS_A_NOTCH = 20

# Blender does not copy the texts of a list that a function makes.
_wave_items: list[tuple[str, str, str]] = []


def _later_waves() -> list[float]:
    """The live check also knows the enemies that are instances."""
    if live_check.state.result:
        return sorted({it.seconds for it in live_check.state.result.spawns})[1:]
    times = {parse_name(it.name).seconds for it in bpy.context.scene.objects}
    return sorted(it for it in times if it is not None)[1:]


def _list_waves(settings: object, context: object) -> list[tuple[str, str, str]]:
    label = translate("From wave {number}, at {seconds:g} s")
    _wave_items[:] = [("1", translate("From the first wave"), "")] + [
        (str(number), label.format(number=number, seconds=seconds), "")
        for number, seconds in enumerate(_later_waves(), 2)
    ]
    return _wave_items


def _get_wave(settings: "PlaySettings") -> int:
    waves = _later_waves()
    return waves.index(settings.seconds) + 1 if settings.seconds in waves else 0


def _set_wave(settings: "PlaySettings", index: int) -> None:
    settings.seconds = [0, *_later_waves()][index]


class PlaySettings(bpy.types.PropertyGroup):
    """The window manager's, so that to change them is no edit of the file."""

    from_cursor: BoolProperty(
        name="From 3D Cursor", description="Start at the 3D cursor, not at the player's marker"
    )
    # The choice is kept as a time, so that it stays with its wave when others are added.
    seconds: FloatProperty()
    wave: EnumProperty(
        name="Wave",
        description="Leave out the waves before this one",
        items=_list_waves,
        get=_get_wave,
        set=_set_wave,
    )


def _press(game: playing.Game, key: str) -> None:
    if key in WALKING_KEYS:
        game.held.add(WALKING_KEYS[key])
        game.ask(**{WALKING_KEYS[key]: True})
    elif key in SPELL_KEYS:
        game.spell = SPELL_KEYS[key]
    elif key in NOTCHES:
        game.steer(notches=NOTCHES[key])
    elif key == "LEFTMOUSE" and (place := game.view.place()):
        game.ask(cast_at=game.aim(place.region))
    elif key == "SPACE":
        game.ask(is_ready=True)
    elif key == "P":
        game.is_paused = not game.is_paused
    elif key == "R":
        game.restart()


class PlayHere(Operator):
    """Play the level in this view, with the game's keys and camera. Esc leaves it as it was"""

    bl_idname = "sion_tower.play"
    bl_label = "Play Here"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.area and context.area.type == "VIEW_3D" and not bpy.app.background)

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        result = self.execute(context)
        if game := playing.current():
            game.pointer = event.mouse_x, event.mouse_y
        return result

    def execute(self, context: bpy.types.Context) -> set[str]:
        settings = context.window_manager.sion_tower_play
        first_second = settings.seconds if _get_wave(settings) else 0
        try:
            self.game = playing.start(context, settings.from_cursor, first_second)
        except RuntimeError as error:
            playing.stop()
            return self.fail(error)
        self.is_dragging = False
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def _hear(self, event: bpy.types.Event) -> None:
        game, (x, y) = self.game, self.game.pointer
        game.pointer, game.has_news = (event.mouse_x, event.mouse_y), True
        if self.is_dragging:
            game.steer(drag=(event.mouse_x - x, y - event.mouse_y))
        if event.type == "RIGHTMOUSE":
            self.is_dragging = event.value != "RELEASE"
        elif event.type == "TRACKPADPAN":
            game.steer(notches=(event.mouse_y - event.mouse_prev_y) / TRACKPAD_PIXELS_A_NOTCH)
        elif event.type == "WINDOW_DEACTIVATE":
            # Another window will hear the keys go up.
            game.held.clear()
            game.is_paused, self.is_dragging = True, False
        elif event.value == "PRESS" and not event.is_repeat:
            game.catch_up()
            _press(game, event.type)
        elif event.value == "RELEASE" and event.type in WALKING_KEYS:
            game.catch_up()
            game.held.discard(WALKING_KEYS[event.type])

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        is_on = playing.current() is self.game
        if is_on and event.type.startswith("TIMER"):
            return {"PASS_THROUGH"}
        if is_on and (event.type, event.value) != ("ESC", "PRESS"):
            try:
                self._hear(event)
                return {"RUNNING_MODAL"}
            except RuntimeError as error:
                self.game.failure = str(error)
            except BaseException:
                self.cancel(context)
                raise
        self.cancel(context)
        if self.game.failure:
            self.report({"ERROR"}, printable(self.game.failure))
        return {"CANCELLED"} if is_on else {"CANCELLED", "PASS_THROUGH"}

    def cancel(self, context: bpy.types.Context) -> None:
        if playing.current() is self.game:
            playing.stop()


CLASSES = (PlaySettings, PlayHere)
HANDLERS = playing.HANDLERS
PROPERTIES = ((bpy.types.WindowManager, "sion_tower_play", PointerProperty(type=PlaySettings)),)
unregister = playing.stop
