"""All that differs between Blender 3.4 and 5.x."""

from array import array
from contextlib import suppress
from operator import attrgetter
from typing import Any

import blf
import bpy
from bpy.app.handlers import persistent

from ..core.arrays import triples
from ..core.records import Array
from . import paths

HAS_DROPPED_FILES = bpy.app.version >= (4, 1)
HAS_COLLECTION_EXPORTERS = bpy.app.version >= (4, 2)
RELATIVE_PATH_OPTIONS = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()
_HAS_ATTRIBUTE_STORAGE = bpy.app.version >= (4, 1)
_HAS_SLOTS = bpy.app.version >= (4, 4)

_SOCKETS_BEFORE_4 = {"Emission Color": "Emission", "Specular IOR Level": "Specular"}


def read_array(items: Any, field: str, width: int, item_format: str) -> Array:
    """Blender copies in bulk only if the format has the field's own signedness."""
    values = array(item_format, [0]) * (width * len(items))
    items.foreach_get(field, values)
    return values


def set_still_format(settings: bpy.types.ImageFormatSettings, file_format: str) -> None:
    """From Blender 5, the formats on offer depend on the kind of media."""
    if hasattr(settings, "media_type"):
        settings.media_type = "IMAGE"
    settings.file_format = file_format


def positions(mesh: bpy.types.Mesh) -> Array:
    if _HAS_ATTRIBUTE_STORAGE and mesh.vertices:
        return read_array(mesh.attributes["position"].data, "vector", 3, "f")
    return read_array(mesh.vertices, "co", 3, "f")


def corner_vertices(mesh: bpy.types.Mesh) -> Array:
    if _HAS_ATTRIBUTE_STORAGE and mesh.loops:
        return read_array(mesh.attributes[".corner_vert"].data, "value", 1, "i")
    return read_array(mesh.loops, "vertex_index", 1, "I")


def corner_normals(mesh: bpy.types.Mesh) -> Array:
    if _HAS_ATTRIBUTE_STORAGE:
        return read_array(mesh.corner_normals, "vector", 3, "f")
    mesh.calc_normals_split()
    return read_array(mesh.loops, "normal", 3, "f")


def flat_faces(mesh: bpy.types.Mesh) -> bytes:
    """For a partly smooth mesh whose normals nobody has set. From 4.1 it gets other ones."""
    is_mixed = _HAS_ATTRIBUTE_STORAGE and mesh.normals_domain == "CORNER"
    flat = mesh.attributes.get("sharp_face") if is_mixed else None
    if flat is None or not flat.data or mesh.has_custom_normals or "sharp_edge" in mesh.attributes:
        return b""
    values = bytearray(len(flat.data))
    flat.data.foreach_get("value", memoryview(values).cast("?"))
    return bytes(values)


def corner_uvs(layer: bpy.types.MeshUVLoopLayer) -> Array:
    if _HAS_ATTRIBUTE_STORAGE:
        return read_array(layer.uv, "vector", 2, "f")
    return read_array(layer.data, "uv", 2, "f")


def slots_in(action: bpy.types.Action) -> list[Any]:
    """From 4.4 an action has a slot for each thing that it animates."""
    return list(action.slots) if _HAS_SLOTS else [None]


def slot_of(player: bpy.types.AnimData | bpy.types.NlaStrip) -> Any:
    return player.action_slot if _HAS_SLOTS else None


def curves_of(action: bpy.types.Action, slot: Any) -> list[bpy.types.FCurve]:
    if not _HAS_SLOTS:
        return list(action.fcurves)
    bags = [it.channelbag(slot) for layer in action.layers for it in layer.strips] if slot else []
    return [curve for bag in bags if bag for curve in bag.fcurves]


def bendy_segment(bone: bpy.types.PoseBone, point: Any) -> tuple[int, float]:
    """The segment that a point in the armature's space lies in at rest, and how far along it."""
    if hasattr(bone, "bbone_segment_index"):  # from 4.0, where the mapping may be curved
        index, part = bone.bbone_segment_index(point)
        return index, part
    rest, count = bone.bone, bone.bone.bbone_segments
    along = count * min(max((rest.matrix_local.inverted() @ point).y / rest.length, 0), 1)
    index = min(int(along), count - 1)
    return index, along - index


def assign_action(player: bpy.types.AnimData, action: bpy.types.Action | None, slot: Any) -> None:
    player.action = action
    if action and _HAS_SLOTS:
        player.action_slot = slot


def attribute_values(layer: bpy.types.Attribute) -> Array:
    """Its numbers in one array, which is empty for text."""
    fields = layer.data[0].bl_rna.properties if layer.data else {}
    field = next((fields[it] for it in ("color", "vector", "value") if it in fields), None)
    if field is None or field.type == "STRING":
        return array("f")
    item_format = "f" if field.type == "FLOAT" else "i"
    return read_array(layer.data, field.identifier, field.array_length or 1, item_format)


def principled_input(node: bpy.types.Node, name: str) -> bpy.types.NodeSocket:
    return node.inputs[name if bpy.app.version >= (4, 0) else _SOCKETS_BEFORE_4.get(name, name)]


def node_tree(owner: bpy.types.ID) -> bpy.types.NodeTree | None:
    """A material's or world's nodes, if it uses them. From 5.0 all do."""
    return owner.node_tree if bpy.app.version >= (5, 0) or owner.use_nodes else None


def _names_in(library: bpy.types.Library) -> set[str]:
    path = paths.absolute(library.filepath)
    with suppress(OSError), bpy.data.temp_data() as apart, apart.libraries.load(path) as (held, _):
        return {name for kind in dir(held) for name in getattr(held, kind)}
    return set()


# As they were when they were first looked at, which is soon after Blender looked for them.
_was_missing: dict[tuple[int, str], bool] = {}


def _linked() -> dict[bpy.types.Library, list[bpy.types.ID]]:
    """Library.users_id would go through the whole file for each library."""
    found: dict[bpy.types.Library, list[bpy.types.ID]] = {}
    for kind in bpy.data.bl_rna.properties:
        # A library does not list its shape keys, which come with their meshes.
        if kind.type == "COLLECTION" and kind.identifier != "shape_keys":
            for it in filter(attrgetter("library"), getattr(bpy.data, kind.identifier).values()):
                found.setdefault(it.library, []).append(it)
    return found


def missing() -> list[bpy.types.ID]:
    """The placeholders for what Blender did not find in libraries. Before 4.0 it does not tell."""
    return [it for library, linked in _linked().items() for it in _missing_from(library, linked)]


def _missing_from(library: bpy.types.Library, linked: list[bpy.types.ID]) -> list[bpy.types.ID]:
    if bpy.app.version >= (4, 0):
        return [it for it in linked if it.is_missing]
    keys = {it: (it.as_pointer(), it.name_full) for it in linked if not library.packed_file}
    if unknown := {it: key for it, key in keys.items() if key not in _was_missing}:
        names = _names_in(library)
        _was_missing.update({key: it.name not in names for it, key in unknown.items()})
    return [it for it, key in keys.items() if _was_missing[key]]


@persistent
def _forget_libraries(*unused: object) -> None:
    _was_missing.clear()


HANDLERS = ((bpy.app.handlers.load_pre, _forget_libraries),)


def alpha_threshold(material: bpy.types.Material) -> float | None:
    """From 4.2 a cut-out is made with nodes."""
    is_clipped = bpy.app.version < (4, 2) and material.blend_method == "CLIP"
    return float(material.alpha_threshold) if is_clipped else None


def light_power(light: bpy.types.Light) -> float:
    return float(light.energy * 2 ** getattr(light, "exposure", 0))


def light_colour(light: bpy.types.Light) -> list[float]:
    tint = light.temperature_color if getattr(light, "use_temperature", False) else (1, 1, 1)
    return [own * other for own, other in zip(light.color, tint, strict=True)]


def casts_shadows(light: bpy.types.Light, engine: str) -> bool:
    """Before 4.2, Cycles has a switch of its own."""
    if bpy.app.version < (4, 2) and engine == "CYCLES" and hasattr(light, "cycles"):
        return bool(light.cycles.cast_shadow)
    return bool(light.use_shadow)


def old_light_distance(light: bpy.types.Light) -> float:
    """For classic lighting. Old files have it until Blender 4 drops it."""
    return float(getattr(light, "distance", 30))


def viewport_children(particles: bpy.types.ParticleSettings) -> int:
    return int(particles.child_percent if bpy.app.version >= (4, 0) else particles.child_nbr)


def simplifies_normals(settings: bpy.types.RenderSettings) -> bool:
    """From 4.1 the viewport may do without custom normals."""
    return bool(getattr(settings, "use_simplify_normals", False))


def use_nodes(owner: bpy.types.ID) -> bpy.types.NodeTree:
    if bpy.app.version < (5, 0):
        owner.use_nodes = True
    return owner.node_tree


def blend_alpha(material: bpy.types.Material, is_cut_out: bool) -> None:
    if bpy.app.version < (4, 2):
        material.blend_method = "HASHED" if is_cut_out else "BLEND"


def add_colour_sockets(group: bpy.types.NodeTree) -> None:
    """Gives a node group one colour in and one out."""
    if bpy.app.version >= (4, 0):
        for side in ("INPUT", "OUTPUT"):
            group.interface.new_socket("Color", in_out=side, socket_type="NodeSocketColor")
    else:
        for sockets in (group.inputs, group.outputs):
            sockets.new("NodeSocketColor", "Color")


def extension_for(address_mode: str) -> str | None:
    mirror = "MIRROR" if bpy.app.version >= (3, 5) else None
    return {"wrap": "REPEAT", "clamp": "EXTEND", "border": "CLIP", "mirror": mirror}[address_mode]


def set_triangles(mesh: bpy.types.Mesh, corners: Array) -> None:
    mesh.polygons.foreach_set("loop_start", array("I", range(0, len(corners), 3)))
    if bpy.app.version < (3, 6):
        mesh.polygons.foreach_set("loop_total", array("I", [3]) * len(mesh.polygons))
    if _HAS_ATTRIBUTE_STORAGE and corners:
        mesh.attributes[".corner_vert"].data.foreach_set("value", corners)
    else:
        mesh.loops.foreach_set("vertex_index", array("I", corners.tobytes()))


def set_corner_uvs(layer: bpy.types.MeshUVLoopLayer, uvs: Array) -> None:
    if _HAS_ATTRIBUTE_STORAGE:
        layer.uv.foreach_set("vector", uvs)
    else:
        layer.data.foreach_set("uv", uvs)


def set_corner_normals(mesh: bpy.types.Mesh, normals: Array | None) -> None:
    """Without normals, the faces are flat."""
    if not _HAS_ATTRIBUTE_STORAGE:
        mesh.use_auto_smooth = bool(normals)
    if normals:
        mesh.polygons.foreach_set("use_smooth", [True] * len(mesh.polygons))
        mesh.normals_split_custom_set(triples(normals))
    elif _HAS_ATTRIBUTE_STORAGE:
        mesh.shade_flat()


def set_text_size(size: float) -> None:
    blf.size(0, size * bpy.context.preferences.system.ui_scale)


def working_space() -> str:
    """The colour space that Cycles turns images into. Only since Blender 5 can a file choose it."""
    settings = getattr(bpy.data, "colorspace", None)
    return str(settings.working_space) if settings else ""
