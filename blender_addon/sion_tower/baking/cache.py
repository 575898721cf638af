"""Finds what was baked before, by a fingerprint of all that it was made from."""

import bpy

from ..core import native, records
from ..gather.materials.fingerprints import digest

# Raise it with any change, here or in native/baking, that makes another picture of the same scene.
BAKER_VERSION = 2
MOST_KEPT_BYTES = 200 << 20

# For an export that was cancelled or refused. What was written is found in the level's own files.
_kept: dict[str, bytes] = {}


def key_of(*sources: object) -> str:
    return digest(bpy.app.version, BAKER_VERSION, *sources)


def baked_before(options: records.Options, key: str) -> bytes:
    return _kept.get(key) or native.baked_before(options, key)


def forget() -> None:
    """Once the files are written, so that deleting one has it baked again."""
    _kept.clear()


def keep(name: str, key: str, png: bytes) -> records.Image:
    """Returns it as an image of the snapshot."""
    _kept[key] = png
    while sum(map(len, _kept.values())) > MOST_KEPT_BYTES:
        del _kept[next(iter(_kept))]
    return records.Image(name, is_held=True, ending="png", packed=png, bake_key=key)
