"""Where a scene's level is: the same file in any clone, and wherever the .blend file is saved."""

import os
from collections.abc import Iterator
from contextlib import suppress

import bpy
from bpy.app.handlers import persistent

from ..core.records import Note

SCENE_SUFFIX = "_scene.xml"


def proper_path(path: str, dialect: str = "SION_TOWER") -> str:
    """Gives a typed file name the ending that its dialect needs."""
    if (
        not path
        or path.endswith((SCENE_SUFFIX, "/", os.sep))
        or (dialect == "OGRE" and path.endswith((".scene", ".xml")))
    ):
        return path
    stem = path.removesuffix(".xml").removesuffix(".scene").removesuffix("_scene")
    return stem + (".scene" if dialect == "OGRE" else SCENE_SUFFIX)


def own_name(path: str, dialect: str) -> str:
    """The same, but a scene in Ogre's dialect never gets the name of a game's level."""
    return proper_path(path.removesuffix(SCENE_SUFFIX) if dialect == "OGRE" else path, dialect)


def portable(path: str) -> str:
    """Relative to the .blend file where it can be, so that it holds on a teammate's machine."""
    if bpy.data.filepath:
        with suppress(ValueError):  # on another drive
            return str(bpy.path.relpath(path))
    return path


def _as_blender_takes_it(path: str) -> str:
    return path if path.startswith("//") or os.path.isabs(path) else "//" + path


def _typed(scene: bpy.types.Scene) -> str:
    level = scene.sion_tower
    if level.anchor and level.anchored == level.filepath:
        return os.path.join(level.anchor.filepath, bpy.path.basename(level.filepath))
    return str(level.filepath)


def path_of(scene: bpy.types.Scene) -> str | None:
    typed = proper_path(_typed(scene))
    if not typed:
        return None
    typed = _as_blender_takes_it(typed)
    if typed.startswith("//") and not bpy.data.filepath:
        raise RuntimeError(
            f'the Level File "{scene.sion_tower.filepath}" starts from the folder of the .blend '
            "file: save that first, or give the whole path"
        )
    return os.path.normpath(bpy.path.abspath(typed, library=scene.library))


def is_at(scene: bpy.types.Scene, path: str) -> bool:
    with suppress(RuntimeError):
        own = path_of(scene)
        return own is not None and os.path.realpath(own) == os.path.realpath(path)
    return False


def folder_notes(path: str | None) -> list[Note]:
    if path is None or os.path.isdir(folder := os.path.dirname(path)):
        return []
    return [Note(f"the folder {folder} does not exist yet, so it has none of the game's files")]


def remember(scene: bpy.types.Scene, path: str) -> None:
    if not is_at(scene, path):
        scene.sion_tower.filepath = portable(os.path.abspath(path))


def _scenes_with_one() -> Iterator[bpy.types.Scene]:
    return (it for it in bpy.data.scenes if it.sion_tower.filepath and not it.library)


@persistent
def _take_up_anchors(*unused: object) -> None:
    for scene in _scenes_with_one():
        level = scene.sion_tower
        if level.anchor:
            # It is still the same file, so its past holds.
            level.filepath, level.past = _typed(scene), level.past
            bpy.data.texts.remove(level.anchor)


@persistent
def _drop_anchors(*unused: object) -> None:
    """Saving adjusts only Blender's own paths to the new place, so a text carries ours along."""
    _take_up_anchors()
    for scene in _scenes_with_one():
        level = scene.sion_tower
        typed = _as_blender_takes_it(level.filepath)
        level.anchor, level.anchored = bpy.data.texts.new(".Sion Tower Level File"), level.filepath
        level.anchor.filepath = portable(typed.removesuffix(bpy.path.basename(typed)))


HANDLERS = (
    (bpy.app.handlers.save_pre, _drop_anchors),
    (bpy.app.handlers.save_post, _take_up_anchors),
    (bpy.app.handlers.load_post, _take_up_anchors),
)
