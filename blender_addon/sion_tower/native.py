"""Typed calls into the C extension. Each raises RuntimeError, with a message for the designer."""

import json
from array import array
from functools import lru_cache
from typing import Any, NamedTuple

from . import _native
from .model import Model, Note, Numbers, Options


class Problem(NamedTuple):
    """A finding of stvalidate's, with the objects that it is about."""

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
    unchanged: int
    written: list[str]
    removed: list[str]
    reused: list[str]


class Name(NamedTuple):
    role: str
    subject: str
    seconds: str
    is_drawn: bool


def _call(command: str, *arguments: object) -> dict[str, Any]:
    text, arrays = _native.run(command, arguments)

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


def export(model: Model, options: Options) -> Export:
    return Export(**_call("export", model, options))


@lru_cache(maxsize=1 << 16)
def parse_name(name: str) -> Name:
    return Name(**_call("parse_name", name))
