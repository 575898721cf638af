"""Keeps a scene's `past`, by which ledger/migration.h tells whose a level of release 1.0 is.

A scene from that release has the default, "named": its Level File is the level that it exported.
"""

import bpy

from ..core.records import Past


def past_of(level: bpy.types.PropertyGroup, is_at_level_file: bool) -> Past:
    past: Past = level.past
    return "any" if past == "named" and not is_at_level_file else past


def note_new_level_file(level: bpy.types.PropertyGroup) -> None:
    if level.past == "named":
        level.past = "any"


def respell_level_file(level: bpy.types.PropertyGroup, path: str) -> None:
    """For a path to the same level, so that the past holds."""
    level.filepath, level.past = path, level.past


def note_new_scene(level: bpy.types.PropertyGroup) -> None:
    level.past = "none"
