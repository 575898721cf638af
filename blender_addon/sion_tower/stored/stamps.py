"""Which levels a scene has written or imported. ledger/ownership.h judges it."""

import os
from contextlib import suppress

import bpy

from ..core.records import Blend, Past

MOST_STAMPS = 16

# By scene. Undo takes a stamp out of the scene, though the export stays done.
_since_loading: dict[str, list[str]] = {}


def of(scene: bpy.types.Scene) -> tuple[str, ...]:
    recent = reversed(_since_loading.get(scene.name_full, []))
    return tuple(dict.fromkeys([*recent, *scene.sion_tower.stamps.split()]))


def store(scene: bpy.types.Scene) -> None:
    if not scene.library:
        scene.sion_tower.stamps = " ".join(of(scene)[:MOST_STAMPS])


def keep(scene: bpy.types.Scene, stamps: str) -> None:
    _since_loading.setdefault(scene.name_full, []).extend(stamps.split())
    store(scene)


def forget() -> None:
    _since_loading.clear()


def identity(scene: bpy.types.Scene, path: str, past: Past) -> Blend:
    """Of the .blend file, as seen from the level at this path."""
    if not bpy.data.filepath:
        return Blend(stamps=of(scene))
    place = os.path.realpath(bpy.data.filepath)
    with suppress(ValueError):  # on another drive
        place = os.path.relpath(place, os.path.realpath(os.path.dirname(path)))
    return Blend(os.path.basename(place), place.replace(os.sep, "/"), of(scene), past)
