"""Makes Undo and Redo reach what Fit Body wrote into the catalog.

Blender does not say which step it takes, so each edit leaves a mark in every scene. A mark that
goes during an Undo is that edit's own step. One that went with a deleted scene is not.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import uuid4

import bpy
from bpy.app.handlers import persistent

from ..core import native
from ..core.records import BodyChange


@dataclass
class _Edit:
    path: str
    changes: Sequence[BodyChange]
    # Redo brings back only what Undo took, and not what Undo File Change did.
    is_undone: bool = False


_edits: dict[str, _Edit] = {}  # by mark, oldest first
_before_step: set[str] = set()


def _marks() -> set[str]:
    found = {it for scene in bpy.data.scenes for it in scene.sion_tower.catalog_edits.split()}
    return found & _edits.keys()


def add(path: str, changes: Sequence[BodyChange]) -> None:
    mark = uuid4().hex
    _edits[mark] = _Edit(path, changes)
    marks = " ".join({*_marks(), mark})
    for scene in bpy.data.scenes:
        if not scene.library:
            scene.sion_tower.catalog_edits = marks


@persistent
def _note_marks(*unused: object) -> None:
    _before_step.clear()
    _before_step.update(_marks())


@persistent
def _undo(*unused: object) -> None:
    gone = _before_step - _marks()
    for mark, edit in reversed(_edits.items()):
        if mark in gone:
            back = [it._replace(before=it.after, after=it.before) for it in edit.changes]
            edit.is_undone = native.change_bodies(edit.path, back)


@persistent
def _redo(*unused: object) -> None:
    come = _marks() - _before_step
    for mark, edit in _edits.items():
        if mark in come and edit.is_undone:
            native.change_bodies(edit.path, edit.changes)
            edit.is_undone = False


@persistent
def _forget(*unused: object) -> None:
    _edits.clear()


HANDLERS = (
    (bpy.app.handlers.undo_pre, _note_marks),
    (bpy.app.handlers.redo_pre, _note_marks),
    (bpy.app.handlers.undo_post, _undo),
    (bpy.app.handlers.redo_post, _redo),
    (bpy.app.handlers.load_post, _forget),
)
