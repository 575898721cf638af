"""Typed calls into the C extension. Each raises RuntimeError, with a message for the designer."""

import json
from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from .. import _native
from .model import Array, BakeRecipe, Blend, Chunk, Mesh, Model, Note, Numbers, Options


class Problem(NamedTuple):
    """A finding of stvalidate's, with the objects that it is about."""

    place: str
    """The file and line, unless it is one that the export makes."""
    rule: str
    is_error: bool
    message: str
    effect: str
    help: str
    objects: list[str]
    renames: list[list[str]]
    position: Numbers | None = None


class Export(NamedTuple):
    problems: list[Problem]
    notes: list[Note]
    nodes: int
    is_written: bool
    objection: str | None
    """Why the level that is there was not replaced."""
    stamp: str
    unchanged: int
    written: list[str]
    removed: list[str]
    reused: list[str]
    navmesh: dict[str, Any] | None = None
    """As from bake(), if a baked navmesh had to follow the level."""


class Name(NamedTuple):
    role: str
    subject: str
    seconds: float | None
    is_drawn: bool
    has_suffix_for_time: bool


class Check(NamedTuple):
    """Arrays are of points in metres: pairs for lines, and threes for triangles."""

    problems: list[Problem]
    notes: list[Note]
    colliders: Array
    idle_colliders: Array
    walkable: Array
    joined: Array
    cut_off: Array
    outline: Array
    cracks: Array
    spawns: list[tuple[float, str, Numbers]]


class Playtest(NamedTuple):
    summary: list[str]
    arrivals: list[float | None]
    """In the order of Check.spawns."""
    routes: dict[str, Array]
    """Lines, by enemy kind."""
    stalls: Array


# In the order of level/names.h.
ROLES = ("prop", "body", "enemy", "player", "navMesh", "particle", "relic")
Record = dict[str, Any]


def _read_reply(text: bytes, arrays: bytes) -> Record:
    def revive(record: dict[str, Any]) -> Any:
        if "$array" in record:
            item_format, start, end = record["$array"]
            return array(item_format, arrays[start:end])
        if "problems" in record:
            record["problems"] = [Problem(**problem) for problem in record["problems"]]
            record["notes"] = [Note(*note) for note in record["notes"]]
        return record

    reply: dict[str, Any] = json.loads(text, object_hook=revive)
    return reply


def _call(command: str, *arguments: object) -> Record:
    return _read_reply(*_native.run(command, arguments))


def export(model: Model, options: Options) -> Export:
    return Export(**_call("export", model, options))


@lru_cache(maxsize=1 << 16)
def parse_name(name: str) -> Name:
    return Name(**_call("parse_name", name))


def free_name(role: str, subject: str, seconds: int, taken: list[str]) -> str:
    """A name that none has. Raises if the role is one that a level has once, and is taken."""
    return str(_call("free_name", ROLES.index(role), subject, seconds, taken)["name"])


def vocabulary(path: str | None) -> dict[str, list[str]]:
    """The words that the level's media folder offers, under enemy, body, particle and song."""
    return _call("vocabulary", path)


def own_stamp(path: str, blend: Blend) -> str | None:
    """The stamp of a level as this .blend file last exported it, unless another has since."""
    return _call("own_stamp", path, blend)["stamp"]


class RunningCheck:
    """An export in memory alone, on a thread of the extension's."""

    def __init__(self, model: Model, options: Options) -> None:
        self._job = _native.start("check", (model, options))

    def is_done(self) -> bool:
        return _native.is_done(self._job)

    def result(self) -> Check:
        """Waits for it."""
        return Check(**_read_reply(*_native.finish(self._job)))


class Fit(NamedTuple):
    description: str
    users: str | None = None
    """The levels that had the body which it replaces."""
    changes: Sequence[Sequence[str]] = ()
    """Each type, with its markup before and after."""


def fit_body(model: Model, options: Options, name: str, replace: bool) -> Fit:
    """Writes the object's body into the catalog, if the level has a file."""
    return Fit(**_call("fit_body", model, options, name, replace))


def swap_bodies(path: str, changes: Sequence[Sequence[str]]) -> None:
    _call("swap_bodies", path, changes)


def body_users(path: str | None, body_type: str) -> str | None:
    return _call("body_users", path, body_type)["users"]


def bake(model: Model, options: Options, recipe: BakeRecipe) -> Record:
    """A mesh record, with its sources and notes."""
    return _call("bake", model, options, recipe)


def floor_height(model: Model, options: Options) -> float:
    """Under the player, in metres."""
    return float(_call("floor_height", model, options)["height"])


def import_scene(path: str) -> Record:
    """Nodes, meshes and materials, as bridge/import_commands.c lays them out."""
    return _call("import_scene", path)


def import_body(path: str | None, is_classic: bool, body_type: str) -> Record:
    """The same, for the one mesh of a catalog body."""
    return _call("import_body", path, is_classic, body_type)


def playtest(model: Model, options: Options, player: str, reach: float) -> Playtest:
    return Playtest(**_call("playtest", model, options, player, reach))


def _chunk(reply: Record) -> Chunk:
    return Chunk(reply["origin"], reply["size"], bytes(reply["cells"]))


def terrain(
    origin: Sequence[int],
    size: Sequence[int],
    seed: int,
    scale: float,
    threshold: float,
    has_floor: bool,
    others: list[Chunk],
) -> Chunk:
    return _chunk(_call("terrain", origin, size, seed, scale, threshold, has_floor, others))


def paint(chunk: Chunk, origin: Sequence[int], size: Sequence[int], is_solid: bool) -> Chunk:
    return _chunk(_call("paint", chunk, origin, size, is_solid))


def mesh_blocks(
    chunk: Chunk, others: list[Chunk], block_size: float, material_count: int, tiles: list[Mesh]
) -> Record:
    """A mesh record in Blender's units. Built-in tiles have slot 0; built_in lists their masks."""
    return _call("mesh_blocks", chunk, others, block_size, material_count, tiles)
