"""What a team's own rules see: `from stvalidate import Finding, Level, rule`.

Everything is read-only, in metres and seconds, with y up.
"""

import gc
import math
import os
import runpy
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

Role = Literal[
    "prop", "body", "enemy", "player", "navMesh", "particle", "relic", "light", "camera", "empty"
]


class Vector(NamedTuple):
    x: float
    y: float
    z: float


class Node(NamedTuple):
    name: str
    """Its entity's name, which decides the role; else the node's own."""
    role: Role
    kind: str | None
    """A body's type, an enemy's kind or a particle's template."""
    mesh: str | None
    position: Vector
    rotation: tuple[float, float, float, float]
    """x, y, z, w."""
    scale: Vector
    line: int
    time: float | None
    """When an enemy is due."""
    number: int
    """Its place in Level.nodes."""


class Collider(NamedTuple):
    """The bounds of one shape, where the game puts it."""

    shape: Literal["plane", "sphere", "aabb", "obb"]
    low: Vector
    high: Vector


class Body(NamedTuple):
    node: Node
    is_obstacle: bool
    colliders: tuple[Collider, ...]


class Wave(NamedTuple):
    time: float
    enemies: tuple[Node, ...]


class Journey(NamedTuple):
    seconds: float | None
    """Until the enemy is within attack range; None if it never is."""
    metres: float
    stall: Vector | None
    """Where it gets stuck, if it does."""
    obstacle: Node | None
    """The first that it walks through."""


class Level(NamedTuple):
    id: str
    """Empty if the file's name has none."""
    path: str
    is_playable: bool
    nodes: tuple[Node, ...]
    player: Node | None
    relic: Node | None
    waves: tuple[Wave, ...]
    """In order of time."""
    bodies: tuple[Body, ...]
    """Those whose type is in the catalog."""

    def distance(self, start: Node | Vector, goal: Node | Vector) -> float | None:
        """The length of the path that the game lays between two places; None if it finds none."""
        length: float = _host["distance"](_position(start), _position(goal))
        return length if math.isfinite(length) else None

    def journey(self, enemy: Node, player: Node | Vector | None = None) -> Journey:
        """An enemy's run, alone, to a player who stands at the start or at another marker."""
        goal = self.player if player is None else player
        if enemy.role != "enemy" or goal is None:
            raise ValueError("a journey needs an enemy and a player")
        answer = _host["journey"](enemy.kind, enemy.position, _position(goal))
        seconds, metres, stalls, end, obstacle = answer
        return Journey(
            seconds if math.isfinite(seconds) else None,
            metres,
            Vector._make(end) if stalls else None,
            self.nodes[obstacle] if obstacle >= 0 else None,
        )

    def is_walkable(self, place: Node | Vector) -> bool:
        """Whether the player can get there from the start, and has room to stand."""
        return bool(_host["walkable"](_position(place)))


def _position(place: Node | Vector) -> Vector:
    return place.position if isinstance(place, Node) else place


class Finding(NamedTuple):
    message: str
    node: Node | None = None
    help: str = ""


Rule = Callable[[Level], Iterable[Finding] | None]


def rule(name: str, severity: Literal["error", "warning"] = "error") -> Callable[[Rule], Rule]:
    """Makes a function a rule. `name` is <team>/<rule>."""
    if severity not in ("error", "warning") or "/" not in name:
        raise ValueError('write @rule("team/name") or @rule("team/name", "warning")')

    def add(function: Rule) -> Rule:
        _rules.append((name, severity == "error", function))
        return function

    return add


# embed.c calls the rest.

_host: dict[str, Any] = {}
_rules: list[tuple[str, bool, Rule]] = []
_nodes: list[Node] = []
_relics: list[Node] = []
_bodies: list[tuple[Node, bool, list[Collider]]] = []


def _connect(function: Any) -> None:
    _host[function.__name__] = function


def _start() -> None:
    gc.set_threshold(1_000_000)  # else a large level is searched for cycles again and again
    sys.stdout = sys.stderr  # the report has the real one


@contextmanager
def _without_exit() -> Iterator[None]:
    try:
        yield
    except SystemExit as stop:
        raise RuntimeError("a rule may not exit") from stop


def _load(path: bytes) -> None:
    file, count = os.fsdecode(path), len(_rules)
    sys.path.append(os.path.dirname(os.path.abspath(file)))
    with _without_exit():
        runpy.run_path(file)
    if len(_rules) == count:
        raise ValueError(f"{file} has no function marked @rule")


def _add_node(*fields: Any) -> None:
    name, role, kind, mesh, position, rotation, scale, line, time, has_time, is_relic = fields
    place = Vector._make(position), rotation, Vector._make(scale)
    _nodes.append(
        Node(name, role, kind, mesh, *place, line, time if has_time else None, len(_nodes))
    )
    if is_relic:
        _relics.append(_nodes[-1])


def _add_body(is_obstacle: int) -> None:
    _bodies.append((_nodes[-1], bool(is_obstacle), []))


def _add_collider(shape: Any, low: Any, high: Any) -> None:
    _bodies[-1][2].append(Collider(shape, Vector._make(low), Vector._make(high)))


def _check(level_id: bytes, path: bytes, is_playable: int) -> None:
    waves: dict[float, list[Node]] = {}
    for node in _nodes:
        if node.time is not None:
            waves.setdefault(node.time, []).append(node)
    level = Level(
        os.fsdecode(level_id),
        os.fsdecode(path),
        bool(is_playable),
        tuple(_nodes),
        next((node for node in _nodes if node.role == "player"), None),
        next(iter(_relics), None),
        tuple(Wave(time, tuple(waves[time])) for time in sorted(waves)),
        tuple(Body(node, is_obstacle, tuple(shapes)) for node, is_obstacle, shapes in _bodies),
    )
    del _nodes[:], _relics[:], _bodies[:]
    with _without_exit():
        for name, is_error, function in _rules:
            for found in function(level) or ():
                _host["flag"](
                    name,
                    is_error,
                    found.message,
                    found.help,
                    found.node.number if found.node else -1,
                )
