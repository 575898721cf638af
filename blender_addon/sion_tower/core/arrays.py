"""Flat arrays as Blender wants them."""

from .records import Array


def triples(values: Array) -> list[tuple[float, float, float]]:
    return list(zip(values[::3], values[1::3], values[2::3], strict=True))
