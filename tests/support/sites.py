"""Generated levels to bake. Runs inside Blender, on a support.kit.Kit."""

import math
import random

from mathutils import Matrix

KINDS = ("rooms", "maze", "hall", "diagonal", "tower", "blocks", "terrain")
HEIGHT = 2.8


class Site:
    def __init__(self, kit, seed):
        self.kit, self.chance, self.meshes = kit, random.Random(seed), {}
        self.widest = ("goblin", "demon", "golem")[seed % 3]

    def body(self, kind, size, x, y, turn=0.0):
        """A box that stands on the ground. Those of one size are one type."""
        name = f"{kind}{round(size[0] * 100)}x{round(size[1] * 100)}"
        if name not in self.meshes:
            self.meshes[name] = self.kit.shape(name, size=1, matrix=Matrix.Diagonal((*size, 1)))
        obj = self.kit.add(f"scene-{name}.001", self.meshes[name], (x, y, size[2] / 2))
        obj.rotation_euler.z, obj.sion_tower.own_body = turn, name

    def wall(self, start, end, thickness=0.6):
        length = math.dist(start, end)
        pieces = math.ceil(length / 4)
        turn = math.atan2(end[1] - start[1], end[0] - start[0])
        for part in ((i + 0.5) / pieces for i in range(pieces)):
            x, y = (a + (b - a) * part for a, b in zip(start, end, strict=True))
            self.body("wall", (length / pieces, thickness, HEIGHT), x, y, turn)

    def wall_with_door(self, start, end, width):
        length, middle = math.dist(start, end), self.chance.uniform(0.35, 0.65)
        for corner, part in (
            (start, middle - width / 2 / length),
            (end, middle + width / 2 / length),
        ):
            self.wall(corner, [a + (b - a) * part for a, b in zip(start, end, strict=True)])

    def yard(self, width, depth):
        """From the origin to (width, depth), with walls all round."""
        floor = self.kit.quad("floor", 0.5)
        floor.transform(Matrix.Diagonal((width, depth, 1, 1)))
        self.kit.add("scene-floor", floor, (width / 2, depth / 2, 0)).sion_tower.own_body = "floor"
        corners = [(0, 0), (width, 0), (width, depth), (0, depth)]
        for i in range(4):
            self.wall(corners[i - 1], corners[i])

    def rooms(self):
        side, columns, rows = self.chance.choice((7, 8, 10)), 3, self.chance.choice((2, 3))
        self.yard(side * columns, side * rows)
        for x in range(0, side * columns, side):
            for y in range(0, side * rows, side):
                for end in ((x, y + side),) * (x > 0) + ((x + side, y),) * (y > 0):
                    self.wall_with_door((x, y), end, self.chance.choice((1.2, 1.6, 2.4, 3)))
        return [
            (x + side / 2, y + side / 2)
            for x in range(0, side * columns, side)
            for y in range(0, side * rows, side)
        ]

    def maze(self):
        side, count = self.chance.choice((3, 4)), 6
        self.yard(side * count, side * count)
        for x in range(1, count):
            for y in range(1, count):
                # A binary tree: each inner corner grows one wall, so every square can be reached.
                step = self.chance.choice(((1, 0), (0, 1)))
                self.wall((x * side, y * side), ((x + step[0]) * side, (y + step[1]) * side), 0.4)
        return [((x + 0.5) * side, (y + 0.5) * side) for x in range(count) for y in range(count)]

    def scatter(self, width, depth, count, put):
        """Keeps a strip along two sides free, and returns spots on it."""
        self.yard(width, depth)
        for _ in range(count):
            put(self.chance.uniform(2.5, width - 2.5), self.chance.uniform(5, depth - 5))
        return [(x, y) for x in range(2, width - 1, 3) for y in (1.6, depth - 1.6)]

    def hall(self):
        furniture = [
            ("table", (2, 1, 0.9)),
            ("crate", (0.7, 0.7, 0.7)),
            ("column", (0.8, 0.8, HEIGHT)),
        ]
        return self.scatter(
            self.chance.choice((20, 24)),
            self.chance.choice((24, 32)),
            22,
            lambda x, y: self.body(
                *self.chance.choice(furniture), x, y, self.chance.choice((0, math.pi / 2))
            ),
        )

    def diagonal(self):
        return self.scatter(
            26,
            26,
            7,
            lambda x, y: self.body(
                "slant", (5, 0.5, HEIGHT), x, y, self.chance.uniform(0, math.pi)
            ),
        )

    def tower(self):
        self.yard(26, 26)
        radius, turn = self.chance.uniform(4, 7), self.chance.uniform(0, 6)
        ring = [
            (math.cos(it), math.sin(it))
            for it in (turn + 0.3 + i / 24 * (2 * math.pi - 0.6) for i in range(25))
        ]
        corners = [
            (x * r, y * r, z)
            for x, y in ring
            for r, z in ((radius, 0), (radius + 0.7, 0), (radius + 0.7, 6), (radius, 6))
        ]
        faces = [
            (4 * i + j, 4 * i + 4 + j, 4 * i + 4 + (j + 1) % 4, 4 * i + (j + 1) % 4)
            for i in range(24)
            for j in range(4)
        ]
        mesh = self.kit.mesh("tower", corners, [*faces, (0, 1, 2, 3), (99, 98, 97, 96)])
        self.kit.add("scene-tower", mesh, (13, 13, 0)).sion_tower.own_body = "tower"
        return [(13, 13), (2, 2), (24, 2), (2, 24), (24, 24), (13, 2)]

    def fill(self, x, y, z, size, **options):
        self.kit.scene.cursor.location = (x, y, z)
        self.kit.bpy.ops.sion_tower.fill_blocks(size=size, **options)

    def blocks(self):
        self.fill(0, 0, -2, (14, 14, 3))
        self.fill(2, 2, 0, (12, 12, 2), remove=True)
        for _ in range(9):
            size = self.chance.choice(((1, 1, 2), (3, 1, 1), (1, 3, 2)))
            self.fill(2 * self.chance.randrange(3, 9), 2 * self.chance.randrange(3, 9), 0, size)
        return [(x, y) for x in (4, 14, 24) for y in (4, 24)]

    def terrain(self):
        side = self.chance.choice((16, 20, 24))
        self.kit.bpy.ops.sion_tower.generate_terrain(
            seed=self.chance.randrange(1000), size=(side, side, 6)
        )
        self.kit.add("player", at=(0, 0, 0.79))
        self.kit.bpy.ops.sion_tower.bake_navmesh()
        self.kit.objects.remove(self.kit.objects["player"])
        faces = sorted(self.kit.objects["navMesh"].data.polygons, key=lambda it: -it.area)
        return [tuple(it.center.xy) for it in faces[:30]]


def build(kit, kind, seed):
    site = Site(kit, seed)
    spots = getattr(site, kind)()
    site.chance.shuffle(spots)
    kit.add("player", at=(*spots[0], 0.79))
    kit.add("relic", at=(*spots[0], 3))
    kit.add("Sun", kit.bpy.data.lights.new("Sun", "SUN"))
    for number, spot in enumerate(spots[1:6]):
        kit.add(f"enemy.{'goblin' if number else site.widest}.{5 * number}.001", at=(*spot, 1.4))
