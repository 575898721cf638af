"""Keeps the unsaved work that Blender drops when it bakes or renders."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core.records import Array
from ...host import compat, paths
from ..materials.fingerprints import pixels_of
from . import clips
from .properties import keyed_by


def _put_paint_back(image: bpy.types.Image, size: tuple[int, ...], pixels: Array) -> None:
    if not image.is_dirty:
        if tuple(image.size) != size:
            image.scale(*size)
        image.pixels.foreach_set(pixels)


def _keep_paint(undo: ExitStack) -> None:
    """Without a window, Cycles frees every image that it could read from a file."""
    for image in bpy.data.images if bpy.app.background else ():
        is_file = image.source == "FILE"
        if not image.is_dirty or image.source == "GENERATED" or (is_file and image.packed_file):
            continue
        # Python reaches only one tile or frame, and only once the file has been read again.
        if not (is_file and Path(paths.absolute(image.filepath_raw, image.library)).is_file()):
            raise RuntimeError(
                translate('save the image "{name}" first, or Cycles would drop its changes').format(
                    name=image.name
                )
            )
        undo.callback(_put_paint_back, image, tuple(image.size), pixels_of(image))


def _keep_unkeyed_values(undo: ExitStack) -> None:
    """A scene that is evaluated anew sets each animated property to what its keys say."""
    actions = list(bpy.data.actions)
    owners = set().union(*bpy.data.user_map(subset=actions).values()) if actions else set()
    for owner in [*owners, *filter(None, (getattr(it, "node_tree", None) for it in owners))]:
        if animation := getattr(owner, "animation_data", None):
            sources = [clips.Source(None, track=it) for it in animation.nla_tracks]
            if animation.action:
                sources.append(clips.Source(animation.action, compat.slot_of(animation)))
            for keyed in keyed_by(owner, sources):
                undo.callback(keyed.put, keyed.value)


@contextmanager
def kept() -> Iterator[None]:
    with ExitStack() as undo:
        _keep_paint(undo)
        _keep_unkeyed_values(undo)
        yield
