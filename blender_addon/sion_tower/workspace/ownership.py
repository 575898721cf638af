"""What a .blend file remembers of the levels that are its own. export/ownership.h judges it."""

import os
from contextlib import suppress

import bpy
from bpy.app.handlers import persistent

from ..core import native
from ..core.records import Blend, Info
from ..gather import reading
from ..stored import level_file, settings

MOST_STAMPS = 16

# Undo takes a stamp out of the scene, though the export stays done.
_since_loading: list[str] = []


def _stamps(scene: bpy.types.Scene) -> list[str]:
    return list(dict.fromkeys([*reversed(_since_loading), *scene.sion_tower.stamps.split()]))


def _store(scene: bpy.types.Scene) -> None:
    if not scene.library:
        scene.sion_tower.stamps = " ".join(_stamps(scene)[:MOST_STAMPS])


def keep(scene: bpy.types.Scene, stamps: str) -> None:
    _since_loading.extend(stamps.split())
    _store(scene)


def _identity(scene: bpy.types.Scene, path: str) -> Blend:
    if not bpy.data.filepath:
        return Blend(stamps=_stamps(scene))
    place = os.path.realpath(bpy.data.filepath)
    with suppress(ValueError):  # on another drive
        place = os.path.relpath(place, os.path.realpath(os.path.dirname(path)))
    past = scene.sion_tower.past
    if past == "named" and not level_file.is_at(scene, path):
        past = "any"
    return Blend(os.path.basename(place), place.replace(os.sep, "/"), _stamps(scene), past)


def describe(scene: bpy.types.Scene, path: str) -> Blend:
    return _identity(scene, path)._replace(
        imported=Info(scene.sion_tower.imported_name, scene.sion_tower.imported_description),
        files=bpy.utils.blend_paths(absolute=True, packed=True),
        images=[reading.describe_image(it) for it in bpy.data.images],
    )


@persistent
def _before_saving(*unused: object) -> None:
    """The file may be about to get another path, by which no record knows it."""
    for scene in bpy.data.scenes:
        level = scene.sion_tower
        if scene.library or not settings.is_level(scene):
            continue
        if not bpy.data.filepath:
            level.past = "none"
        with suppress(RuntimeError):
            path = level_file.path_of(scene)
            if path and (stamp := native.own_stamp(path, _identity(scene, path))):
                _since_loading.append(stamp)
        _store(scene)


@persistent
def _forget(*unused: object) -> None:
    _since_loading.clear()


HANDLERS = ((bpy.app.handlers.save_pre, _before_saving), (bpy.app.handlers.load_pre, _forget))
