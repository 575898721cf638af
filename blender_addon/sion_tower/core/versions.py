"""Tells that files have changed, without reading them."""

import os
from collections.abc import Iterable
from contextlib import suppress

from . import native

Versions = tuple[tuple[str, int, int, int, int], ...]


def of_files(paths: Iterable[str]) -> Versions:
    """An archive or a copy may bring a file of the same size and date, but not the same ctime."""
    found = []
    for path in sorted(paths):
        with suppress(OSError):
            it = os.stat(path)
            found.append((path, it.st_size, it.st_mtime_ns, it.st_ctime_ns, it.st_ino))
    return tuple(found)


def of_folder(folder: str) -> Versions:
    with suppress(OSError):
        return of_files(os.path.join(folder, it) for it in os.listdir(folder))
    return ()


def of_levels(path: str) -> Versions:
    """Of all that the list of the levels beside a scene depends on."""
    return of_folder(os.path.dirname(path)) + of_files(native.media_sources(path).configs)


def of_media(path: str) -> Versions:
    """Of all that a scene's palette and check depend on."""
    sources = native.media_sources(path)
    return sum(map(of_folder, sources.folders), of_files(sources.configs))
