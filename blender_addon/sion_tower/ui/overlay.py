"""Draws the live check's result in the viewport."""

from itertools import chain, repeat
from typing import Any

import blf
import bpy
import gpu
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Vector

from ..core import labels, records
from ..core.records import Array, Numbers
from ..host import compat
from ..host.messages import kind_in_words
from ..importing import build
from ..live import live_check
from ..play import playing

# The field of records.Check, how it is drawn, and its colour.
LAYERS = (
    ("walkable", "TRIS", (0.2, 0.5, 1, 0.16)),
    ("joined", "TRIS", (0.1, 0.75, 0.55, 0.22)),
    ("cut_off", "TRIS", (1, 0.15, 0.2, 0.4)),
    ("outline", "LINES", (0.2, 1, 0.7, 0.9)),
    ("colliders", "LINES", (1, 0.75, 0.15, 0.9)),
    ("idle_colliders", "LINES", (0.6, 0.6, 0.6, 0.6)),
    ("cracks", "LINES", (1, 0.1, 0.9, 1)),
)
ROUTE_COLOURS = {
    "goblin": (0.5, 1, 0.3, 1),
    "demon": (1, 0.35, 0.05, 1),
    "golem": (0.95, 0.45, 0.9, 1),
}
STALL_COLOUR = (1, 0.1, 0.1, 1)
MOST_LABELS = 300
_LIFT = 0.02  # clear of the floor, in metres

_batches: dict[str, tuple[object, Any]] = {}


def _shown() -> records.Check | None:
    context = bpy.context
    is_wanted = context.scene.sion_tower.shows_overlay and context.space_data.overlay.show_overlays
    return live_check.state.result if is_wanted and not playing.current() else None


def batch_of(kind: str, **attributes: Array) -> Any:
    """Straight from the arrays: batch_for_shader wants an object for each point."""
    layout, count = gpu.types.GPUVertFormat(), len(attributes["pos"]) // 3
    for name, values in attributes.items():
        layout.attr_add(id=name, comp_type="F32", len=len(values) // count, fetch_mode="FLOAT")
    vertices = gpu.types.GPUVertBuf(layout, count)
    for name, values in attributes.items():
        rows = memoryview(values).cast("B").cast("f", (count, len(values) // count))
        vertices.attr_fill(name, rows)
    return gpu.types.GPUBatch(type=kind, buf=vertices)


def _draw_layer(name: str, points: Array, kind: str, colour: Numbers) -> None:
    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    if not points:
        return
    if _batches.get(name, (None,))[0] is not points:
        _batches[name] = points, batch_of(kind, pos=points)
    shader.bind()
    shader.uniform_float("color", colour)
    _batches[name][1].draw(shader)


def _draw_shapes() -> None:
    result = _shown()
    if result is None:
        return
    gpu.state.blend_set("ALPHA")
    # The layers lie in one plane, and would fight over it.
    wrote_depth = gpu.state.depth_mask_get()
    gpu.state.depth_mask_set(False)
    with gpu.matrix.push_pop():
        gpu.matrix.scale_uniform(build.units_per_metre())
        gpu.matrix.translate((0, 0, _LIFT))
        for name, kind, colour in LAYERS:
            # A collider inside its mesh is worth seeing.
            gpu.state.depth_test_set("LESS_EQUAL" if kind == "TRIS" else "NONE")
            _draw_layer(name, getattr(result, name), kind, colour)
        gpu.state.line_width_set(3)
        if live_check.state.playtest:
            for kind, lines in live_check.state.playtest.routes:
                _draw_layer(kind, lines, "LINES", ROUTE_COLOURS[kind])
            _draw_layer("stalls", live_check.state.playtest.stalls, "LINES", STALL_COLOUR)
        gpu.state.line_width_set(1)
    gpu.state.depth_test_set("NONE")
    gpu.state.depth_mask_set(wrote_depth)
    gpu.state.blend_set("NONE")


def _draw_labels() -> None:
    result, context = _shown(), bpy.context
    if result is None:
        return
    compat.set_text_size(12)
    blf.color(0, 1, 1, 1, 1)
    blf.enable(0, blf.SHADOW)
    blf.shadow(0, 3, 0, 0, 0, 1)
    playtest, gap = live_check.state.playtest, 8 * context.preferences.system.ui_scale
    arrivals = chain(playtest.arrivals if playtest else (), repeat(None))
    spawns = sorted(zip(result.spawns, arrivals, strict=False), key=lambda it: it[0].seconds)
    wanted = []
    for spawn, arrival in spawns[:MOST_LABELS]:
        spot = location_3d_to_region_2d(
            context.region, context.region_data, Vector(spawn.position) * build.units_per_metre()
        )
        text = f"{spawn.seconds:g} s  {kind_in_words(spawn.kind)}"
        if spot:
            text += "" if arrival is None else f" \u2192 {arrival:.1f} s"
            wanted.append(labels.Label(spot.x + gap, spot.y, text))
    for x, y, text in labels.lay_out(wanted, lambda it: blf.dimensions(0, it)[0] + gap, 2 * gap):
        blf.position(0, x, y, 0)
        blf.draw(0, text)
    blf.disable(0, blf.SHADOW)


DRAW_HANDLERS = ((_draw_shapes, (), "POST_VIEW"), (_draw_labels, (), "POST_PIXEL"))
unregister = _batches.clear
