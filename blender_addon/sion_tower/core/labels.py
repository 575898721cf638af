"""Lays out text beside points of the screen, so that no line overprints another."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

MOST_LINES = 6


class Label(NamedTuple):
    """The left end of a line's base, in pixels with y up."""

    x: float
    y: float
    text: str


class _Block(NamedTuple):
    left: float
    top: float
    width: float
    lines: list[str]


def _shown(lines: list[str]) -> list[str]:
    hidden = len(lines) - MOST_LINES + 1
    return lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], f"+{hidden}"]


def lay_out(
    wanted: Iterable[Label], width_of: Callable[[str], float], line_height: float
) -> list[Label]:
    """Lines that would touch are listed under the first of them."""

    def touch(a: _Block, b: _Block) -> bool:
        upper, lower = (a, b) if a.top >= b.top else (b, a)
        height = min(len(upper.lines), MOST_LINES) * line_height
        return (
            a.left < b.left + b.width
            and b.left < a.left + a.width
            and upper.top - lower.top < height
        )

    blocks: list[_Block] = []
    for x, y, text in wanted:
        block = _Block(x, y, width_of(text), [text])
        # A block that has grown can reach another.
        while other := next((it for it in blocks if touch(it, block)), None):
            blocks.remove(other)
            block = other._replace(
                width=max(other.width, block.width), lines=other.lines + block.lines
            )
        blocks.append(block)
    return [
        Label(block.left, block.top - row * line_height, text)
        for block in blocks
        for row, text in enumerate(_shown(block.lines))
    ]
