"""Paths between Blender and this system. A .blend file may have been saved on any other."""

import os
import re
import unicodedata
from contextlib import suppress

import bpy
from bpy.app.translations import pgettext_iface as translate

_WINDOWS_ROOT = re.compile(r"[A-Za-z]:[\\/]|\\\\")


def with_slashes(stored: str) -> str:
    """Only a whole path of Linux or macOS can have a backslash in a name."""
    is_whole = stored.startswith("/") and not stored.startswith("//")
    return stored if is_whole or stored.startswith("\\\\") else stored.replace("\\", "/")


def is_foreign(stored: str) -> bool:
    """Whether it starts from a root that this computer lacks, as /Users does on Linux."""
    if stored.startswith("//"):
        return False
    if os.name == "nt":
        return stored.startswith(("/", "\\")) and not _WINDOWS_ROOT.match(stored)
    top = re.match(r"/[^/]+/", stored)
    is_windows = stored.startswith("\\") or _WINDOWS_ROOT.match(stored)
    return bool(is_windows or (top and not os.path.isdir(top[0])))


def absolute(stored: str, library: bpy.types.Library | None = None) -> str:
    """Of a file that Blender itself reads, such as an image."""
    return str(bpy.path.abspath(with_slashes(stored), library=library))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def _as_on_disk(path: str) -> str:
    """Windows and macOS find a file in any case, and macOS with its accents in either form."""
    folder, name = os.path.split(path)
    if not name or os.path.lexists(path):
        return path
    folder, alike = _as_on_disk(folder), []
    with suppress(OSError):
        alike = [it for it in os.listdir(folder) if _folded(it) == _folded(name)]
    return os.path.join(folder, min(alike) if alike and name not in alike else name)


def resolve(stored: str, library: bpy.types.Library | None = None) -> str:
    """The file that a Level File or an operator's path means here, as it did where it was typed."""
    if is_foreign(stored):
        raise RuntimeError(
            translate('"{path}" is a path on another computer: choose the file again here').format(
                path=stored
            )
        )
    return _as_on_disk(os.path.abspath(absolute(stored, library)))


def is_same(one: str, other: str) -> bool:
    """On macOS, even real paths may differ in case and accents."""
    with suppress(OSError):
        return os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)


def for_blender(path: str) -> str:
    """C writes a share as //server/share, which Blender would take for a relative path."""
    return path.replace("/", os.sep)


def portable(path: str) -> str:
    """Relative to the .blend file where it can be, so that it holds on a teammate's machine."""
    path = for_blender(path)
    if bpy.data.filepath:
        with suppress(ValueError):  # on another drive
            return str(bpy.path.relpath(path))
    return path
