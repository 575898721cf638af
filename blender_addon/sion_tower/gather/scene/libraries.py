"""Blender opens a file without the libraries that it cannot find. An export must not go on so."""

from collections.abc import Collection

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core.records import Note
from ...host import compat
from ..animation.dependencies import closure


def _is_needed(
    lost: bpy.types.ID,
    users: dict[bpy.types.ID, set[bpy.types.ID]],
    exported: Collection[bpy.types.ID],
) -> bool:
    reached = closure(
        [lost], lambda used: (it for it in users[used] if not isinstance(it, bpy.types.Scene))
    )
    return any(it in exported for it in reached)


def _is_a_look(lost: bpy.types.ID, users: dict[bpy.types.ID, set[bpy.types.ID]]) -> bool:
    """A placeholder for nodes does not know their kind, but a material uses only a shader's."""
    if isinstance(lost, bpy.types.NodeTree):
        return any(isinstance(it, bpy.types.Material) for it in users[lost])
    return isinstance(lost, bpy.types.Material | bpy.types.Image)


def require(exported: Collection[bpy.types.ID], has_looks_to_lose: bool) -> list[Note]:
    """Raises if any of these needs something that was not found in its library.

    A level that has never been exported can do without a material, with a note.
    """
    missing = compat.missing()
    users, notes = bpy.data.user_map() if missing else {}, []
    for lost in (it for it in missing if _is_needed(it, users, exported)):
        text = translate(
            '"{name}" was not found in the library {library}: put the library back, or '
            "relocate it in the Outliner's Blender File view"
        ).format(name=lost.name, library=lost.library.filepath)
        if has_looks_to_lose or not _is_a_look(lost, users):
            raise RuntimeError(text)
        notes.append(Note(text))
    return notes
