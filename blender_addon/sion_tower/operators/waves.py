"""Select, retime or duplicate the enemies of one time."""

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import IntProperty

from ..core.naming import parse_name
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

    def retime(
        self,
        context: bpy.types.Context,
        enemies: list[bpy.types.Object],
        models: list[bpy.types.Object],
    ) -> None:
        roles.rename_all(
            {
                obj: roles.wish_of(model)._replace(seconds=self.new_seconds)
                for obj, model in zip(enemies, models, strict=True)
            }
        )
        build.select(context, enemies)


class RetimeWave(_TimedWaveOperator):
    """Move this wave to another time"""

    bl_idname = "sion_tower.retime_wave"
    bl_label = "Retime Wave"

    def run(self, context: bpy.types.Context) -> None:
        enemies = self.enemies(context)
        self.retime(context, enemies, enemies)


class DuplicateWave(_TimedWaveOperator):
    """Copy this wave to another time"""

    bl_idname = "sion_tower.duplicate_wave"
    bl_label = "Duplicate Wave"
    suggested_delay = 20

    def run(self, context: bpy.types.Context) -> None:
        enemies = self.enemies(context)
        copies = {obj: obj.copy() for obj in enemies}
        # An object's own `users_collection` goes through every collection's objects.
        for collection in (*bpy.data.collections, *(it.collection for it in bpy.data.scenes)):
            for obj in [it for it in collection.objects if it in copies]:
                collection.objects.link(copies[obj])
        self.retime(context, list(copies.values()), enemies)


CLASSES = (SelectWave, RetimeWave, DuplicateWave)
