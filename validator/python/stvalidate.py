"""What a team's own rules see: `from stvalidate import Finding, Level, rule`.

Everything is read-only, in metres and seconds, with y up.
"""

import gc
import math
import os
import runpy
import struct
import sys
import threading
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO, Literal, NamedTuple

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
        (length,) = _ask(["distance"], [*_position(start), *_position(goal)])
        return length if math.isfinite(length) else None

    def journey(self, enemy: Node, player: Node | Vector | None = None) -> Journey:
        """An enemy's run, alone, to a player who stands at the start or at another marker."""
        goal = self.player if player is None else player
        if enemy.role != "enemy" or goal is None:
            raise ValueError("a journey needs an enemy and a player")
        answer = _ask(["journey", enemy.kind or ""], [*enemy.position, *_position(goal)])
        seconds, metres, stalls, obstacle, *end = answer
        return Journey(
            seconds if math.isfinite(seconds) else None,
            metres,
            Vector._make(end) if stalls else None,
            self.nodes[int(obstacle)] if obstacle >= 0 else None,
        )

    def is_walkable(self, place: Node | Vector) -> bool:
        """Whether the player can get there from the start, and has room to stand."""
        return bool(*_ask(["walkable"], _position(place)))


def _position(place: Node | Vector) -> Vector:
    return place.position if isinstance(place, Node) else Vector._make(place)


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


# The rest talks to rules.c, in the messages that interpreter.h describes.

_rules: list[tuple[str, bool, Rule]] = []
_pipes: dict[str, BinaryIO] = {}
_turn = threading.Lock()  # a rule may ask from several threads
_HEADER = struct.Struct("<II")


class _Message(NamedTuple):
    texts: Iterator[Any]
    numbers: Iterator[float]


def _send(texts: list[str], numbers: Iterable[float] = ()) -> None:
    if not all(isinstance(text, str) and "\0" not in text for text in texts):
        raise TypeError("a finding's message and help must be strings without a NUL")
    encoded = "\0".join([*texts, ""]).encode(errors="surrogateescape")
    doubles = array("d", numbers)
    _pipes["out"].write(_HEADER.pack(len(encoded), len(doubles)) + encoded + doubles.tobytes())
    _pipes["out"].flush()


def _receive() -> _Message:
    read = _pipes["in"].read
    header = read(_HEADER.size)
    if not header:
        sys.exit()  # the check is over
    text_bytes, number_count = _HEADER.unpack(header)
    texts = read(text_bytes).decode(errors="surrogateescape").split("\0")
    return _Message(iter(texts), iter(array("d", read(8 * number_count))))


def _ask(texts: list[str], numbers: Iterable[float]) -> Iterator[float]:
    with _turn:
        _send(texts, numbers)
        reply = _receive()
    if next(reply.texts) == "failure":
        raise RuntimeError(next(reply.texts))
    return reply.numbers


@contextmanager
def _without_exit() -> Iterator[None]:
    try:
        yield
    except SystemExit as stop:
        raise RuntimeError("a rule may not exit") from stop


def _load(message: _Message) -> None:
    file, count = next(message.texts), len(_rules)
    sys.path.append(os.path.dirname(os.path.abspath(file)))
    with _without_exit():
        runpy.run_path(file)
    if len(_rules) == count:
        raise ValueError(f"{file} has no function marked @rule")


def _read_body(node: Node, message: _Message) -> Body:
    texts, numbers = message
    is_obstacle, count = islice(numbers, 2)
    colliders = (
        Collider(next(texts), Vector._make(islice(numbers, 3)), Vector._make(islice(numbers, 3)))
        for _ in range(int(count))
    )
    return Body(node, bool(is_obstacle), tuple(colliders))


def _read_level(message: _Message) -> Level:
    texts, numbers = message
    level_id, path = islice(texts, 2)
    is_playable, count = islice(numbers, 2)
    nodes, relics, bodies = [], [], []
    waves: dict[float, list[Node]] = {}
    for number in range(int(count)):
        name, role, kind, mesh = islice(texts, 4)
        has_kind, has_mesh, x, y, z, qx, qy, qz, qw, sx, sy, sz = islice(numbers, 12)
        line, has_time, time, is_relic, has_body = islice(numbers, 5)
        node = Node(
            name,
            role,
            kind if has_kind else None,
            mesh if has_mesh else None,
            Vector(x, y, z),
            (qx, qy, qz, qw),
            Vector(sx, sy, sz),
            int(line),
            time if has_time else None,
            number,
        )
        nodes.append(node)
        if has_time:
            waves.setdefault(time, []).append(node)
        if is_relic:
            relics.append(node)
        if has_body:
            bodies.append(_read_body(node, message))
    return Level(
        level_id,
        path,
        bool(is_playable),
        tuple(nodes),
        next((node for node in nodes if node.role == "player"), None),
        next(iter(relics), None),
        tuple(Wave(time, tuple(waves[time])) for time in sorted(waves)),
        tuple(bodies),
    )


def _check(message: _Message) -> None:
    level = _read_level(message)
    with _without_exit():
        for name, is_error, function in _rules:
            for found in function(level) or ():
                node = found.node.number if found.node else -1
                _ask(["flag", name, found.message, found.help], [is_error, node])


def _serve() -> None:
    gc.set_threshold(1_000_000)  # else a large level is searched for cycles again and again
    # The pipes are put where a rule cannot read or print to them by accident.
    _pipes["in"], _pipes["out"] = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    while True:
        _send(["done"])
        message = _receive()
        {"load": _load, "check": _check}[next(message.texts)](message)
