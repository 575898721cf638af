"""Blender opens a file without the libraries that it cannot find. An export must not go on so."""

from collections.abc import Collection

import bpy

from ..host import compat


def _is_needed(
    lost: bpy.types.ID,
    users: dict[bpy.types.ID, set[bpy.types.ID]],
    exported: Collection[bpy.types.ID],
) -> bool:
    seen, pending = {lost}, [lost]
    while pending:
        used = pending.pop()
        if used in exported:
            return True
        found = {it for it in users[used] if not isinstance(it, bpy.types.Scene)} - seen
        seen |= found
        pending += found
    return False


def require(exported: Collection[bpy.types.ID]) -> None:
    """Raises if any of these needs something that was not found in its library."""
    missing = [it for library in bpy.data.libraries for it in compat.missing_from(library)]
    users = bpy.data.user_map() if missing else {}
    for lost in missing:
        if _is_needed(lost, users, exported):
            raise RuntimeError(
                f'"{lost.name}" was not found in the library {lost.library.filepath}: put the '
                "library back, or relocate it in the Outliner's Blender File view"
            )
