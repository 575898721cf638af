"""Select, retime or duplicate the enemies of one time."""

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import IntProperty

from ..core.naming import parse_name
from ..core.records import WantedName
from ..importing import build
from ..stored import roles
from .base import ObjectModeOperator


class _WaveOperator(ObjectModeOperator):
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

    def run(self, context: bpy.types.Context) -> None:
        build.select(context, self.enemies(context))


class _TimedWaveOperator(_WaveOperator):
    new_seconds: IntProperty(name="Seconds", description="When it appears", min=0)
    suggested_delay = 0

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        self.new_seconds = self.seconds + self.suggested_delay
        return set(context.window_manager.invoke_props_dialog(self, width=220))

    def retimed(self, enemy: bpy.types.Object) -> WantedName:
        return roles.wish_of(enemy)._replace(seconds=self.new_seconds)


class RetimeWave(_TimedWaveOperator):
    """Move this wave to another time"""

    bl_idname = "sion_tower.retime_wave"
    bl_label = "Retime Wave"

    def run(self, context: bpy.types.Context) -> None:
        enemies = self.enemies(context)
        roles.rename_all({it: self.retimed(it) for it in enemies})
        build.select(context, enemies)


class DuplicateWave(_TimedWaveOperator):
    """Copy this wave to another time"""

    bl_idname = "sion_tower.duplicate_wave"
    bl_label = "Duplicate Wave"
    suggested_delay = 20

    def run(self, context: bpy.types.Context) -> None:
        copies = {obj: obj.copy() for obj in self.enemies(context)}
        # An object's own `users_collection` goes through every collection's objects.
        for collection in (*bpy.data.collections, *(it.collection for it in bpy.data.scenes)):
            for obj in [it for it in collection.objects if it in copies]:
                collection.objects.link(copies[obj])
        roles.rename_all({copy: self.retimed(obj) for obj, copy in copies.items()})
        build.select(context, copies.values())


CLASSES = (SelectWave, RetimeWave, DuplicateWave)
