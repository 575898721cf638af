"""Reports from operators."""

import textwrap
from collections.abc import Iterable

import bpy
from bpy.app.translations import pgettext_iface as translate

from ..core.records import Note, Problem


def printable(text: str) -> str:
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in text)


def note_lines(notes: Iterable[Note]) -> list[str]:
    """A line for each cause, naming every object."""
    objects: dict[str, dict[str, None]] = {}
    for note in notes:
        objects.setdefault(note.text, {}).update({f'"{note.object}"': None} if note.object else {})
    return [
        printable(f"{', '.join(sorted(names))}: {text}" if names else text)
        for text, names in objects.items()
    ]


def problem_text(problem: Problem) -> str:
    """What is wrong, after its file or object unless it names that itself."""
    is_named = not problem.objects or problem.objects[0] in problem.message
    place = problem.place or ("" if is_named else problem.objects[0])
    return f"{place}: {problem.message}" if place else problem.message


def kind_in_words(kind: str, count: int = 1) -> str:
    """A kind that a team has added stays as it is typed."""
    words = {
        "goblin": (translate("goblin"), translate("goblins")),
        "demon": (translate("demon"), translate("demons")),
        "golem": (translate("golem"), translate("golems")),
    }
    return str(words[kind][count != 1]) if kind in words else kind


def paragraph(layout: bpy.types.UILayout, width: float, text: str, icon: str = "NONE") -> None:
    """Labels do not wrap by themselves."""
    margin, letter_width, icon_letters = 16, 6, 4
    column = layout.column(align=True)
    column.scale_y = 0.8
    letters = max(int((width - margin) / letter_width), 12)
    indent = "" if icon == "NONE" else " " * icon_letters
    for number, line in enumerate(textwrap.wrap(text, letters, initial_indent=indent)):
        column.label(text=line.lstrip(), icon="NONE" if number else icon, translate=False)


def finish(operator: bpy.types.Operator, summary: str, warnings: list[str]) -> set[str]:
    for line in warnings:
        operator.report({"WARNING"}, printable(line))
    # The status bar shows only the last report.
    if warnings:
        summary = translate("{summary}. Warnings: {count}, listed in the Info editor").format(
            summary=summary, count=len(warnings)
        )
    operator.report({"WARNING" if warnings else "INFO"}, printable(summary))
    return {"FINISHED"}
