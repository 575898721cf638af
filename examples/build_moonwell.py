"""Builds the example level, Moonwell, and saves it as a .blend file.

tools/blender -b -P examples/build_moonwell.py -- moonwell.blend
"""

import math
import random
import sys
from collections.abc import Callable, Sequence

import bmesh
import bpy
from mathutils import Matrix, Vector

Triple = Sequence[float]
HALF = 10  # of the yard, in metres
PILLARS = [(x, y) for x in (-5, 5) for y in (-5, 5)]
CRATES = [(-9, 9), (9, -9), (9, 9)]
GATES = {"north": (0, 9), "west": (-9, 0), "east": (9, 0)}
WAVES = [
    ("goblin", 3, "north"),
    ("goblin", 3, "west"),
    ("goblin", 3, "east"),
    ("demon", 15, "west"),
    ("demon", 15, "east"),
    ("goblin", 18, "north"),
    ("golem", 30, "north"),
    ("goblin", 34, "west"),
    ("goblin", 34, "east"),
]


def masonry(name: str, colour: Triple, columns: int, rows: int, stagger: float) -> bpy.types.Image:
    """Stones of slightly different shades, with dark joints."""
    size, chance = 128, random.Random(name)
    shades = [chance.uniform(0.8, 1.1) for _ in range(columns * rows)]
    pixels: list[float] = []
    for y in range(size):
        row, in_row = divmod(y * rows / size, 1)
        for x in range(size):
            column, in_column = divmod(x * columns / size + stagger * row, 1)
            edge = min(min(in_row, 1 - in_row) / rows, min(in_column, 1 - in_column) / columns)
            shade = shades[int(row) * columns + int(column) % columns] * min(0.45 + edge * 36, 1)
            grain = chance.choice((0.96, 1, 1.04))
            pixels += [*(it * shade * grain for it in colour), 1]
    image = bpy.data.images.new(name, size, size)
    image.pixels = pixels
    image.pack()
    return image


def material(
    name: str, colour: Triple = (1, 1, 1), image: bpy.types.Image = None, glow: float = 0
) -> bpy.types.Material:
    made = bpy.data.materials.new(name)
    made.use_nodes = made.use_backface_culling = True
    shader = made.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = made.diffuse_color = (*colour, 1)
    shader.inputs["Roughness"].default_value = 0.9
    (shader.inputs.get("Emission Color") or shader.inputs["Emission"]).default_value = (*colour, 1)
    shader.inputs["Emission Strength"].default_value = glow
    if image:
        texture = made.node_tree.nodes.new("ShaderNodeTexImage")
        texture.image = image
        made.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    return made


Part = Callable[[bmesh.types.BMesh], object]


def box(size: Triple, at: Triple) -> Part:
    matrix = Matrix.LocRotScale(at, None, size)
    return lambda shape: bmesh.ops.create_cube(shape, size=1, matrix=matrix)


def drum(bottom: float, top: float, radius: float, top_radius: float, sides: int = 12) -> Part:
    matrix = Matrix.Translation((0, 0, (bottom + top) / 2))
    return lambda shape: bmesh.ops.create_cone(
        shape,
        cap_ends=True,
        segments=sides,
        radius1=radius,
        radius2=top_radius,
        depth=top - bottom,
        matrix=matrix,
    )


def mesh(name: str, *parts: tuple[bpy.types.Material, Part]) -> bpy.types.Mesh:
    """Joins the parts, and maps each face flat, two metres to a texture."""
    made, shape = bpy.data.meshes.new(name), bmesh.new()
    for paint, add in parts:
        if paint.name not in made.materials:
            made.materials.append(paint)
        before = set(shape.faces)
        add(shape)
        for face in set(shape.faces) - before:
            face.material_index = made.materials.find(paint.name)
    shape.normal_update()
    uvs = shape.loops.layers.uv.new("UVMap")
    for face in shape.faces:
        facing = max(range(3), key=lambda axis: round(abs(face.normal[axis]), 3))
        for loop in face.loops:
            loop[uvs].uv = [it / 2 for axis, it in enumerate(loop.vert.co) if axis != facing]
    shape.to_mesh(made)
    return made


def place(name: str, data: bpy.types.ID | None, at: Triple, turn: float = 0) -> bpy.types.Object:
    obj = bpy.data.objects.new(name, data)
    obj.location, obj.rotation_euler.z = at, math.radians(turn)
    bpy.context.scene.collection.objects.link(obj)
    return obj


def aim(obj: bpy.types.Object, target: Triple) -> None:
    obj.rotation_euler = (Vector(target) - obj.location).to_track_quat("-Z", "Y").to_euler()


def light(name: str, kind: str, colour: Triple, power: float, at: Triple) -> bpy.types.Object:
    data = bpy.data.lights.new(name, kind)
    data.color, data.energy = colour, power
    return place(name, data, at)


def build_walls(stone: bpy.types.Material, wood: bpy.types.Material) -> None:
    merlons = [(stone, box((0.8, 0.8, 0.6), (x, 0, 3.1))) for x in (-4 / 3, 0, 4 / 3)]
    wall = mesh("wall", (stone, box((4, 0.8, 2.8), (0, 0, 1.4))), *merlons)
    posts = [(stone, box((0.9, 1, 3.2), (x, 0, 1.6))) for x in (-1.55, 1.55)]
    lintel, door = (stone, box((4, 1, 0.8), (0, 0, 3.6))), (wood, box((2.2, 0.3, 3.2), (0, 0, 1.6)))
    gate = mesh("gate", *posts, lintel, door)
    parapet = mesh("parapet", (stone, box((4, 0.8, 0.9), (0, 0, 0.45))))
    out = HALF + 0.4
    for along in range(-8, 9, 4):
        data = gate if along == 0 else wall
        for at, turn in (((along, out, 0), 0), ((-out, along, 0), 90), ((out, along, 0), 90)):
            place(f"scene-{data.name}.001", data, at, turn)
        place("scene-parapet.001", parapet, (along, -out, 0))
    turret = mesh("turret", (stone, drum(0, 4.4, 1, 0.9)), (wood, drum(4.4, 6.2, 1.25, 0)))
    for x in (-out - 0.3, out + 0.3):
        place("scene-turret.001", turret, (x, out + 0.3, 0))


def build_yard() -> None:
    flags = material("Flagstones", image=masonry("flagstones", (0.62, 0.63, 0.66), 2, 2, 0))
    stone = material("Stone", image=masonry("stone", (0.7, 0.64, 0.56), 3, 6, 0.5))
    wood = material("Wood", image=masonry("planks", (0.55, 0.36, 0.2), 8, 1, 0))
    ember = material("Ember", (1, 0.35, 0.05), glow=1)
    crystal = material("Crystal", (0.15, 0.7, 1), glow=0.6)
    # The game lights vertices, not pixels, so a floor needs plenty of them.
    floor = mesh(
        "floor", (flags, lambda it: bmesh.ops.create_grid(it, x_segments=12, y_segments=12, size=2))
    )
    for x in range(-8, 9, 4):
        for y in range(-8, 9, 4):
            place("scene-floor.001", floor, (x, y, 0))
    build_walls(stone, wood)
    base, shaft = (stone, box((1, 1, 0.3), (0, 0, 0.15))), (stone, drum(0.3, 1.9, 0.36, 0.28))
    pillar = mesh(
        "pillar",
        base,
        shaft,
        (stone, drum(1.9, 2.2, 0.28, 0.5)),
        (ember, drum(2.2, 2.6, 0.36, 0, 6)),
    )
    for x, y in PILLARS:
        place("scene-pillar.001", pillar, (x, y, 0))
        place("particle.embers.001", None, (x, y, 2.5))
    for x in (-5, 5):
        light("Brazier", "POINT", (1, 0.45, 0.15), 130, (x, 5, 3.2))
    crate = mesh("crate", (wood, box((1.1, 1.1, 1.1), (0, 0, 0.55))))
    for x, y in CRATES:
        place("scene-crate.001", crate, (x, y, 0))
    place(
        "scene-well.001",
        mesh(
            "well", (stone, drum(0, 0.7, 1.5, 1.35, 16)), (crystal, drum(0.7, 0.72, 1.1, 1.1, 16))
        ),
        (0, 0, 0),
    )
    place(
        "relic",
        mesh("crystal", (crystal, drum(-0.6, 0, 0, 0.45, 6)), (crystal, drum(0, 1.1, 0.45, 0, 6))),
        (0, 0, 1.8),
    )


def build_navmesh() -> None:
    """Squares of two metres, less those that something stands on."""
    blocked = {*PILLARS, *CRATES, (-1, -1), (-1, 1), (1, -1), (1, 1)}
    centres = range(1 - HALF, HALF, 2)
    squares = [(x, y) for x in centres for y in centres if (x, y) not in blocked]
    corners = [
        (x + dx, y + dy, 0) for x, y in squares for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    data = bpy.data.meshes.new("navMesh")
    data.from_pydata(corners, [], [range(4 * i, 4 * i + 4) for i in range(len(squares))])
    navmesh = place("navMesh", data, (0, 0, 0))
    navmesh.display_type, navmesh.hide_render = "WIRE", True


def build() -> None:
    bpy.ops.wm.read_homefile(use_empty=True)
    scene = bpy.context.scene
    build_yard()
    build_navmesh()
    place("player", None, (0, -4, 0.79))
    for kind, seconds, gate in WAVES:
        place(f"enemy.{kind}.{seconds}.001", None, (*GATES[gate], 0))
    aim(light("Moon", "SUN", (0.6, 0.72, 1), 0.7, (-12, -8, 14)), (0, 0, 0))
    beam = light("Moonbeam", "SPOT", (0.55, 0.85, 1), 2200, (3, -3, 10))
    beam.data.spot_size, beam.data.spot_blend = math.radians(45), 0.4
    aim(beam, (0, 0, 0))
    scene.camera = place("Camera", bpy.data.cameras.new("Camera"), (9, -24, 17))
    scene.camera.data.lens = 36
    aim(scene.camera, (0, -0.5, 0))
    scene.world = bpy.data.worlds.new("Night")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (
        0.012,
        0.016,
        0.035,
        1,
    )
    scene.view_settings.view_transform = "Standard"


if __name__ == "__main__":
    build()
    bpy.context.scene.sion_tower.baked_light = "DRAFT"
    bpy.ops.wm.save_as_mainfile(filepath=sys.argv[-1], relative_remap=False)
