"""Digests of what is too large to walk: geometry, pixels and files."""

import glob
import re
from pathlib import Path

import bpy

from ...host import compat
from ..materials.fingerprints import digest, file_digest, image_path, pixels_of

GEOMETRY = (bpy.types.Mesh, bpy.types.Curves, bpy.types.PointCloud)
# Blender adds and drops these while they are all 0, as on the way through Edit Mode.
_OPTIONAL = ("material_index", "sharp_face", "sharp_edge", "uv_seam")
# Where the files of one image differ in their names.
_NUMBERS = {"TILED": r"<UDIM>|<UVTILE>", "SEQUENCE": r"\d+(?=\D*\.\w+$)"}


def _attributes(data: bpy.types.ID, done: set[str]) -> list[object]:
    """Those whose names begin with a dot are the editor's own, such as the selection."""
    found: list[object] = []
    for name in sorted(set(data.attributes.keys()) - done):
        if not name.startswith("."):
            layer = data.attributes[name]
            values = compat.attribute_values(layer)
            if name not in _OPTIONAL or any(values):
                found.append((name, layer.domain, layer.data_type, digest(values)))
    colours = data.color_attributes
    return [found, colours.keys()[colours.render_color_index :][:1]]


def _mesh(mesh: bpy.types.Mesh) -> str:
    normals = compat.corner_normals(mesh)  # first, since it moves the mesh's layers
    return digest(
        normals,
        compat.positions(mesh),
        compat.corner_vertices(mesh),
        compat.read_array(mesh.loops, "edge_index", 1, "I"),
        compat.read_array(mesh.edges, "vertices", 2, "i"),
        compat.read_array(mesh.polygons, "loop_start", 1, "I"),
        compat.read_array(mesh.polygons, "use_smooth", 1, "b"),
        [(it.name, it.active_render, digest(compat.corner_uvs(it))) for it in mesh.uv_layers],
        _attributes(mesh, {"position", *mesh.uv_layers.keys()}),
    )


def of_geometry(data: bpy.types.ID) -> str:
    if isinstance(data, bpy.types.Mesh):
        return _mesh(data)
    is_hair = isinstance(data, bpy.types.Curves)
    starts = compat.read_array(data.curve_offset_data, "value", 1, "i") if is_hair else None
    return digest(starts, _attributes(data, set()))


def of_rest_shape(mesh: bpy.types.Mesh) -> str:
    """Generated coordinates go by the mesh as it is before its modifiers and shape keys."""
    keys = mesh.shape_keys
    points = keys.reference_key.data if keys else mesh.vertices
    space = mesh.texspace_location[:], mesh.texspace_size[:]
    return digest(compat.read_array(points, "co", 3, "f"), space)


def of_file(path: str, owner: bpy.types.ID) -> str | None:
    """Not of its path, which is another in each clone."""
    return file_digest(Path(bpy.path.abspath(path, library=owner.library))) if path else None


def of_image(image: bpy.types.Image) -> str:
    """A generated one that has not been painted is all in its properties."""
    path = Path(image_path(image))
    saved: list[object] = [digest(it.packed_file.data) for it in image.packed_files]
    if not saved and image.source in _NUMBERS:
        pattern = re.sub(_NUMBERS[image.source], "*", glob.escape(path.name))
        saved = [(it.name, file_digest(it)) for it in sorted(path.parent.glob(pattern or "?"))]
    elif not saved and image.source != "GENERATED":
        saved = [file_digest(path)]
    return digest(saved, pixels_of(image) if image.is_dirty else None)
