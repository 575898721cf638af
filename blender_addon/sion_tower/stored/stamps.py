"""What a scene has exported or imported. ledger/ownership.h judges it.

A scene stores the latest few stamps of each group. Its level's have no group. Those of a model or
a scene for Ogre end in @ and a group of their own, so that they push out no others.
"""

import os
import unicodedata
from collections import Counter
from contextlib import suppress

import bpy
from bpy.app.handlers import persistent

from ..core.records import Blend, Past

MOST_STAMPS = 16

# By scene. Undo takes a stamp out of the scene, though the export stays done.
_since_loading: dict[str, list[str]] = {}


def _latest_first(scene: bpy.types.Scene) -> list[str]:
    recent = reversed(_since_loading.get(scene.name_full, []))
    return list(dict.fromkeys([*recent, *scene.sion_tower.stamps.split()]))


def of(scene: bpy.types.Scene) -> tuple[str, ...]:
    return tuple(it.partition("@")[0] for it in _latest_first(scene))


def store(scene: bpy.types.Scene) -> None:
    counts: Counter[str] = Counter()
    kept = []
    for stamp in _latest_first(scene):
        group = stamp.partition("@")[2]
        counts[group] += 1
        if counts[group] <= MOST_STAMPS:
            kept.append(stamp)
    if kept and not scene.library:
        scene.sion_tower.stamps = " ".join(kept)


def keep(scene: bpy.types.Scene, stamps: str) -> None:
    _since_loading.setdefault(scene.name_full, []).extend(stamps.split())
    store(scene)


@persistent
def forget(*unused: object) -> None:
    _since_loading.clear()


def identity(scene: bpy.types.Scene, path: str, past: Past) -> Blend:
    """Of the .blend file, as seen from the level at this path."""
    if not bpy.data.filepath:
        return Blend(stamps=of(scene))
    # macOS finds a file with its accents composed or not, and gives either.
    place, folder = (
        unicodedata.normalize("NFC", os.path.realpath(it))
        for it in (bpy.data.filepath, os.path.dirname(path))
    )
    with suppress(ValueError):  # on another drive
        place = os.path.relpath(place, folder)
    place = place.replace(os.sep, "/")
    decomposed = unicodedata.normalize("NFD", place)
    return Blend(os.path.basename(place), place, of(scene), past, decomposed_place=decomposed)
