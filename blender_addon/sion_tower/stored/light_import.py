"""What a scene remembers of the lightmap that came with the level imported into it."""

from typing import NamedTuple

import bpy

_KEY = "sion_tower_imported_light"


class LightImport(NamedTuple):
    key: str
    sources: str
    seen: str  # the scene's fingerprint, straight after the import


def of(scene: bpy.types.Scene) -> LightImport | None:
    return LightImport(**scene[_KEY].to_dict()) if _KEY in scene else None


def store(scene: bpy.types.Scene, light: LightImport) -> None:
    scene[_KEY] = light._asdict()
