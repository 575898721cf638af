"""Select, retime or duplicate the enemies of one time."""

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import IntProperty

from ..core.naming import parse_name
from ..host.messages import reporting_failure
from ..stored import roles
from ..workspace import build


class _WaveOperator(build.ObjectModeOperator):
    seconds: IntProperty(name="Wave", min=0, options={"HIDDEN"})

    def enemies(self, context: bpy.types.Context) -> list[bpy.types.Object]:
        found = [
            obj
            for obj in context.view_layer.objects
            if parse_name(obj.name).seconds == self.seconds and not obj.library
        ]
        if not found:
            raise RuntimeError(
                translate(
                    "no enemy comes at that time but instances: edit those in their collection"
                )
            )
        return found


class SelectWave(_WaveOperator):
    """Select the enemies of this wave"""

    bl_idname = "sion_tower.select_wave"
    bl_label = "Select Wave"

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        build.select(context, self.enemies(context))
        return {"FINISHED"}


class _TimedWaveOperator(_WaveOperator):
    new_seconds: IntProperty(name="Seconds", description="When it appears", min=0)
    suggested_delay = 0

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        self.new_seconds = self.seconds + self.suggested_delay
        return set(context.window_manager.invoke_props_dialog(self, width=220))

    def retime(
        self, context: bpy.types.Context, enemies: list[bpy.types.Object], kinds: list[str]
    ) -> set[str]:
        for obj, kind in zip(enemies, kinds, strict=True):
            roles.rename(obj, "enemy", kind, self.new_seconds)
        build.select(context, enemies)
        return {"FINISHED"}


class RetimeWave(_TimedWaveOperator):
    """Move this wave to another time"""

    bl_idname = "sion_tower.retime_wave"
    bl_label = "Retime Wave"

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        enemies = self.enemies(context)
        return self.retime(context, enemies, [obj.sion_tower.subject for obj in enemies])


class DuplicateWave(_TimedWaveOperator):
    """Copy this wave to another time"""

    bl_idname = "sion_tower.duplicate_wave"
    bl_label = "Duplicate Wave"
    suggested_delay = 20

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        enemies = self.enemies(context)
        copies = [obj.copy() for obj in enemies]
        for obj, copy in zip(enemies, copies, strict=True):
            for collection in obj.users_collection:
                collection.objects.link(copy)
        return self.retime(context, copies, [obj.sion_tower.subject for obj in enemies])


CLASSES = (SelectWave, RetimeWave, DuplicateWave)
