"""The panels that add objects and edit them: markers, roles, waves and blocks."""

from collections import Counter, defaultdict

import bpy

from ..core.naming import parse_name
from ..host.messages import kind_in_words
from ..stored import chunks
from .sidebar import SidebarPanel, short_list


class ObjectPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_object"
    bl_label = "Object"
    pages = ("BUILD", "WAVES")

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        obj = context.active_object
        return super().poll(context) and bool(obj) and obj.type not in ("LIGHT", "CAMERA")

    def draw(self, context: bpy.types.Context) -> None:
        layout, fields = self.layout, context.active_object.sion_tower
        column = layout.column(align=True)
        column.label(text=context.active_object.name, icon="OBJECT_DATA", translate=False)
        column.use_property_split, column.use_property_decorate = True, False
        if not fields.is_collider:
            column.prop(fields, "role")
        if fields.role in ("body", "enemy", "particle"):
            column.prop(fields, "selection_subject")
        if fields.role == "enemy":
            column.prop(fields, "selection_seconds")
        if fields.role in ("body", "prop") and not chunks.is_chunk(context.active_object):
            row = layout.row(align=True)
            row.operator("sion_tower.fit_body")
            row.operator("sion_tower.add_collider_box", text="Add Box")


class WavesPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_waves"
    bl_label = "Markers and Waves"
    pages = ("WAVES",)

    def draw(self, context: bpy.types.Context) -> None:
        grid = self.layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        grid.operator("sion_tower.add_player", icon="USER")
        grid.operator("sion_tower.add_relic", icon="SOLO_ON")
        grid.operator_menu_enum("sion_tower.add_enemy", "kind", icon="GHOST_ENABLED")
        grid.operator_menu_enum("sion_tower.add_particle", "kind", icon="PARTICLES")
        waves: dict[float, Counter[str]] = defaultdict(Counter)
        for name in map(parse_name, context.view_layer.objects.keys()):
            if name.seconds is not None and name.seconds < 2**31:
                waves[name.seconds][name.subject] += 1
        column = self.layout.column(align=True)
        for seconds in short_list(column, "waves", sorted(waves), 5):
            row = column.row(align=True)
            enemies = ", ".join(
                f"{count} {kind_in_words(kind, count)}"
                for kind, count in sorted(waves[seconds].items())
            )
            buttons = (
                row.operator(
                    "sion_tower.select_wave", text=f"{seconds:g} s: {enemies}", translate=False
                ),
                row.operator("sion_tower.retime_wave", text="", icon="TIME"),
                row.operator("sion_tower.duplicate_wave", text="", icon="DUPLICATE"),
            )
            for button in buttons:
                button.seconds = int(seconds)


class BlocksPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_blocks"
    bl_label = "Blocks"
    pages = ("BUILD",)
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, level = self.layout, context.scene.sion_tower
        layout.prop(level, "block_size")
        column = layout.column(align=True)
        column.operator("sion_tower.draw_blocks", icon="GREASEPENCIL")
        column.operator("sion_tower.fill_blocks", icon="MESH_CUBE")
        column.operator("sion_tower.generate_terrain", icon="RNDCURVE")
        layout.prop(level, "tiles")
        layout.operator("sion_tower.rebuild_blocks", icon="FILE_REFRESH")


CLASSES = (WavesPanel, ObjectPanel, BlocksPanel)
