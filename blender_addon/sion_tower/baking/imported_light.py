"""Lets an imported level keep its lightmap, until something changes that the light depends on."""

import bpy

from ..core import native, records
from ..gather.render import visibility
from ..gather.scene import light_sources
from ..stored import light_import
from . import cache
from .light import QUALITIES


def unless_changed(
    scope: visibility.Scope, snapshot: records.Snapshot, options: records.Options, quality: str
) -> records.BakedLight | None:
    kept = light_import.of(bpy.context.scene)
    png = native.baked_before(options, kept.key) if kept else b""
    if not kept or not png or kept.seen != light_sources.as_seen_live(scope, quality):
        return None
    density = QUALITIES[quality].density
    if not native.fits_old_light(snapshot, options, density):
        return None
    lightmap = cache.keep("light", kept.key, png)
    return records.BakedLight(quality, kept.sources, density, lightmap, is_imported=True)
