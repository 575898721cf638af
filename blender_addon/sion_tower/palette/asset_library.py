"""The palette as an asset library, kept among Blender's own data files.

Each asset is only a token with a piece's name, picture and size. One that is dropped into a scene
gives way to the piece itself, fresh from the media folder, as the sidebar would add it.
"""

import hashlib
import os
import uuid
from itertools import product
from pathlib import Path

import bpy

from ..core import versions
from ..core.records import Palette, Piece, Shelf
from . import thumbnails

PIECE, LEVEL = "sion_tower_piece", "sion_tower_level"
# Blender sorts them by name.
_CATALOGS: dict[Shelf, str] = {
    "groups": "1 Ready Groups",
    "building": "2 Walls and Floors",
    "solids": "3 Solid Bodies",
    "props": "4 Props",
    "characters": "5 Characters",
}

# By folder: all that its assets were made from, when this Blender wrote them.
_written: dict[Path, object] = {}


def _folder(palette: Palette) -> Path:
    key = hashlib.sha256(os.fsencode(os.path.realpath(palette.media))).hexdigest()[:16]
    return Path(bpy.utils.user_resource("DATAFILES"), "sion_tower_palettes", key)


def entry_of(palette: Palette) -> bpy.types.UserAssetLibrary | None:
    libraries, folder = bpy.context.preferences.filepaths.asset_libraries, _folder(palette)
    return next((it for it in libraries if Path(it.path) == folder), None)


def _catalog_id(shelf: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"sion_tower.{shelf}"))


def _add_catalogs(folder: Path) -> None:
    """Those that the designer has added or renamed stay."""
    file = folder / "blender_assets.cats.txt"
    known = file.read_bytes() if file.exists() else b""
    paths = {"": "Sion Tower", **{shelf: f"Sion Tower/{it}" for shelf, it in _CATALOGS.items()}}
    lines = [
        f"{_catalog_id(shelf)}:{path}:{path.replace('/', '-')}"
        for shelf, path in paths.items()
        if _catalog_id(shelf).encode() not in known
    ]
    if lines:
        with file.open("ab") as out:
            out.write("\n".join(["" if known else "VERSION 1", *lines, ""]).encode())


def _token(data: bpy.types.BlendData, path: str, piece: Piece) -> bpy.types.Object:
    (west, south, bottom), (east, north, top) = piece.low, piece.high
    mesh = data.meshes.new("token")
    mesh.from_pydata(list(product((west, east), (south, north), (0, top - bottom))), [], [])
    token = data.objects.new(piece.name, mesh)
    token[PIECE], token[LEVEL] = piece.name, path
    token.asset_mark()
    token.asset_data.catalog_id = _catalog_id(piece.shelf)
    token.asset_data.description = f"{piece.mesh}.mesh"
    token.asset_data.tags.new("Sion Tower")
    thumbnails.fill(token.preview_ensure(), thumbnails.draw(path, piece))
    return token


def write(path: str, palette: Palette) -> bool:
    """Returns whether anything had changed."""
    folder = _folder(palette)
    file = folder / "pieces.blend"
    sources = [(it.name, it.shelf, versions.of_files(it.files)) for it in palette.pieces]
    if _written.get(folder) == sources and file.exists():
        return False
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _add_catalogs(folder)
        with bpy.data.temp_data() as data:
            tokens = {_token(data, path, it) for it in palette.pieces}
            data.libraries.write(str(file), tokens, compress=True)
    except OSError as error:
        raise RuntimeError(str(error)) from error
    _written[folder] = sources
    return True


def publish(path: str, palette: Palette) -> bpy.types.UserAssetLibrary:
    """Writes the library, and lists it in the preferences."""
    write(path, palette)
    if entry := entry_of(palette):
        return entry
    bpy.ops.preferences.asset_library_add(directory=str(_folder(palette)))
    entry = bpy.context.preferences.filepaths.asset_libraries[-1]
    entry.name = f"Sion Tower ({Path(palette.media).parent.name})"
    return entry
