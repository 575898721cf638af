"""Sion Tower level tools. The work is done in C (see core/); this package talks to Blender."""

import bpy

from .exporting import ownership
from .host import compat
from .live import live_check
from .operators import (
    add,
    blocks,
    bodies,
    export_model,
    export_scene,
    import_scene,
    levels,
    navmesh,
    pieces,
    play_here,
    problems,
    rooms,
    waves,
)
from .stored import catalog_undo, level_file, roles, settings
from .ui import (
    level_panel,
    levels_panel,
    overlay,
    palette_panel,
    panels,
    play_panel,
    play_view,
    problems_panel,
    sidebar,
    spanish,
)

bl_info = {
    "name": "Sion Tower Level Tools",
    "description": "Build, check and export levels for Sion Tower and Ogre",
    "author": "Sion Tower level tools contributors",
    "version": (1, 0, 0),
    "blender": (3, 4, 0),
    "location": "File > Export > Sion Tower Scene, and the 3D view's sidebar",
    "category": "Import-Export",
}

# Each may have CLASSES, HANDLERS, and register() and unregister() for the rest.
MODULES = (
    compat,
    settings,
    roles,
    ownership,
    level_file,
    catalog_undo,
    export_model,
    export_scene,
    import_scene,
    add,
    pieces,
    rooms,
    play_here,
    levels,
    waves,
    bodies,
    navmesh,
    blocks,
    live_check,
    problems,
    overlay,
    play_view,
    sidebar,
    problems_panel,
    level_panel,
    levels_panel,
    palette_panel,
    panels,
    play_panel,
    spanish,
)


def register() -> None:
    for module in MODULES:
        for cls in getattr(module, "CLASSES", ()):
            bpy.utils.register_class(cls)
        for handlers, handler in getattr(module, "HANDLERS", ()):
            handlers.append(handler)
        if hasattr(module, "register"):
            module.register()


def unregister() -> None:
    for module in reversed(MODULES):
        if hasattr(module, "unregister"):
            module.unregister()
        for handlers, handler in getattr(module, "HANDLERS", ()):
            handlers.remove(handler)
        for cls in reversed(getattr(module, "CLASSES", ())):
            bpy.utils.unregister_class(cls)
