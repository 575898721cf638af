"""A chunk of blocks, as its mesh keeps it in the .blend file. The object's place is its origin."""

import base64
import zlib

import bpy
from mathutils import Matrix

from ..core.records import Chunk

_KEY = "sion_tower_blocks"
_TERRAIN_KEY = "sion_tower_terrain"


def is_chunk(obj: bpy.types.Object) -> bool:
    return obj.type == "MESH" and _KEY in obj.data


def block_size(obj: bpy.types.Object) -> float:
    """In Blender's units."""
    return float(obj.data[_KEY]["block_size"])


def read(obj: bpy.types.Object) -> Chunk:
    stored = obj.data[_KEY]
    origin = [round(it / block_size(obj)) for it in obj.matrix_world.translation]
    cells = zlib.decompress(base64.b64decode(stored["cells"]))
    return Chunk(origin, list(stored["size"]), cells, _TERRAIN_KEY in obj.data)


def write(obj: bpy.types.Object, chunk: Chunk, size: float) -> None:
    cells = base64.b64encode(zlib.compress(chunk.cells)).decode()
    obj.data[_KEY] = {"size": list(chunk.size), "block_size": size, "cells": cells}
    if chunk.is_terrain:
        obj.data[_TERRAIN_KEY] = True
    obj.matrix_world = Matrix.Translation([it * size for it in chunk.origin])
