"""Sion Tower level tools. The work is done in C (native.py); this package talks to Blender."""

import bpy

from . import (
    add_operators,
    block_operators,
    body_operators,
    export_operator,
    import_operator,
    live,
    navmesh_operators,
    overlay,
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

# Each has CLASSES, and may have register() and unregister() for the rest.
MODULES = (
    settings,
    roles,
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
        for cls in module.CLASSES:
            bpy.utils.register_class(cls)
        if hasattr(module, "register"):
            module.register()


def unregister() -> None:
    for module in reversed(MODULES):
        if hasattr(module, "unregister"):
            module.unregister()
        for cls in reversed(module.CLASSES):
            bpy.utils.unregister_class(cls)
