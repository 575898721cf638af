"""Sion Tower level tools. The work is done in C (see core/); this package talks to Blender."""

import sys
from contextlib import ExitStack
from importlib import import_module, invalidate_caches
from types import ModuleType

import bpy

bl_info = {
    "name": "Sion Tower Level Tools",
    "description": "Build, check and export levels for Sion Tower and Ogre",
    "author": "Sion Tower level tools contributors",
    "version": (1, 0, 0),
    "blender": (3, 4, 0),
    "location": "File > Export > Sion Tower Scene, and the 3D view's sidebar",
    "category": "Import-Export",
}

# In the order that they are registered, which is also that of the panels.
_NAMES = (
    "host.compat",
    "host.depsgraphs",
    "stored.settings",
    "stored.roles",
    "exporting.ownership",
    "stored.level_file",
    "stored.catalog_undo",
    "operators.export_base",
    "operators.export_model",
    "operators.export_scene",
    "operators.import_scene",
    "operators.add",
    "operators.pieces",
    "palette.stand_ins",
    "palette.shown_pieces",
    "operators.drops",
    "operators.rooms",
    "operators.play_here",
    "operators.levels",
    "operators.undo_change",
    "operators.waves",
    "operators.bodies",
    "operators.navmesh",
    "operators.blocks",
    "live.live_check",
    "operators.problems",
    "ui.overlay",
    "ui.play_view",
    "ui.sidebar",
    "ui.problems_panel",
    "ui.level_panel",
    "ui.levels_panel",
    "ui.palette_panel",
    "ui.panels",
    "ui.play_panel",
    "ui.spanish",
)
# After an update Blender reloads only this file, and would leave the old modules under it.
for _name in [it for it in sys.modules if it.startswith(f"{__name__}.")]:
    del sys.modules[_name]
invalidate_caches()
MODULES = [import_module(f".{it}", __name__) for it in _NAMES]
_undo = ExitStack()


def _register(module: ModuleType) -> None:
    """A module lists what it adds to Blender, and has register() and unregister() for the rest."""
    for cls in getattr(module, "CLASSES", ()):
        bpy.utils.register_class(cls)
        _undo.callback(bpy.utils.unregister_class, cls)
    for owner, name, field in getattr(module, "PROPERTIES", ()):
        setattr(owner, name, field)
        _undo.callback(delattr, owner, name)
    # Menus take their entries as lists take their handlers.
    for handlers, handler in getattr(module, "HANDLERS", ()):
        handlers.append(handler)
        _undo.callback(handlers.remove, handler)
    for draw, arguments, when in getattr(module, "DRAW_HANDLERS", ()):
        handle = bpy.types.SpaceView3D.draw_handler_add(draw, arguments, "WINDOW", when)
        _undo.callback(bpy.types.SpaceView3D.draw_handler_remove, handle, "WINDOW")
    if hasattr(module, "register"):
        module.register()
    if hasattr(module, "unregister"):
        _undo.callback(module.unregister)


def register() -> None:
    for module in MODULES:
        _register(module)


def unregister() -> None:
    _undo.close()
