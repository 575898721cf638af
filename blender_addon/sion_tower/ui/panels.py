"""The sidebar's Sion Tower tab."""

import textwrap
from collections import Counter

import bpy
from bpy.app.translations import pgettext_iface as translate

from ..core import records
from ..core.naming import parse_name
from ..host.messages import note_lines
from ..stored import chunks, settings
from ..workspace import live
from .sidebar import SidebarPanel, paragraph

MOST_ROWS = 30


class LevelPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_level"
    bl_label = "Level"

    def draw(self, context: bpy.types.Context) -> None:
        layout, level = self.layout, context.scene.sion_tower
        if not settings.is_level(context.scene):
            layout.operator("sion_tower.new_level", icon="FILE_NEW")
            layout.operator("import_scene.sion_tower", text="Import Level", icon="IMPORT")
        if not level.filepath:
            layout.label(text="Level File")
        layout.prop(level, "filepath", text="")
        row = layout.split(factor=0.5)
        row.label(text="Baked Light")
        row.prop(level, "baked_light", text="")
        if level.baked_light != "NONE" and level.is_live and live.state.is_light_stale:
            paragraph(
                layout, context, translate("The light is out of date. An export bakes it."), "LIGHT"
            )
        column = layout.column(align=True)
        column.operator("sion_tower.bake_navmesh", icon="MESH_GRID")
        column.operator("export_scene.sion_tower", icon="EXPORT")
        row = layout.row(align=True)
        row.prop(level, "is_live", toggle=True)
        row.prop(level, "shows_overlay", toggle=True)


def _draw_problem(
    layout: bpy.types.UILayout, context: bpy.types.Context, index: int, problem: records.Problem
) -> None:
    box, icon = layout.box(), "CANCEL" if problem.is_error else "ERROR"
    # The details are in English, so another language gets the rule's gist first.
    gist = translate(problem.rule)
    parts = ("" if gist == problem.rule else gist, problem.place, problem.message)
    paragraph(box, context, ": ".join(filter(None, parts)), icon)
    faint = box.column()
    faint.active = False
    paragraph(faint, context, "; ".join(filter(None, (problem.effect, problem.help))))
    if problem.rule in ("height-unplayable", "floor-height"):
        box.operator("sion_tower.ground_level", icon="TRIA_DOWN_BAR")
    if problem.objects:
        row, more = (
            box.row(align=True),
            f" +{len(problem.objects) - 1}" if len(problem.objects) > 1 else "",
        )
        row.operator(
            "sion_tower.show_problem",
            text=problem.objects[0] + more,
            icon="VIEWZOOM",
            translate=False,
        ).index = index
        if problem.renames:
            fix = row.row(align=True)
            fix.alignment = "RIGHT"
            fix.operator("sion_tower.fix_problem").index = index


class ProblemsPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_problems"
    bl_label = "Problems"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return context.scene.sion_tower.is_live and settings.is_level(context.scene)

    def draw(self, context: bpy.types.Context) -> None:
        layout, result = self.layout, live.state.result
        if result is None:
            paragraph(layout, context, live.state.failure or translate("Checking..."), "INFO")
            return
        # Until it has a file, a level cannot have the game's assets around it.
        has_file = bool(context.scene.sion_tower.filepath)
        shown = [
            it
            for it in enumerate(result.found.problems)
            if has_file or it[1].rule != "game-asset-absent"
        ]
        if not any(problem.is_error for _, problem in shown):
            layout.label(text="The level passes", icon="CHECKMARK")
        for index, problem in sorted(shown, key=lambda it: not it[1].is_error)[:MOST_ROWS]:
            _draw_problem(layout, context, index, problem)
        if len(shown) > MOST_ROWS:
            layout.label(text=f"+{len(shown) - MOST_ROWS}")
        for line in note_lines([*live.state.notes, *result.found.notes])[:MOST_ROWS]:
            paragraph(layout, context, textwrap.shorten(line, 300), "INFO")


class AddPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_add"
    bl_label = "Add at the 3D Cursor"

    def draw(self, context: bpy.types.Context) -> None:
        grid = self.layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        grid.operator("sion_tower.add_player", icon="USER")
        grid.operator("sion_tower.add_relic", icon="SOLO_ON")
        grid.operator_menu_enum("sion_tower.add_enemy", "kind", icon="GHOST_ENABLED")
        grid.operator_menu_enum("sion_tower.add_particle", "kind", icon="PARTICLES")
        row = self.layout.row()
        row.enabled = bool(context.scene.sion_tower.filepath)
        row.operator_menu_enum("sion_tower.add_body", "kind", icon="MESH_CUBE")


class ObjectPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_object"
    bl_label = "Object"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.active_object) and context.active_object.type not in ("LIGHT", "CAMERA")

    def draw(self, context: bpy.types.Context) -> None:
        layout, fields = self.layout, context.active_object.sion_tower
        layout.label(text=context.active_object.name, icon="OBJECT_DATA", translate=False)
        column = layout.column()
        column.use_property_split, column.use_property_decorate = True, False
        if not fields.is_collider:
            column.prop(fields, "role")
        if fields.role in ("body", "enemy", "particle"):
            column.prop(fields, "subject")
        if fields.role == "enemy":
            column.prop(fields, "seconds")
        if fields.role in ("body", "prop") and not chunks.is_chunk(context.active_object):
            column = layout.column(align=True)
            column.operator("sion_tower.fit_body", icon="SHADING_BBOX")
            column.operator("sion_tower.add_collider_box", icon="CUBE")


class WavesPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_waves"
    bl_label = "Enemy Waves"

    def draw(self, context: bpy.types.Context) -> None:
        waves: dict[float, Counter[str]] = {}
        for name in map(parse_name, context.view_layer.objects.keys()):
            if name.seconds is not None and name.seconds < 2**31:
                waves.setdefault(name.seconds, Counter())[name.subject] += 1
        column = self.layout.column(align=True)
        for seconds, kinds in sorted(waves.items()):
            row, enemies = (
                column.row(align=True),
                ", ".join(f"{count} {kind}" for kind, count in sorted(kinds.items())),
            )
            row.operator(
                "sion_tower.select_wave", text=f"{seconds:g} s: {enemies}", translate=False
            ).seconds = int(seconds)
            row.operator("sion_tower.retime_wave", text="", icon="TIME").seconds = int(seconds)
            row.operator("sion_tower.duplicate_wave", text="", icon="DUPLICATE").seconds = int(
                seconds
            )


class PlaytestPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_playtest"
    bl_label = "Playtest"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        column = self.layout.column(align=True)
        for field in ("player", "reach"):
            column.prop(context.scene.sion_tower, field)
        self.layout.operator("sion_tower.playtest", icon="PLAY")
        for line in live.state.playtest.summary if live.state.playtest else ():
            paragraph(self.layout, context, line, "DOT")


class BlocksPanel(SidebarPanel):
    bl_idname = "SIONTOWER_PT_blocks"
    bl_label = "Blocks"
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


CLASSES = (LevelPanel, AddPanel, ObjectPanel, WavesPanel, ProblemsPanel, PlaytestPanel, BlocksPanel)
