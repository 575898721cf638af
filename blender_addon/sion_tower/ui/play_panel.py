"""The Play page: Play Here, and the playtest with its table of waves."""

import bpy
from bpy.app.translations import pgettext_iface as translate

from ..core.records import Playtest
from ..live import live_check
from . import play_view
from .sidebar import SidebarPanel, paragraph, short_list


def _draw_waves(layout: bpy.types.UILayout, playtest: Playtest) -> None:
    waves = short_list(layout, "played waves", playtest.waves, 6)
    table = layout.grid_flow(row_major=True, columns=5, align=True)
    table.scale_y = 0.85
    for heading in (
        translate("Due"),
        translate("Walk"),
        translate("Alive"),
        translate("Hurt"),
        translate("Won"),
    ):
        table.label(text=heading, translate=False)
    for wave in waves:
        table.operator("sion_tower.select_wave", text=f"{wave.due} s").seconds = wave.due
        for seconds_or_count in (wave.longest_travel, wave.most_alive, wave.damage, wave.cleared):
            table.label(text="-" if seconds_or_count is None else f"{seconds_or_count:.0f}")


class PlaytestPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_playtest"
    bl_label = "Play"
    pages = ("PLAY",)

    def draw(self, context: bpy.types.Context) -> None:
        layout, level, playtest = self.layout, context.scene.sion_tower, live_check.state.playtest
        play_view.draw_buttons(layout, context)
        column = layout.column(align=True)
        column.prop(level, "player", text="")
        column.prop(level, "reach")
        column.operator("sion_tower.playtest", icon="ARMATURE_DATA")
        if playtest is None:
            return
        for trouble in short_list(layout, "troubles", playtest.troubles, 1):
            box = layout.box().column(align=True)
            box.operator(
                "sion_tower.show_object", text=trouble.object, icon="VIEWZOOM", translate=False
            ).object_name = trouble.object
            paragraph(box, context, trouble.text, "ERROR")
        _draw_waves(layout, playtest)
        paragraph(layout, context, " ".join(playtest.summary))


CLASSES = (PlaytestPanel,)
