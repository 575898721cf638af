"""The palette: the media folder's pieces, and the tools that build with them."""

from collections.abc import Sequence

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import StringProperty

from ..core.records import Piece
from ..palette import shown_pieces, thumbnails
from . import sidebar
from .sidebar import SidebarPanel, paragraph

COLUMNS, ALL_COLUMNS, MOST_AT_ONCE = 3, 8, 48


def _found(context: bpy.types.Context) -> list[Piece]:
    words = context.window_manager.sion_tower_search.casefold().split()
    return [
        it
        for it in shown_pieces.state.palette.pieces
        if all(word in f"{it.name} {translate(it.name)} {it.subject}".casefold() for word in words)
    ]


def _draw_grid(
    layout: bpy.types.UILayout, pieces: Sequence[Piece], columns: int, size: float
) -> None:
    for first in range(0, len(pieces), columns):
        row = layout.split(factor=1 / columns, align=True)
        for piece in pieces[first : first + columns]:
            cell = row.column(align=True)
            cell.template_icon(icon_value=thumbnails.icon(piece), scale=size)
            is_ours = piece.shelf == "groups"
            button = cell.operator("sion_tower.add_piece", text=piece.name, translate=is_ours)
            button.piece = piece.name
        for _ in range(first + columns - len(pieces)):
            row.column()


class AllPieces(bpy.types.Panel):
    """Show all the pieces at once"""

    bl_idname = "SIONTOWER_PT_all_pieces"
    bl_label = "All Pieces"
    bl_space_type = "VIEW_3D"
    bl_region_type = "HEADER"
    bl_ui_units_x = 32

    def draw(self, context: bpy.types.Context) -> None:
        pieces = _found(context)
        _draw_grid(self.layout, pieces[:MOST_AT_ONCE], ALL_COLUMNS, 3.2)
        if len(pieces) > MOST_AT_ONCE:
            more = translate("Search for the other {count}")
            self.layout.label(text=more.format(count=len(pieces) - MOST_AT_ONCE))


class PalettePanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_palette"
    bl_label = "Palette"
    pages = ("BUILD",)

    def draw(self, context: bpy.types.Context) -> None:
        layout, manager = self.layout.column(align=True), context.window_manager
        row = layout.row(align=True)
        row.operator("sion_tower.draw_room", text="Room")
        row.operator("sion_tower.draw_wall", text="Wall")
        row.operator("sion_tower.toggle_doorway")
        row.operator("sion_tower.snap_pieces", text="", icon="SNAP_ON")
        if not shown_pieces.state.palette.pieces:
            advice = translate(
                "For the game's pieces, choose a Level File in its media/levels folder."
            )
            paragraph(layout, context, advice, "INFO")
            return
        row = layout.row(align=True)
        row.prop(manager, "sion_tower_search", text="", icon="VIEWZOOM")
        sidebar.draw_arrows(row, "palette")
        row.popover(AllPieces.bl_idname, text="", icon="IMGDISPLAY")
        row.operator("sion_tower.open_asset_library", text="", icon="ASSET_MANAGER")
        pieces = _found(context)
        if not pieces:
            layout.label(text="No piece has that name")
            return
        _draw_grid(layout, sidebar.part_of("palette", pieces, 2 * COLUMNS), COLUMNS, 2)


def _start_again(manager: bpy.types.WindowManager, context: bpy.types.Context) -> None:
    sidebar.turn_to("palette", 0)


CLASSES = (AllPieces, PalettePanel)
_SEARCH = StringProperty(name="Search", options={"TEXTEDIT_UPDATE"}, update=_start_again)
PROPERTIES = ((bpy.types.WindowManager, "sion_tower_search", _SEARCH),)
