"""Lets an imported level keep its lightmap, until something changes that the light depends on."""

import bpy

from ..core import native, records
from ..gather.meshes.table import MeshTable
from ..gather.render import visibility
from ..gather.scene import light_sources, walk
from ..stored import light_import
from . import cache
from .light import QUALITIES


def fingerprint(scope: visibility.Scope, quality: str) -> str:
    """As the live check sees the level."""
    table = MeshTable()
    snapshot, _ = walk.gather(bpy.context, scope, table, is_quick=True)
    return light_sources.fingerprint(bpy.context.scene, snapshot, table, quality)


def remember(path: str) -> None:
    """For the scene that a level has just been imported into."""
    scene, options = bpy.context.scene, records.Options(path)
    quality = scene.sion_tower.baked_light
    if quality != "NONE" and (key := native.light_key(options)):
        bpy.context.view_layer.update()
        scope = visibility.scope_of(bpy.context, "SCENE", "")
        sources = native.light_sources(options)
        seen = fingerprint(scope, quality)
        light_import.store(scene, light_import.LightImport(key, sources, seen))


def unless_changed(
    scope: visibility.Scope, options: records.Options, quality: str
) -> records.BakedLight | None:
    kept = light_import.of(bpy.context.scene)
    png = native.baked_before(options, kept.key) if kept else b""
    if not kept or not png or kept.seen != fingerprint(scope, quality):
        return None
    lightmap = cache.keep("light", kept.key, png)
    return records.BakedLight(quality, kept.sources, QUALITIES[quality].density, lightmap)
