"""Levels that load, and play wrongly. The yard's player stands at (-5, 0), and its goblin comes at
(7, 0). Each slip was run in the game, beside the look-alike that is listed for it."""

from .level import QUARTER_TURN, WALL, YARD, node, square
from .slips import add, both, drop, grid, swap, walk

GOBLIN = "enemy.goblin.10.001"
FLOOR = "moonwell_floor.mesh"


def player_at(height):
    return swap('y="0.79"', f'y="{height}"')


def enemy(kind, at):
    return both(drop(GOBLIN), add(f"enemy.{kind}.10.001", at))


def raised(height):
    return walk([[(x, height, z) for x, _, z in it] for it in YARD])


def wall(x, z, is_along_z=False, length=4):
    turn = QUARTER_TURN if is_along_z else "0 0 0 1"
    name = f"scene-wall.at_{x}_{z}"
    return lambda level: level.add(node(name, f"{x} 0 {z}", WALL, turn, f"{length / 4} 1 1"))


def partition(door):
    """A wall across the yard at x = 1, with a doorway at z = 0 and the navmesh through it."""
    walls = [wall(1, side * (door / 2 + along), True) for side in (-1, 1) for along in (2, 6, 10)]
    bands = ((-10, 9.875), (-0.125, 0.25), (0.125, 9.875))
    rooms = [
        it
        for x, width in ((-10, 10), (2, 8))
        for z, depth in bands
        for it in square(x, z, width, depth)
    ]
    return both(*walls, walk(rooms + square(0, -0.125, 2, 0.25)), enemy("goblin", "-8 0 8"))


def cell(x, z):
    """Four walls round a spot."""
    return both(wall(x - 2, z, True), wall(x + 2, z, True), wall(x, z - 2), wall(x, z + 2))


def gap(width):
    """In the east wall, from z = 0 on."""
    return both(drop("scene-wall.east2"), wall(12, 2 + width, True))


def roof(height):
    body = """<body name="roof" type="2"><shape type="aabb">
        <minPos x="-2" y="0" z="-2"/><maxPos x="2" y="0.1" z="2"/></shape></body>"""
    tiles = [(x, z) for x in range(-10, 11, 4) for z in range(-10, 11, 4)]
    return both(
        swap("</bodies>", f"{body}</bodies>", "catalog"),
        *(add(f"scene-roof.{i}", f"{x} {height} {z}", FLOOR) for i, (x, z) in enumerate(tiles)),
    )


def flipped(triangles, number):
    return [it[::-1] if i == number else it for i, it in enumerate(triangles)]


PORCH = [((0, 0, 10), (0, 0, 10.65), (10, 0, 10.65)), ((0, 0, 10), (10, 0, 10.65), (10, 0, 10))]
RAMP = [[(x, max(x, 0), z) for x, _, z in it] for it in YARD]
# Between neighbouring triangles an enemy goes straight, even if they make a notch.
NOTCH = [((0, 0, -9), (0, 0, -3), (10, 0, 3)), ((0, 0, -3), (0, 0, -9), (-8, 0, 3))]

# (rule, slip, words in its message or help)
SLIPS = [
    ("height-unplayable", player_at(1), "spells pass over goblins"),
    ("height-unplayable", both(player_at(1.5), enemy("demon", "7 0 0")), "over demons"),
    ("height-unplayable", both(raised(2.5), player_at(3.29)), "move the whole level down by 2.5 m"),
    ("height-unplayable", both(raised(-4), player_at(-3.21)), "no enemy can reach the player"),
    ("height-unplayable", walk(RAMP), "the navmesh is at y = 6.7"),
    ("enemy-unhittable", roof(1), "no spell can reach"),
    ("spawn-stalls", enemy("goblin", "1 1.4 7"), "put its marker at y = 0"),
    ("spawn-stalls", enemy("goblin", "5 0 6"), "stuck at x = 4.9, z = 5.9"),
    ("spawn-in-obstacle", both(enemy("goblin", "6 0 10.6"), walk(YARD + PORCH)), "scene-crate.001"),
    (
        "navmesh-through-obstacle",
        add("scene-crate.002", "2 0 0"),
        '"scene-crate.002" at x = 2, z = 0',
    ),
    ("navmesh-through-obstacle", wall(1, 5, True), "bake the navmesh again"),
    (
        "route-through-obstacle",
        both(walk(NOTCH), wall(0, 0.5, True), enemy("goblin", "7 0 0")),
        'through "scene-wall.at_0_0.5"',
    ),
    ("level-open", gap(1), "gap of 1.0 m at x = 1"),
    ("level-open", drop("scene-wall.west2"), "gap of 4.0 m at x = -1"),
    (
        "level-open",
        both(*(drop(f"scene-wall.west{it}") for it in (-10, -6, -2, 2, 6, 10))),
        "nothing stops",
    ),
    ("player-shut-out", partition(0.5), "gap of 0.5 m at x = "),
    ("collider-too-long", wall(0, 20, length=13.6), "1.8 m beyond"),
    ("floor-height", add("scene-floor.002", "2 0.5 0", FLOOR), "sink into"),
    ("navmesh-endless", walk(flipped(grid(3), 8)), "face one way"),
    ("navmesh-too-large", walk(grid(40)), "3200 triangles"),
]

HARMLESS = [
    player_at(0.95),
    both(player_at(1.3), enemy("demon", "7 0 0")),
    roof(1.3),
    enemy("goblin", "1 0 7"),
    both(walk(NOTCH), wall(0, 4, True), enemy("goblin", "7 0 0")),
    gap(0.6),
    partition(1),
    wall(0, 20, length=9.6),
    add("scene-floor.002", "2 0.1 0", FLOOR),
    add("scene-floor.002", "2 4 0", FLOOR),
    add("rug", "2 0 0"),
]
