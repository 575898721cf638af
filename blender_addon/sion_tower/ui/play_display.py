"""The heads-up display of Play Here."""

import math
from dataclasses import dataclass

import blf
import bpy
import gpu
from bpy.app.translations import pgettext_iface as translate
from gpu_extras.batch import batch_for_shader

from ..core.records import Numbers, PlayStatus
from ..host import compat
from ..play.playing import Game

WHITE, GREY, AMBER = (1, 1, 1, 1), (0.72, 0.74, 0.78, 1), (1, 0.78, 0.3, 1)
RED, GREEN, BLUE = (0.92, 0.25, 0.22, 1), (0.45, 0.9, 0.45, 1), (0.22, 0.5, 0.98, 1)
PLATE, WELL = (0.04, 0.045, 0.06, 0.94), (0.2, 0.21, 0.25, 1)
# In points. A narrower view gets a smaller display.
PANEL_WIDTH, PANEL_HEIGHT, MARGIN = 700, 88, 10


@dataclass
class Canvas:
    """The part of the view that no sidebar or header covers. x is counted from its middle."""

    middle: float
    bottom: float
    height: float
    scale: float

    def box(self, x: float, y: float, width: float, height: float, colour: Numbers) -> None:
        corners = [
            (self.middle + across * self.scale, self.bottom + up * self.scale, 0)
            for up in (y, y + height)
            for across in (x, x + width)
        ]
        shader = gpu.shader.from_builtin("UNIFORM_COLOR")
        gpu.state.blend_set("ALPHA")  # text switches it off
        shader.bind()
        shader.uniform_float("color", colour)
        batch_for_shader(shader, "TRI_STRIP", {"pos": corners}).draw(shader)

    def _set_size(self, size: float) -> None:
        compat.set_text_size(size * self.scale / bpy.context.preferences.system.ui_scale)

    def width_of(self, text: str, size: float) -> float:
        self._set_size(size)
        return float(blf.dimensions(0, text)[0] / self.scale)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Numbers = WHITE,
        align: float = 0.5,
        room: float = PANEL_WIDTH - 2 * MARGIN,
    ) -> None:
        """`align` is the part of it that is left of x. A long translation shrinks to fit."""
        size *= min(1, room / max(self.width_of(text, size), 1))
        left = x - align * self.width_of(text, size)
        blf.color(0, *colour)
        blf.position(
            0, round(self.middle + left * self.scale), round(self.bottom + y * self.scale), 0
        )
        blf.draw(0, text)


def _canvas(context: bpy.types.Context) -> Canvas:
    view = context.region
    left, right, bottom, top = 0, view.width, 0, view.height
    for it in context.area.regions:
        x, y = it.x - view.x, it.y - view.y
        is_over = -it.width < x < view.width and -it.height < y < view.height
        if not is_over or min(it.width, it.height) <= 1:
            continue
        if it.alignment == "LEFT":
            left = max(left, x + it.width)
        elif it.alignment == "RIGHT":
            right = min(right, x)
        elif it.alignment == "TOP":
            top = min(top, y)
        elif it.alignment == "BOTTOM":
            bottom = max(bottom, y + it.height)
    fitting = max(right - left, 100) / (PANEL_WIDTH + 2 * MARGIN)
    scale = min(context.preferences.system.ui_scale * 1.15, fitting)
    return Canvas((left + right) / 2, bottom, (top - bottom) / scale, scale)


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def _draw_gauges(canvas: Canvas, status: PlayStatus, x: float, y: float) -> None:
    width, height = 180, 21
    gauges = (
        (translate("Mana"), status.mana, status.full_mana, BLUE),
        (translate("Health"), status.player.health, status.player.full_health, RED),
    )
    for row, (name, value, most, colour) in enumerate(gauges):
        low = y + row * (height + 6)
        canvas.box(x, low, width, height, WELL)
        canvas.box(x, low, width * value / most, height, colour)
        canvas.text(name, x + 7, low + 6, 12, align=0)
        canvas.text(str(value), x + width - 7, low + 6, 12, align=1)


def _draw_spells(canvas: Canvas, game: Game, y: float) -> None:
    width, height, gap = 92, 48, 6
    names = {"fire": translate("Fire"), "gea": translate("Gea"), "blizzard": translate("Blizzard")}
    for place, card in enumerate(game.status.spells):
        middle, is_chosen = (place - 1) * (width + gap), card.spell == game.spell
        left, can_pay = middle - width / 2, card.mana <= game.status.mana
        canvas.box(
            left, y, width, height, [*(it / 2 for it in card.colour), 1] if is_chosen else WELL
        )
        canvas.box(left, y, width, 4 if is_chosen else 1, (*card.colour, 1))
        ink = WHITE if is_chosen else GREY
        name = f"{place + 1}  {names[card.spell]}"
        canvas.text(name, middle, y + 29, 13, ink, room=width - 6)
        cost = translate("{mana} mana").format(mana=card.mana)
        canvas.text(cost, middle, y + 12, 11, ink if can_pay else RED)


def _draw_progress(canvas: Canvas, status: PlayStatus, x: float, y: float) -> None:
    if status.outcome != "undecided":
        coming = ""
    elif status.queued:
        coming = translate("Waiting for room: {count}").format(count=status.queued)
    elif status.to_next_wave is None:
        coming = translate("No more waves")
    else:
        coming = translate("Next wave in {seconds} s").format(
            seconds=math.ceil(status.to_next_wave)
        )
    killed = translate("Killed {killed} of {total}").format(
        killed=status.killed, total=status.total
    )
    canvas.text(_clock(status.seconds), x, y + 33, 18, align=1)
    canvas.text(coming, x, y + 17, 12, AMBER, align=1, room=180)
    canvas.text(killed, x, y + 1, 12, GREY, align=1, room=180)


def _banner(game: Game) -> tuple[str, str, Numbers] | None:
    status = game.status
    if game.is_paused:
        return translate("Paused"), translate("Press P to go on"), WHITE
    if not status.total:
        return (
            translate("No enemies"),
            translate("The game would end this level at once, but you can walk about"),
            AMBER,
        )
    if status.countdown:
        title = translate("Get ready: {seconds}").format(seconds=math.ceil(status.countdown))
        return title, translate("You can walk already. Space starts the clock now"), WHITE
    if status.outcome == "undecided":
        return None
    detail = translate("Press R to play again, or Esc to leave")
    if status.outcome == "won":
        return translate("You won"), detail, GREEN
    return translate("You lost"), detail, RED


def _draw_banner(canvas: Canvas, title: str, detail: str, colour: Numbers) -> None:
    height = 66
    width = min(max(canvas.width_of(title, 24), canvas.width_of(detail, 12)) + 40, PANEL_WIDTH)
    y = canvas.height - MARGIN - height
    canvas.box(-width / 2, y, width, height, PLATE)
    canvas.text(title, 0, y + 34, 24, colour)
    canvas.text(detail, 0, y + 13, 12, GREY)


def draw(game: Game, context: bpy.types.Context) -> None:
    canvas, edge, row = _canvas(context), PANEL_WIDTH / 2 - MARGIN, MARGIN + 30
    canvas.box(-PANEL_WIDTH / 2, MARGIN, PANEL_WIDTH, PANEL_HEIGHT, PLATE)
    _draw_gauges(canvas, game.status, -edge, row)
    _draw_spells(canvas, game, row)
    _draw_progress(canvas, game.status, edge, row)
    keys = translate(
        "W A S D: walk     Click: cast     1 2 3: spell     Right-drag: turn     Wheel: zoom     "
        "P: pause     R: restart     Esc: leave"
    )
    canvas.text(keys, 0, MARGIN + 10, 11, GREY)
    if game.status.errors:
        warning = translate("Errors in Problems: {count}. The game may not load this level")
        canvas.box(-PANEL_WIDTH / 2, MARGIN + PANEL_HEIGHT, PANEL_WIDTH, 20, PLATE)
        text = warning.format(count=game.status.errors)
        canvas.text(text, 0, MARGIN + PANEL_HEIGHT + 4, 11, AMBER)
    if banner := _banner(game):
        _draw_banner(canvas, *banner)
