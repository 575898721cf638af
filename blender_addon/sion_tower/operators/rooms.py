"""Draw Room, Draw Wall and Doorway."""

import math
from contextlib import suppress
from itertools import pairwise

import bpy
import gpu
from bpy.app.translations import pgettext_iface as translate
from bpy.props import BoolProperty, StringProperty
from gpu_extras.batch import batch_for_shader

from ..core import native
from ..core.arrays import triples
from ..core.records import Building, Numbers, SolidPiece
from ..host import pointer
from ..importing import build
from ..palette import placing
from .base import ObjectModeOperator
from .new_level import NewLevel

Point = tuple[float, float]
_PREVIEW_COLOUR = (0.3, 0.9, 1, 1)
_POST_HEIGHT = 3.5


def _parse(text: str) -> list[Point]:
    with suppress(ValueError):
        pairs = (it.split(",") for it in ",".join(map(str.strip, text.split(","))).split())
        points = [(float(x), float(y)) for x, y in pairs]
        if all(math.isfinite(x + y) for x, y in points):
            return points
    raise RuntimeError(translate('write the corners in metres, such as "0,0 8,0 8,12"'))


class _Draw(ObjectModeOperator):
    """A subclass has _hint()."""

    points: StringProperty(
        name="Corners", description="In metres, such as 0,0 8,0 8,12", options={"SKIP_SAVE"}
    )
    is_room = False

    def _lay_out(self, points: list[Point], others: list[SolidPiece]) -> Building:
        return native.lay_out_walls(points, self.is_room, self.is_room and self.doorways, others)

    def run(self, context: bpy.types.Context) -> None:
        others = placing.solids(context)
        layout = self._lay_out(_parse(self.points), [placing.solid_piece(it) for it in others])
        opened = [others[it] for it in layout.opened if not others[it].library]
        made = placing.build_all(context, layout.added)
        placing.set_open(context, opened, True)
        build.select(context, made)
        summary = translate("New pieces: {pieces}. New doorways: {doorways}")
        self.report({"INFO"}, summary.format(pieces=len(made), doorways=len(opened)))

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if self.points or not context.area or context.area.type != "VIEW_3D":
            return self.execute(context)
        self._area, self._others = (
            context.area,
            [*map(placing.solid_piece, placing.solids(context))],
        )
        self._corners: list[Point] = []
        self._pointed: Point | None = None
        self._lines: list[Numbers] = []
        self._handle = bpy.types.SpaceView3D.draw_handler_add(
            _draw_lines, (self._lines,), "WINDOW", "POST_VIEW"
        )
        context.area.header_text_set(self._hint())
        context.window.cursor_modal_set("CROSSHAIR")
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def cancel(self, context: bpy.types.Context) -> None:
        bpy.types.SpaceView3D.draw_handler_remove(self._handle, "WINDOW")
        self._area.header_text_set(None)
        self._area.tag_redraw()
        if context.window:
            context.window.cursor_modal_restore()

    def _under_mouse(self, event: bpy.types.Event) -> Point | None:
        hit = pointer.on_ground(self._area, event)
        if hit is None:
            return None
        x, y = native.grid_point(tuple(hit.xy / build.units_per_metre()))
        return x, y

    def _preview(self) -> None:
        points = self._corners + ([self._pointed] if self._pointed else [])
        self._lines[:] = [(x, y, z) for x, y in points for z in (0, _POST_HEIGHT)]
        try:
            self._lines += triples(self._lay_out(points, self._others).preview)
        except RuntimeError:  # it is no room yet
            self._lines += [(*it, 0) for pair in pairwise(points) for it in pair]
        self._area.tag_redraw()

    def _is_finished_by(self, event: bpy.types.Event) -> bool:
        corners, pointed = self._corners, self._pointed
        if event.type in ("RET", "NUMPAD_ENTER", "SPACE"):
            return bool(event.value == "PRESS" and corners)
        if event.type != "LEFTMOUSE" or pointed is None:
            return False
        if event.value == "RELEASE":
            is_dragged = len(corners) == 1 and pointed != corners[0]
            corners += [pointed] * is_dragged
            return is_dragged
        if event.value != "PRESS" or corners == [pointed]:
            return False
        is_closed = bool(corners) and pointed in (corners[0], corners[-1])
        corners.append(pointed)
        return is_closed

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if event.type.startswith(("MIDDLEMOUSE", "WHEEL", "TRACKPAD", "NDOF")) or (
            event.type.startswith("NUMPAD") and event.type != "NUMPAD_ENTER"
        ):
            return {"PASS_THROUGH"}
        if event.type in ("ESC", "RIGHTMOUSE"):
            self.cancel(context)
            return {"CANCELLED"}
        before = (self._pointed, len(self._corners))
        if "MOUSE" in event.type:
            self._pointed = self._under_mouse(event)
        if event.type == "BACK_SPACE" and event.value == "PRESS":
            del self._corners[-1:]
        if self._is_finished_by(event):
            self.cancel(context)
            self.points = " ".join(f"{x:g},{y:g}" for x, y in self._corners)
            return self.execute(context)
        if before != (self._pointed, len(self._corners)):
            self._preview()
        return {"RUNNING_MODAL"}


def _draw_lines(lines: list[Numbers]) -> None:
    if not lines:
        return
    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    with gpu.matrix.push_pop():
        gpu.matrix.scale_uniform(build.units_per_metre())
        shader.bind()
        shader.uniform_float("color", _PREVIEW_COLOUR)
        batch_for_shader(shader, "LINES", {"pos": lines}).draw(shader)


class DrawRoom(_Draw):
    """Drag a rectangle or click corners, to make a room with walls and a floor"""

    bl_idname = "sion_tower.draw_room"
    bl_label = "Draw Room"
    is_room = True

    doorways: BoolProperty(
        name="Doorways", description="Open a way into each room that this one touches", default=True
    )

    def _hint(self) -> str:
        return str(
            translate(
                "Drag a rectangle, or click each corner. Enter: end. Backspace: back. Esc: cancel"
            )
        )


class DrawWall(_Draw):
    """Drag a wall, or click the corners of a run of walls"""

    bl_idname = "sion_tower.draw_wall"
    bl_label = "Draw Wall"

    def _hint(self) -> str:
        return str(
            translate("Drag a wall, or click each corner. Enter: end. Backspace: back. Esc: cancel")
        )


class ToggleDoorway(ObjectModeOperator):
    """Make the selected walls into open doorways, or doorways back into walls"""

    bl_idname = "sion_tower.toggle_doorway"
    bl_label = "Doorway"

    def run(self, context: bpy.types.Context) -> None:
        chosen = {it: placing.solid_piece(it) for it in placing.solids(context) if it.select_get()}
        walls = [obj for obj, it in chosen.items() if native.takes_a_door(it) and not obj.library]
        if not walls:
            raise RuntimeError(translate("select a wall that is about 4 m long first"))
        placing.set_open(context, walls, not all(chosen[it].is_open for it in walls))


CLASSES = (NewLevel, DrawRoom, DrawWall, ToggleDoorway)
