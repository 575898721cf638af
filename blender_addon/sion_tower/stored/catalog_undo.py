"""Makes Undo and Redo reach what Fit Body wrote into the catalog."""

from collections.abc import Sequence
from dataclasses import dataclass

import bpy
from bpy.app.handlers import persistent

from ..core import native
from ..core.records import BodyChange


@dataclass
class _Edit:
    number: int
    path: str
    changes: Sequence[BodyChange]
    is_made: bool = True


_edits: list[_Edit] = []


def _latest() -> int:
    """A scene has the number of its last edit, and Undo takes that back."""
    return max(int(scene.sion_tower.catalog_edit) for scene in bpy.data.scenes)


def add(scene: bpy.types.Scene, path: str, changes: Sequence[BodyChange]) -> None:
    scene.sion_tower.catalog_edit = number = _latest() + 1
    _edits[:] = [*(it for it in _edits if it.is_made), _Edit(number, path, changes)]


@persistent
def _follow(*unused: object) -> None:
    for edit in reversed(_edits):
        if edit.is_made and edit.number > _latest():
            back = [it._replace(before=it.after, after=it.before) for it in edit.changes]
            native.change_bodies(edit.path, back)
            edit.is_made = False
    for edit in _edits:
        if not edit.is_made and edit.number <= _latest():
            native.change_bodies(edit.path, edit.changes)
            edit.is_made = True


@persistent
def _forget(*unused: object) -> None:
    _edits.clear()


HANDLERS = (
    (bpy.app.handlers.undo_post, _follow),
    (bpy.app.handlers.redo_post, _follow),
    (bpy.app.handlers.load_pre, _forget),
)
