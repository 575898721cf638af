"""Sion Tower level tools. The work is done in C (native.py); this package talks to Blender."""

import bpy

from . import (
    add_operators,
    block_operators,
    body_operators,
    catalog_undo,
    compat,
    export_operator,
    import_operator,
    level_file,
    live,
    navmesh_operators,
    overlay,
    ownership,
    panels,
    roles,
    settings,
    spanish,
    wave_operators,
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
    export_operator,
    import_operator,
    add_operators,
    wave_operators,
    body_operators,
    navmesh_operators,
    block_operators,
    live,
    overlay,
    panels,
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
