"""Renders a level's icon."""

import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core import records
from ...host import compat
from ..animation import unsaved
from ..meshes import reading

SIZE = 420


def _set_output(settings: bpy.types.RenderSettings) -> None:
    """One plain picture from the camera, whatever the designer's own renders are to make."""
    settings.resolution_x = settings.resolution_y = SIZE
    settings.resolution_percentage = 100
    settings.pixel_aspect_x = settings.pixel_aspect_y = 1
    settings.use_border = settings.use_multiview = settings.use_stamp = False
    settings.use_sequencer = settings.use_render_cache = False
    settings.use_lock_interface = False  # with which Cycles frees images, unsaved paint and all
    # A compositor may write files of its own, over the designer's.
    settings.use_compositing = False
    compat.set_still_format(settings.image_settings, "PNG")
    settings.image_settings.color_mode, settings.image_settings.color_depth = "RGBA", "8"
    settings.image_settings.color_management = "FOLLOW_SCENE"


def render(scene: bpy.types.Scene) -> records.Image:
    """As pixels: Blender's own file holds the time, so it would differ on every export."""
    if scene.camera is None:
        raise RuntimeError(translate("the icon needs a camera in the scene"))
    with closing(ExitStack()) as undo:
        undo.enter_context(unsaved.kept())
        copy = scene.copy()
        undo.callback(bpy.data.scenes.remove, copy)
        settings = copy.render
        _set_output(settings)
        if bpy.app.background:  # the other engines need a display
            settings.engine = "CYCLES"
            copy.cycles.samples, copy.cycles.use_denoising = 16, False
        folder = undo.enter_context(tempfile.TemporaryDirectory())
        settings.filepath = str(Path(folder) / "icon.png")
        bpy.ops.render.render(write_still=True, scene=copy.name)
        pixels = bpy.data.images.load(settings.filepath)
        undo.callback(bpy.data.images.remove, pixels)
        return reading.read_pixels(pixels)
