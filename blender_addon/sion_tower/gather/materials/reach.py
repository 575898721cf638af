"""What a tree's colours depend on: where they have to be baked, and a fingerprint of them."""

import hashlib
from array import array
from collections.abc import Callable, Iterable
from enum import IntEnum
from pathlib import Path
from typing import Any

import bpy

from .graph import Socket, is_shader, shader_inputs
from .paints import Painter, Placing


class Extent(IntEnum):
    """One bake serves every mesh, every object of one mesh, or one object."""

    TILE = 0
    MESH = 1
    OBJECT = 2


# These give the same wherever their inputs do.
_POINTWISE = (
    *("ADD_SHADER", "MIX_SHADER", "RGB", "VALUE", "MIX", "MIX_RGB", "MATH", "VECT_MATH", "MAPPING"),
    *("BLACKBODY", "WAVELENGTH", "BRIGHTCONTRAST", "GAMMA", "HUE_SAT", "INVERT", "RGBTOBW"),
    *("CLAMP", "MAP_RANGE", "VALTORGB", "CURVE_FLOAT", "CURVE_RGB", "CURVE_VEC"),
    *("COMBHSV", "COMBRGB", "COMBXYZ", "COMBINE_COLOR"),
    *("SEPHSV", "SEPRGB", "SEPXYZ", "SEPARATE_COLOR"),
)
_OF_THE_OBJECT = ("NEW_GEOMETRY", "OBJECT_INFO", "VECT_TRANSFORM", "PARTICLE_INFO")
_OF_THE_SHAPE = ("NEW_GEOMETRY", "AMBIENT_OCCLUSION", "BEVEL", "WIREFRAME")
_OF_THE_VIEW = ("FRESNEL", "LAYER_WEIGHT", "CAMERA", "LIGHT_PATH", "SHADERTORGB")
_VIEW_OUTPUTS = ("Camera", "Window", "Reflection", "Incoming", "Backfacing")
# What these read is beyond a fingerprint.
_UNREPEATABLE = ("SCRIPT", "TEX_POINTDENSITY", "TEX_IES")


def digest(*parts: object) -> str:
    """Arrays and bytes go in as they are, and all else as Python prints it."""
    total = hashlib.sha256()
    for part in parts:
        data = (
            memoryview(part) if isinstance(part, bytes | array) else memoryview(repr(part).encode())
        )
        total.update(b"%d:" % data.nbytes)
        total.update(data)
    return total.hexdigest()[:32]


def image_path(image: bpy.types.Image) -> str:
    return str(bpy.path.abspath(image.filepath_raw, library=image.library))


def pixels_of(image: bpy.types.Image) -> "array[float]":
    pixels = array("f", [0]) * len(image.pixels)
    image.pixels.foreach_get(pixels)
    return pixels


def _content(image: bpy.types.Image) -> object:
    if image.is_dirty or image.source != "FILE":
        return pixels_of(image)
    if image.packed_file:
        return image.packed_file.data
    path = Path(image_path(image))
    return path.read_bytes() if path.is_file() else None


def settings_of(struct: Any, base: type | None = None, depth: int = 3) -> object:
    """All that its own class adds to `base`, for a fingerprint."""
    if isinstance(struct, bpy.types.Image):
        return digest(_content(struct), struct.colorspace_settings.name, struct.alpha_mode)
    if isinstance(struct, bpy.types.Object):
        return [tuple(row) for row in struct.matrix_world]
    if struct is None or not depth or (base is None and isinstance(struct, bpy.types.ID)):
        return None
    skipped = {"rna_type", "select", *(base.bl_rna.properties.keys() if base else ())}  # type: ignore[attr-defined]
    found: list[object] = []
    for field in struct.bl_rna.properties:
        if field.identifier in skipped:
            continue
        value = getattr(struct, field.identifier)
        if field.type == "POINTER":
            found.append(settings_of(value, depth=depth - 1))
        elif field.type == "COLLECTION":
            found.append([settings_of(it, depth=depth - 1) for it in value])
        else:
            found.append(_plain(value))
    return found


def _plain(value: Any) -> object:
    if isinstance(value, set):
        return sorted(value)
    return (
        [_plain(it) for it in value]
        if hasattr(value, "__len__") and not isinstance(value, str)
        else value
    )


class Reach:
    def __init__(
        self,
        painter: Painter,
        surface: Socket,
        parts: Callable[[bpy.types.Node], Iterable[bpy.types.NodeSocket | None]] = shader_inputs,
    ) -> None:
        """`parts` gives the inputs of a shader that count."""
        self.painter, self.surface, self.parts = painter, surface, parts
        self.tangents: set[str] = set()  # the UV maps that Normal Map nodes go by
        self.extent = Extent.TILE
        self.is_repeatable, self.follows_the_view = True, False
        self.follows_the_shape = False  # as modifiers leave it
        self.placings: dict[Placing, None] = {}
        self.images: dict[bpy.types.Image, None] = {}
        self.attributes: set[str] = set()
        self._digests: dict[Socket, str] = {}
        seen, pending = set(), [surface]
        while pending:
            source = painter.graph.source(pending.pop())
            if source.socket.is_output and source not in seen:
                seen.add(source)
                pending += self._take_in(source)
        # Outside a clipped image it is black, which the nodes after it may make anything of.
        if len({it[:3] for it in self.placings}) > 1 or any(
            it.address_mode == "border" for it in self.placings
        ):
            self.extent = max(self.extent, Extent.MESH)

    def _inputs(self, source: Socket) -> list[Socket]:
        node = source.node
        sockets = self.parts(node) if is_shader(node) else node.inputs
        return [Socket(it, source.groups) for it in sockets if it and it.enabled]

    def _take_in(self, source: Socket) -> list[Socket]:
        node = source.node
        if image := getattr(node, "image", None):
            self.images[image] = None
            self.is_repeatable &= image.source in ("FILE", "GENERATED")
        if node.type == "TEX_IMAGE" and (placing := self.painter.placing(source)):
            self.placings[placing] = None
            return []
        if node.type == "NORMAL_MAP" and node.space == "TANGENT" and self.parts != shader_inputs:
            self.tangents.add(node.uv_map)
            return self._inputs(source)
        if node.type in ("ATTRIBUTE", "VERTEX_COLOR"):
            self.attributes.add(
                node.attribute_name if node.type == "ATTRIBUTE" else node.layer_name
            )
        is_objects_own = getattr(node, "attribute_type", "GEOMETRY") != "GEOMETRY"
        self.is_repeatable &= node.type not in _UNREPEATABLE and not is_objects_own
        self.follows_the_view |= node.type in _OF_THE_VIEW or source.socket.name in _VIEW_OUTPUTS
        is_coordinate = node.type == "TEX_COORD" and source.socket.name in ("Object", "Normal")
        self.follows_the_shape |= is_coordinate or node.type in _OF_THE_SHAPE
        if node.type in _OF_THE_OBJECT or is_objects_own or getattr(node, "object", None):
            self.extent = Extent.OBJECT
        elif node.type not in _POINTWISE and not is_shader(node):
            self.extent = max(self.extent, Extent.MESH)
        return self._inputs(source)

    def fingerprint(self) -> str:
        graph, digests = self.painter.graph, self._digests
        last = graph.source(self.surface)
        for source in graph.leaves_first(last, self._inputs, digests):
            socket = source.socket
            parts: list[object] = [_plain(getattr(socket, "default_value", None))]
            if socket.is_output:
                parts += [
                    source.node.bl_idname,
                    socket.identifier,
                    settings_of(source.node, bpy.types.ShaderNode, 4),
                ]
                parts += (digests[graph.source(it)] for it in self._inputs(source))
            digests[source] = digest(*parts)
        return digests[last]
