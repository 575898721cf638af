"""Keeps the depsgraphs of scenes that are not on show from pointing at freed data.

Blender leaves such a depsgraph as it is when data is deleted. If an Undo then brings the data back
at a new address, Blender 3.4 and 4.3 reuse the evaluated copy, whose `original` is the freed one.
"""

import bpy
from bpy.app.handlers import persistent


@persistent
def _drop_deleted_data(*unused: object) -> None:
    # Blender crashes if a second scene evaluates a mesh that is being painted or sculpted.
    if bpy.context.mode.startswith(("PAINT", "SCULPT", "PARTICLE")):
        return
    for scene in bpy.data.scenes:
        for layer in scene.view_layers:
            if layer.depsgraph:
                layer.depsgraph.update()


HANDLERS = (
    (bpy.app.handlers.undo_pre, _drop_deleted_data),
    (bpy.app.handlers.redo_pre, _drop_deleted_data),
)
