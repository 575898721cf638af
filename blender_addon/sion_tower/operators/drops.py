"""Makes an asset that was dropped into the scene into the piece that it stands for."""

from collections.abc import Callable

import bpy
from bpy.app.handlers import persistent

from ..host import pointer
from ..host.messages import printable
from ..importing import build
from ..palette import media_pieces, placing
from ..palette.asset_library import LEVEL, PIECE
from ..stored import level_file


def _is_in_a_library(token: bpy.types.Object) -> bool:
    return any(it.library for it in token.users_collection)


def _tokens(context: bpy.types.Context) -> list[bpy.types.Object]:
    return [it for it in context.scene.objects if PIECE in it and not _is_in_a_library(it)]


def _replace(context: bpy.types.Context, token: bpy.types.Object) -> bpy.types.Object:
    name, own = str(token[PIECE]), level_file.usable_path(context.scene)
    path = own if media_pieces.find(context.scene, own, name) else str(token.get(LEVEL))
    at = token.location / build.units_per_metre()
    # It is left for saving to drop: other handlers may be about to look at it.
    for collection in token.users_collection:
        collection.objects.unlink(token)
    if not token.library:
        token.asset_clear()
        token.name = ".token"
    return placing.add(context, path, name, at)


_is_replacing: list[bool] = []


def _replace_all(context: bpy.types.Context, complain: Callable[[str], object]) -> None:
    made = []
    _is_replacing.append(True)  # since adding a piece updates the scene
    try:
        for token in _tokens(context):
            try:
                made.append(_replace(context, token))
            except RuntimeError as error:
                complain(printable(str(error)))
        if made:
            build.select(context, made)
    finally:
        _is_replacing.clear()


def _has_lost_its_place(context: bpy.types.Context) -> bool:
    """Blender 3.4 may drop an object with a matrix of zeros."""
    last = next(reversed(context.window_manager.operators), None)
    return (
        last is not None
        and last.bl_idname == "OBJECT_OT_transform_to_mouse"
        and not last.properties.matrix.determinant()
    )


class PlaceDrop(bpy.types.Operator):
    """Put the media folder's pieces in the places of the assets that stand for them"""

    bl_idname = "sion_tower.place_drop"
    bl_label = "Add Piece"
    bl_options = {"INTERNAL"}

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        spots = (pointer.on_ground(it, event) for it in context.screen.areas)
        spot = next((it for it in spots if it is not None), None)
        if spot is not None and _has_lost_its_place(context):
            for token in _tokens(context):
                token.location = spot
        _replace_all(context, _show)
        return {"FINISHED"}


def _show(complaint: str) -> None:
    """A timer's operator has nowhere to report to."""
    bpy.context.window_manager.popup_menu(
        lambda menu, _: menu.layout.label(text=complaint, translate=False), icon="ERROR"
    )


def _place_dropped() -> None:
    for window in bpy.context.window_manager.windows:
        with bpy.context.temp_override(window=window):
            if _tokens(bpy.context):
                bpy.ops.sion_tower.place_drop("INVOKE_DEFAULT")


@persistent
def _on_edit(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    if _is_replacing or not any(PIECE in it.id.original for it in depsgraph.updates):
        return
    if bpy.app.background:
        _replace_all(bpy.context, print)
    elif not bpy.app.timers.is_registered(_place_dropped):
        # A drop moves its object under the mouse only after this.
        bpy.app.timers.register(_place_dropped)


CLASSES = (PlaceDrop,)
HANDLERS = ((bpy.app.handlers.depsgraph_update_post, _on_edit),)


def unregister() -> None:
    if bpy.app.timers.is_registered(_place_dropped):
        bpy.app.timers.unregister(_place_dropped)
