"""Where the mouse points."""

import bpy
from bpy_extras.view3d_utils import region_2d_to_origin_3d, region_2d_to_vector_3d
from mathutils import Vector
from mathutils.geometry import intersect_line_plane


def ray(
    region: bpy.types.Region, view: bpy.types.RegionView3D, x: int, y: int
) -> tuple[Vector, Vector]:
    """The eye and the direction, for a pixel of the window."""
    seen = (region, view, (x - region.x, y - region.y))
    return region_2d_to_origin_3d(*seen), region_2d_to_vector_3d(*seen)


def on_ground(area: bpy.types.Area, event: bpy.types.Event) -> Vector | None:
    """In Blender's units. None if it is outside this view, or over the horizon."""
    for region in area.regions if area.type == "VIEW_3D" else ():
        x, y = event.mouse_x - region.x, event.mouse_y - region.y
        if region.type == "WINDOW" and 0 <= x < region.width and 0 <= y < region.height:
            eye, way = ray(region, region.data, event.mouse_x, event.mouse_y)
            hit = intersect_line_plane(eye, eye + way, (0, 0, 0), (0, 0, 1))
            is_behind = hit and region.data.is_perspective and (hit - eye).dot(way) < 0
            return None if is_behind else hit
    return None
