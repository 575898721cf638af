"""Renders a level's icon."""

import tempfile
from pathlib import Path

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core import records
from ..meshes import reading

SIZE = 420


def render(scene: bpy.types.Scene) -> records.Image:
    """As pixels: Blender's own file holds the time, so it would differ on every export."""
    if scene.camera is None:
        raise RuntimeError(translate("the icon needs a camera in the scene"))
    copy = scene.copy()
    try:
        settings = copy.render
        settings.resolution_x = settings.resolution_y = SIZE
        settings.resolution_percentage = 100
        settings.use_border = False
        settings.image_settings.file_format = "PNG"
        if bpy.app.background:  # the other engines need a display
            settings.engine = "CYCLES"
            copy.cycles.samples, copy.cycles.use_denoising = 16, False
        with tempfile.TemporaryDirectory() as folder:
            settings.filepath = str(Path(folder) / "icon.png")
            bpy.ops.render.render(write_still=True, scene=copy.name)
            pixels = bpy.data.images.load(settings.filepath)
            try:
                return reading.read_pixels(pixels)
            finally:
                bpy.data.images.remove(pixels)
    finally:
        bpy.data.scenes.remove(copy)
