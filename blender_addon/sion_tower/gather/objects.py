"""A snapshot's objects, kept field by field.

A record and a matrix for each would take longer to make, convert and collect than to read.
"""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

import bpy
from mathutils import Matrix

from ..core.records import Array, Kind, Object

MATRIX_SIZE = 16


def each(field: str, items: Iterable[Any]) -> list[Any]:
    return list(map(attrgetter(field), items))


def numbers_of(matrix: Matrix) -> Array:
    """Column by column, as Blender keeps them."""
    return array("f", chain.from_iterable(matrix.col))


def matrix_of(numbers: Array) -> Matrix:
    return Matrix([numbers[row::4] for row in range(4)])


def matrices_of(items: Any, count: int) -> Array:
    """Of one of Blender's collections, whose length may be slow to ask for again."""
    worlds = array("f", [0]) * (MATRIX_SIZE * count)
    if count:
        items.foreach_get("matrix_world", worlds)
    return worlds


def part_of(worlds: Array, first: int, count: int = 1) -> Array:
    return worlds[first * MATRIX_SIZE : (first + count) * MATRIX_SIZE]


class Objects(Sequence[Object]):
    """The extension reads `blank` and `columns`: see read_columns in from_python.c."""

    blank = Object()

    def __init__(self) -> None:
        self.names: list[str] = []
        self.sources: list[bpy.types.Object] = []
        self.worlds = array("f")
        self.kinds: list[Kind] = []
        self.data: list[int | None] = []
        # For each other field, the objects in which it is not blank.
        self.rare: dict[str, dict[int, Any]] = {field: {} for field in Object._fields}

    @property
    def columns(self) -> tuple[object, ...]:
        full = {"name": self.names, "world": self.worlds, "kind": self.kinds, "data": self.data}
        return tuple((self.rare | full).values())

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, place: Any) -> Any:
        number = range(len(self))[place]
        return Object(
            self.names[number],
            world=matrix_of(part_of(self.worlds, number)),
            kind=self.kinds[number],
            data=self.data[number] or 0,
            source=self.sources[number],
            **{field: values[number] for field, values in self.rare.items() if number in values},
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Objects) and self.columns == other.columns
