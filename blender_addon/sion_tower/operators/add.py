"""The buttons that add the player, the relic, enemies and particles at the 3D cursor."""

from collections.abc import Callable

import bpy
from bpy.props import EnumProperty, IntProperty
from mathutils import Vector

from ..core.naming import parse_name
from ..core.records import Numbers
from ..importing import build
from ..palette import placing, stand_ins
from ..stored import roles, settings
from .base import ObjectModeOperator

# Above the floor, in metres, as in the game's own levels.
HEIGHTS = {"player": 0.79}


def add_object(
    context: bpy.types.Context, name: str, data: bpy.types.ID | None, at: Numbers
) -> bpy.types.Object:
    """`at` is a spot on the floor, in metres."""
    obj = build.place(name, data, context.collection)
    obj.location = (
        Vector(at) + Vector((0, 0, HEIGHTS.get(parse_name(name).role, 0)))
    ) * build.units_per_metre()
    return obj


def add_relic(context: bpy.types.Context, at: Numbers) -> bpy.types.Object:
    name = roles.free_name("relic")
    mesh, lift = stand_ins.best_mesh(context.scene, stand_ins.RELIC)
    return add_object(context, name, mesh, (at[0], at[1], at[2] + lift))


def cursor(context: bpy.types.Context) -> Vector:
    return context.scene.cursor.location / build.units_per_metre()


class AddPlayer(ObjectModeOperator):
    """Put the player's start at the 3D cursor"""

    bl_idname = "sion_tower.add_player"
    bl_label = "Player"

    def run(self, context: bpy.types.Context) -> None:
        obj = roles.find(context.scene, "player") or add_object(
            context, roles.free_name("player"), None, (0, 0, 0)
        )
        at = cursor(context) + Vector((0, 0, HEIGHTS["player"]))
        obj.matrix_world.translation = at * build.units_per_metre()
        build.select(context, [obj])


class AddRelic(ObjectModeOperator):
    """Put the relic at the 3D cursor"""

    bl_idname = "sion_tower.add_relic"
    bl_label = "Relic"

    def run(self, context: bpy.types.Context) -> None:
        obj = next(filter(placing.is_relic, context.view_layer.objects), None)
        if obj is None:
            obj = add_relic(context, cursor(context))
        else:
            # It stays as high over the floor as it was.
            obj.matrix_world.translation.xy = context.scene.cursor.location.xy
        build.select(context, [obj])


# Blender keeps no reference to the strings of a list that is made on demand.
_offered: dict[str, list[tuple[str, str, str]]] = {}


def word_items(role: str) -> Callable[..., list[tuple[str, str, str]]]:
    def items(
        operator: bpy.types.Operator, context: bpy.types.Context
    ) -> list[tuple[str, str, str]]:
        found = [(word, word, "") for word in settings.words(bpy.context.scene, role)]
        if found != _offered.get(role):
            _offered[role] = found
        return _offered[role]

    return items


class AddEnemy(ObjectModeOperator):
    """Add an enemy at the 3D cursor"""

    bl_idname = "sion_tower.add_enemy"
    bl_label = "Enemy"

    kind: EnumProperty(name="Kind", items=word_items("enemy"))
    seconds: IntProperty(
        name="Seconds", description="When it appears", min=0, default=roles.DEFAULT_SECONDS
    )

    def run(self, context: bpy.types.Context) -> None:
        name = roles.free_name("enemy", self.kind, self.seconds)
        build.select(context, [add_object(context, name, None, cursor(context))])


class AddParticle(ObjectModeOperator):
    """Add a particle system at the 3D cursor"""

    bl_idname = "sion_tower.add_particle"
    bl_label = "Particle"

    kind: EnumProperty(name="Kind", items=word_items("particle"))

    def run(self, context: bpy.types.Context) -> None:
        name = roles.free_name("particle", self.kind)
        build.select(context, [add_object(context, name, None, cursor(context))])


CLASSES = (AddPlayer, AddRelic, AddEnemy, AddParticle)
