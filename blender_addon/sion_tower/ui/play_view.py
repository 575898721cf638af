"""What Play Here draws: its buttons, and the characters and spells in the level."""

from collections.abc import Callable

import bpy
import gpu

from ..core import native
from ..core.records import PlayLayer
from ..play import playing
from . import overlay, play_display


def draw_buttons(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    settings, column = context.window_manager.sion_tower_play, layout.column(align=True)
    row = column.row(align=True)
    row.operator("sion_tower.play", icon="PLAY")
    row.prop(settings, "from_cursor", text="", icon="PIVOT_CURSOR")
    column.prop(settings, "wave", text="")


def _draw_layer(layer: PlayLayer) -> None:
    if layer.corners:
        batch = overlay.batch_of("TRIS", pos=layer.corners, color=layer.colours)
        batch.draw(gpu.shader.from_builtin("SMOOTH_COLOR"))


def _draw_level(game: playing.Game, context: bpy.types.Context) -> None:
    picture = native.draw_play(game.session, game.spell, game.aim(context.region))
    gpu.state.depth_test_set("LESS_EQUAL")
    with gpu.matrix.push_pop():
        gpu.matrix.scale_uniform(game.units_per_metre)
        gpu.state.depth_mask_set(True)
        _draw_layer(picture.solid)
        gpu.state.depth_mask_set(False)
        gpu.state.blend_set("ALPHA")
        _draw_layer(picture.sheer)


def _in_the_games_view(draw: Callable[[playing.Game, bpy.types.Context], None]) -> None:
    game = playing.current()
    place = game.view.place() if game else None
    if not game or not place or place.region != bpy.context.region:
        return
    wrote_depth = gpu.state.depth_mask_get()
    try:
        draw(game, bpy.context)
    except Exception as error:
        # A view cannot be put back while it is drawn. The game's next tick does that.
        game.failure = str(error) or repr(error)
    finally:
        gpu.state.depth_test_set("NONE")
        gpu.state.depth_mask_set(wrote_depth)
        gpu.state.blend_set("NONE")


DRAW_HANDLERS = (
    (_in_the_games_view, (_draw_level,), "POST_VIEW"),
    (_in_the_games_view, (play_display.draw,), "POST_PIXEL"),
)
