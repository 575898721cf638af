"""A 3D view that shows the game's camera for a while, and is then put back as it was."""

import math
from contextlib import suppress
from operator import attrgetter
from typing import Any, NamedTuple

import bpy
from mathutils import Matrix, Quaternion, Vector

from ..core.records import PlayCamera

# A view's lens is that of a film this wide, in millimetres, along the longer side of the region.
_FILM = 72
_FOR_PLAY: dict[str, object] = {
    "region_3d.view_perspective": "PERSP",
    "lock_object": None,
    "lock_cursor": False,
    "show_gizmo": False,
    "overlay.show_overlays": False,
    "shading.show_xray": False,
}
# With overlays off, a rendered view has no depth for the characters to be tested against.
_BARE_OVERLAYS: dict[str, object] = {
    "overlay.show_overlays": True,
    "overlay.wireframe_opacity": 0,
    **{
        f"overlay.show_{it}": False
        for it in (
            *("text", "stats", "cursor", "annotation", "floor", "axis_x", "axis_y", "axis_z"),
            *("extras", "bones", "relationship_lines", "motion_paths", "object_origins"),
            *("outline_selected", "wireframes", "face_orientation"),
        )
    },
}
_FOR_THE_CAMERA = (
    "region_3d.view_rotation",
    "region_3d.view_location",
    "region_3d.view_distance",
    "lens",
    "clip_start",
    "clip_end",
)


class Place(NamedTuple):
    window: bpy.types.Window
    area: bpy.types.Area
    region: bpy.types.Region


def _get(space: bpy.types.SpaceView3D, path: str) -> Any:
    value = attrgetter(path)(space)
    return value.copy() if isinstance(value, Vector | Quaternion) else value


def _set(space: bpy.types.SpaceView3D, path: str, value: object) -> None:
    owner, _, name = path.rpartition(".")
    # Some settings make Blender work even when they do not change. Vectors compare only roughly.
    if isinstance(value, Vector | Quaternion) or _get(space, path) != value:
        setattr(attrgetter(owner)(space) if owner else space, name, value)


class BorrowedView:
    """Blender may free a view at any time, so this keeps its address and looks it up anew."""

    def __init__(self, space: bpy.types.SpaceView3D, hides_back_faces: bool) -> None:
        self._address, self._for_play = space.as_pointer(), dict(_FOR_PLAY)
        self._shown: object = None
        if space.shading.type == "WIREFRAME":
            self._for_play["shading.type"] = "SOLID"
        elif space.shading.type != "SOLID":
            self._for_play.update(_BARE_OVERLAYS)
        elif space.shading.color_type == "MATERIAL":
            self._for_play["shading.color_type"] = "TEXTURE"
        if hides_back_faces:
            self._for_play["shading.show_backface_culling"] = True
        self._before = {it: _get(space, it) for it in (*_FOR_THE_CAMERA, *self._for_play)}
        # Turning a view makes it forget that it was, say, the Top view.
        if space.region_3d.is_orthographic_side_view:
            self._before["region_3d.is_orthographic_side_view"] = True

    def _is_it(self, space: bpy.types.Space | None) -> bool:
        return space is not None and space.type == "VIEW_3D" and space.as_pointer() == self._address

    def place(self) -> Place | None:
        """None once it is no longer on show."""
        for window in bpy.context.window_manager.windows:
            for area in window.screen.areas:
                if self._is_it(area.spaces.active):
                    # Of a quad view's four, the last is the one that turns.
                    views = [it for it in area.regions if it.type == "WINDOW"]
                    return Place(window, area, views[-1])
        return None

    def take(self, place: Place) -> None:
        for path, value in self._for_play.items():
            _set(place.area.spaces.active, path, value)

    def look(self, place: Place, camera: PlayCamera, units_per_metre: float) -> None:
        region, matrix = place.region, Matrix(camera.matrix)
        # A rendered view starts its samples anew whenever it is set.
        if self._shown == (shown := (camera, region.width, region.height)):
            return
        self._shown = shown
        film_height = _FILM * region.height / max(region.width, region.height)
        values = (
            matrix.to_quaternion(),
            matrix @ Vector((0, 0, -camera.distance)) * units_per_metre,
            camera.distance * units_per_metre,
            film_height / 2 / math.tan(camera.field_of_view / 2),
            camera.clip_start * units_per_metre,
            camera.clip_end * units_per_metre,
        )
        for path, value in zip(_FOR_THE_CAMERA, values, strict=True):
            _set(place.area.spaces.active, path, value)

    def give_back(self) -> None:
        """Wherever it is: its area may show another editor, or its workspace be hidden."""
        for area in (it for screen in bpy.data.screens for it in screen.areas):
            for space in filter(self._is_it, area.spaces):
                for path, value in self._before.items():
                    with suppress(ReferenceError):  # the object that it followed is gone
                        _set(space, path, value)
                area.tag_redraw()
