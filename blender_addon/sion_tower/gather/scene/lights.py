"""Copies lights and cameras out of Blender."""

import bpy

from ...core import records
from ...host import compat
from ..meshes.reading import custom_numbers

LIGHT_TYPES: dict[str, records.LightType] = {
    "POINT": "point",
    "SUN": "directional",
    "SPOT": "spotLight",
}


def read_light(light: bpy.types.Light, engine: str) -> records.Light:
    is_spot = light.type == "SPOT"
    (reach,) = custom_numbers(light.original, "reach", 1) or [0]
    return records.Light(
        LIGHT_TYPES.get(light.type, "point"),
        compat.light_colour(light),
        compat.light_power(light),
        min(light.specular_factor, 1),
        reach or compat.old_light_distance(light),
        light.spot_size if is_spot else 0,
        light.spot_blend if is_spot else 0,
        light.cutoff_distance if light.use_custom_distance else None,
        not compat.casts_shadows(light.original, engine),
    )


def read_camera(camera: bpy.types.Camera, scene: bpy.types.Scene) -> records.Camera:
    top_right, bottom_right, bottom_left, _ = camera.view_frame(scene=scene)
    height, width = top_right.y - bottom_right.y, bottom_right.x - bottom_left.x
    half_height = height / 2 / abs(top_right.z)
    return records.Camera(
        camera.type == "ORTHO",
        half_height,
        width / height,
        camera.clip_start,
        camera.clip_end,
        is_shifted=bool(camera.shift_x or camera.shift_y),
        is_panoramic=camera.type not in ("PERSP", "ORTHO"),
    )
