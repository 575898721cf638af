"""The meshes of pieces. Copies share one, until the designer edits it or its file changes."""

import hashlib
import pickle
from collections.abc import Callable, Iterator

import bpy

from ..core import native
from ..core.records import Import, Piece
from ..gather.materials.marks import settings_of
from ..host import compat
from ..importing import build
from . import media_pieces

_SOURCE, _STATE, _SHADING = "sion_tower_source", "sion_tower_state", "sion_tower_shading"
_BLENDING = ("blend_method", "alpha_threshold", "surface_render_method")


def _values(material: bpy.types.Material | None) -> Iterator[object]:
    tree = material and compat.node_tree(material)
    if not material or not tree:
        return
    yield material.use_backface_culling, len(tree.links)
    for node in sorted(tree.nodes, key=lambda it: str(it.name)):
        image = getattr(node, "image", None)
        yield node.type, node.mute, image and (bpy.path.basename(image.filepath), image.is_dirty)
        for socket in node.inputs:
            value = getattr(socket, "default_value", None)
            yield tuple(value) if value is not None and hasattr(value, "__len__") else value


def _state(mesh: bpy.types.Mesh) -> str:
    shape = [compat.positions(mesh), compat.corner_vertices(mesh)]
    shape += [compat.corner_uvs(it) for it in mesh.uv_layers]
    shape.append(compat.read_array(mesh.polygons, "material_index", 1, "i"))
    materials = repr([mesh.name, *(list(_values(it)) for it in mesh.materials)])
    return hashlib.sha256(b"".join(it.tobytes() for it in shape) + materials.encode()).hexdigest()


def _shading(mesh: bpy.types.Mesh) -> str:
    """What the state leaves out. Meshes from earlier releases have only that."""
    colours = [compat.read_array(it.data, "color", 4, "f") for it in mesh.color_attributes]
    trees = [tree for it in mesh.materials if it and (tree := compat.node_tree(it))]
    links = [
        (it.from_node.name, it.from_socket.identifier, it.to_node.name, it.to_socket.identifier)
        for tree in trees
        for it in tree.links
    ]
    nodes = [settings_of(it, bpy.types.Node) for tree in trees for it in tree.nodes]
    materials = [getattr(it, name, None) for it in mesh.materials for name in _BLENDING]
    looks = repr([sorted(links), sorted(map(repr, nodes)), materials]).encode()
    arrays = b"".join(it.tobytes() for it in (compat.corner_normals(mesh), *colours))
    return hashlib.sha256(arrays + looks).hexdigest()


def is_untouched(mesh: bpy.types.Mesh) -> bool:
    return not (mesh.library or mesh.is_editmode or mesh.shape_keys) and bool(
        mesh.get(_STATE) == _state(mesh)
        and (_SHADING not in mesh or mesh[_SHADING] == _shading(mesh))
    )


def shared(source: str, make: Callable[[], bpy.types.Mesh]) -> bpy.types.Mesh:
    """The mesh that was made from this source before, or else a new one."""
    source = f"{source} at {build.units_per_metre():g}"
    for mesh in bpy.data.meshes:
        if mesh.get(_SOURCE) == source and is_untouched(mesh):
            return mesh
    mesh = make()
    mesh[_SOURCE], mesh[_STATE], mesh[_SHADING] = source, _state(mesh), _shading(mesh)
    return mesh


def read(scene: bpy.types.Scene, path: str | None, body_type: str) -> Import:
    return native.import_file(path, media_pieces.is_classic(scene), build.units(), None, body_type)


def load(scene: bpy.types.Scene, path: str | None, piece: Piece) -> bpy.types.Mesh:
    reply = read(scene, path, piece.mesh)
    if not reply.snapshot.meshes:
        raise RuntimeError(reply.warnings[0])
    source = hashlib.sha256(pickle.dumps(reply.snapshot, protocol=4)).hexdigest()
    return shared(source, lambda: build.meshes(reply.snapshot)[0])
