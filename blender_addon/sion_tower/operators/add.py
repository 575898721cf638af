"""New Level, and the buttons that add rightly named objects at the 3D cursor."""

import math
from collections.abc import Callable

import bmesh
import bpy
from bpy.props import EnumProperty, IntProperty
from mathutils import Matrix, Vector

from ..core import native
from ..core.naming import parse_name
from ..core.records import Numbers, Role
from ..host.messages import reporting_failure
from ..stored import level_file, roles, settings
from ..workspace import build

SINGLE_ROLES: tuple[Role, ...] = ("player", "relic", "navMesh")
# Above the floor, in metres, as in the game's own levels.
HEIGHTS = {"player": 0.79, "relic": 1.0}


def _mesh(
    name: str, colour: Numbers, make: Callable[[bmesh.types.BMesh], object], glow: float = 0
) -> bpy.types.Mesh:
    mesh, shape = bpy.data.meshes.new(name), bmesh.new()
    make(shape)
    shape.transform(Matrix.Scale(build.units_per_metre(), 4))
    shape.to_mesh(mesh)
    shape.free()
    mesh.materials.append(build.plain_material(name, colour, glow))
    return mesh


def _relic_mesh() -> bpy.types.Mesh:
    stretch = Matrix.Diagonal((1, 1, 2, 1))
    return _mesh(
        "gem",
        (0.1, 0.6, 1),
        lambda it: bmesh.ops.create_icosphere(it, subdivisions=1, radius=0.4, matrix=stretch),
        0.5,
    )


def _add(
    context: bpy.types.Context, name: str, data: bpy.types.ID | None, at: Numbers
) -> bpy.types.Object:
    """`at` is a spot on the floor, in metres."""
    obj = build.place(name, data, context.collection)
    obj.location = (
        Vector(at) + Vector((0, 0, HEIGHTS.get(parse_name(name).role, 0)))
    ) * build.units_per_metre()
    return obj


def _cursor(context: bpy.types.Context) -> Vector:
    return context.scene.cursor.location / build.units_per_metre()


def _add_room(context: bpy.types.Context) -> None:
    """The types and sizes are the game's own, so that its catalog suits them."""
    floor = _mesh(
        "tiles",
        (0.25, 0.27, 0.3),
        lambda it: bmesh.ops.create_grid(it, x_segments=8, y_segments=8, size=4),
    )
    wall = _mesh(
        "masonry",
        (0.45, 0.38, 0.3),
        lambda it: bmesh.ops.create_cube(it, size=1, matrix=Matrix.Diagonal((4, 0.8, 2.8, 1))),
    )
    pieces: list[tuple[str, bpy.types.Mesh, Numbers, int]]
    pieces = [("floor8x8", floor, (x, y, 0), 0) for x in (-4, 4) for y in (-4, 4)]
    for along in (-6, -2, 2, 6):
        for out in (-8.4, 8.4):
            pieces += [("wall", wall, (along, out, 1.4), 0), ("wall", wall, (out, along, 1.4), 90)]
    for body_type, mesh, at, turn in pieces:
        obj = _add(context, roles.free_name("body", body_type), mesh, at)
        obj.rotation_euler.z, obj.sion_tower.own_body = math.radians(turn), body_type


class NewLevel(build.ObjectModeOperator):
    """Start a small level that already passes, in a scene of its own unless this one is empty"""

    bl_idname = "sion_tower.new_level"
    bl_label = "New Level"

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        # Names are shared by all the scenes of a file.
        player, relic, _ = map(roles.free_name, SINGLE_ROLES)
        scene = build.scene_of_its_own(context, "Level")
        _add_room(context)
        _add(context, player, None, (0, -3, 0))
        _add(context, relic, _relic_mesh(), (0, -5.5, 0))
        for x in (-4, 4):
            _add(context, roles.free_name("enemy", "goblin", 5), None, (x, 6, 0))
        sun = _add(context, "Sun", bpy.data.lights.new("Sun", "SUN"), (-10, -10, 8))
        sun.data.energy, sun.rotation_euler = 2.5, (0.6, -0.4, 0)
        scene.camera = _add(context, "Camera", bpy.data.cameras.new("Camera"), (0, -30, 26))
        scene.camera.rotation_euler.x = math.radians(49)
        scene.world = scene.world or build.world((0.04, 0.045, 0.06))
        scene.view_settings.view_transform = "Standard"
        bpy.ops.sion_tower.bake_navmesh()
        if context.region_data:
            context.region_data.view_location, context.region_data.view_distance = (
                (0, 0, 0),
                38 * build.units_per_metre(),
            )
        return {"FINISHED"}


class _AddSingle(build.ObjectModeOperator):
    role = ""

    def execute(self, context: bpy.types.Context) -> set[str]:
        obj = context.view_layer.objects.get(self.role)
        if obj is None and self.role in bpy.data.objects:
            self.report({"ERROR"}, f'Another scene of this file has the name "{self.role}"')
            return {"CANCELLED"}
        if obj is None:
            obj = _add(
                context,
                self.role,
                _relic_mesh() if self.role == "relic" else None,
                _cursor(context),
            )
        else:
            obj.matrix_world.translation = (
                _cursor(context) + Vector((0, 0, HEIGHTS[self.role]))
            ) * build.units_per_metre()
        build.select(context, [obj])
        return {"FINISHED"}


class AddPlayer(_AddSingle):
    """Put the player's start at the 3D cursor"""

    bl_idname = "sion_tower.add_player"
    bl_label = "Player"
    role = "player"


class AddRelic(_AddSingle):
    """Put the relic at the 3D cursor"""

    bl_idname = "sion_tower.add_relic"
    bl_label = "Relic"
    role = "relic"


# Blender keeps no reference to the strings of a list that is made on demand.
_offered: dict[str, list[tuple[str, str, str]]] = {}


def _words(role: str) -> Callable[..., list[tuple[str, str, str]]]:
    def items(
        operator: bpy.types.Operator, context: bpy.types.Context
    ) -> list[tuple[str, str, str]]:
        found = [(word, word, "") for word in settings.words(bpy.context.scene, role)]
        if found != _offered.get(role):
            _offered[role] = found
        return _offered[role]

    return items


class AddEnemy(build.ObjectModeOperator):
    """Add an enemy at the 3D cursor"""

    bl_idname = "sion_tower.add_enemy"
    bl_label = "Enemy"

    kind: EnumProperty(name="Kind", items=_words("enemy"))
    seconds: IntProperty(
        name="Seconds", description="When it appears", min=0, default=roles.DEFAULT_SECONDS
    )

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        build.select(
            context,
            [
                _add(
                    context,
                    roles.free_name("enemy", self.kind, self.seconds),
                    None,
                    _cursor(context),
                )
            ],
        )
        return {"FINISHED"}


class AddParticle(build.ObjectModeOperator):
    """Add a particle system at the 3D cursor"""

    bl_idname = "sion_tower.add_particle"
    bl_label = "Particle"

    kind: EnumProperty(name="Kind", items=_words("particle"))

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        build.select(
            context, [_add(context, roles.free_name("particle", self.kind), None, _cursor(context))]
        )
        return {"FINISHED"}


class AddBody(build.ObjectModeOperator):
    """Add a body from the catalog of the level's media folder, standing on the 3D cursor"""

    bl_idname = "sion_tower.add_body"
    bl_label = "Catalog Body"

    kind: EnumProperty(name="Kind", items=_words("body"))

    def _find_mesh(self, scene: bpy.types.Scene) -> bpy.types.Mesh:
        alike = [
            it.data
            for it in scene.objects
            if it.type == "MESH"
            and it.sion_tower.role == "body"
            and it.sion_tower.subject == self.kind
        ]
        if alike:
            return max(alike, key=lambda mesh: mesh.name == self.kind)
        reply = native.import_body(
            level_file.path_of(scene),
            settings.has_classic_lighting(scene.sion_tower.lighting),
            self.kind,
        )
        if not reply.model.meshes:
            raise RuntimeError(reply.warnings[0])
        return build.meshes(reply.model)[0]

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        if not self.kind:
            raise RuntimeError("choose a level file in a media folder that has a catalog")
        mesh = self._find_mesh(context.scene)
        obj = _add(context, roles.free_name("body", self.kind), mesh, _cursor(context))
        obj.location.z -= min((vertex.co.z for vertex in mesh.vertices), default=0)
        build.select(context, [obj])
        return {"FINISHED"}


CLASSES = (NewLevel, AddPlayer, AddRelic, AddEnemy, AddParticle, AddBody)
