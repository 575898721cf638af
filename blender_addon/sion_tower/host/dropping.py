"""Files that are dropped on Blender's window, which it tells add-ons of from 4.1."""

from collections.abc import Sequence

import bpy


def handlers(operator: str, label: str, endings: Sequence[str]) -> tuple[type, ...]:
    """The classes to register, for the operator to get such files."""
    if bpy.app.version < (4, 1):
        return ()

    class Dropped(bpy.types.FileHandler):
        bl_idname = "IO_FH_sion_tower"
        bl_label = label
        bl_import_operator = operator
        bl_file_extensions = ";".join(endings)

        @classmethod
        def poll_drop(cls, context: bpy.types.Context) -> bool:
            return context.area is not None and context.area.type in ("VIEW_3D", "OUTLINER")

    return (Dropped,)
