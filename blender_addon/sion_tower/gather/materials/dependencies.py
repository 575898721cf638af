"""What a tree's colours depend on, and so where they have to be baked."""

from collections.abc import Callable, Iterable
from enum import IntEnum

import bpy

from .fingerprints import digest, plain_value
from .graph import Socket, is_shader, shader_inputs
from .marks import settings_of
from .products import ProductReader, UvMapping


class BakeScope(IntEnum):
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
_OF_THE_VIEW = ("FRESNEL", "LAYER_WEIGHT", "CAMERA", "LIGHT_PATH", "SHADERTORGB")
_VIEW_OUTPUTS = ("Camera", "Window", "Reflection", "Incoming", "Backfacing")


class Dependencies:
    def __init__(
        self,
        products: ProductReader,
        surface: Socket,
        parts: Callable[[bpy.types.Node], Iterable[bpy.types.NodeSocket | None]] = shader_inputs,
    ) -> None:
        """`parts` gives the inputs of a shader that count."""
        self.products, self.surface, self.parts = products, surface, parts
        self.tangents: set[str] = set()  # the UV maps that Normal Map nodes go by
        self.scope = BakeScope.TILE
        self.follows_the_view = False
        self.reads_the_instancer = False
        self.mappings: dict[UvMapping, None] = {}
        self.images: dict[bpy.types.Image, None] = {}
        self.attributes: set[str] = set()
        self.properties: set[str] = set()  # the attributes that are an object's or the scene's
        self.uv_maps: set[str] = set()  # by name, so each may be a vector attribute
        self._digests: dict[Socket, str] = {}
        seen, pending = set(), [surface]
        while pending:
            source = products.graph.source(pending.pop())
            if source.socket.is_output and source not in seen:
                seen.add(source)
                pending += self._take_in(source)
        # Outside a clipped image it is black, which the nodes after it may make anything of.
        if len({it._replace(is_pixelated=False) for it in self.mappings}) > 1 or any(
            it.address_mode == "border" for it in self.mappings
        ):
            self.scope = max(self.scope, BakeScope.MESH)

    def _inputs(self, source: Socket) -> list[Socket]:
        node = source.node
        sockets = self.parts(node) if is_shader(node) else node.inputs
        return [Socket(it, source.groups) for it in sockets if it and it.enabled]

    def _take_in(self, source: Socket) -> list[Socket]:
        node = source.node
        if image := getattr(node, "image", None):
            self.images[image] = None
        if node.type == "TEX_IMAGE" and (mapping := self.products.mapping(source)):
            self.mappings[mapping] = None
            self.uv_maps.add(mapping.uv_map)
            return []
        if node.type == "NORMAL_MAP" and node.space == "TANGENT" and self.parts != shader_inputs:
            self.tangents.add(node.uv_map)
            return self._inputs(source)
        if node.type == "UVMAP":
            self.uv_maps.add(node.uv_map)
        if node.type in ("ATTRIBUTE", "VERTEX_COLOR"):
            self.attributes.add(
                node.attribute_name if node.type == "ATTRIBUTE" else node.layer_name
            )
        owner = getattr(node, "attribute_type", "GEOMETRY")
        is_objects_own = owner != "GEOMETRY"
        if is_objects_own:
            self.properties.add(node.attribute_name)
        self.reads_the_instancer |= owner == "INSTANCER"
        self.follows_the_view |= node.type in _OF_THE_VIEW or source.socket.name in _VIEW_OUTPUTS
        if node.type in _OF_THE_OBJECT or is_objects_own or getattr(node, "object", None):
            self.scope = BakeScope.OBJECT
        elif node.type not in _POINTWISE and not is_shader(node):
            self.scope = max(self.scope, BakeScope.MESH)
        return self._inputs(source)

    def fingerprint(self) -> str:
        """For the mark of an imported material. Bakes go by gather/fingerprint."""
        graph, digests = self.products.graph, self._digests
        last = graph.source(self.surface)
        for source in graph.leaves_first(last, self._inputs, digests):
            socket = source.socket
            parts: list[object] = [plain_value(getattr(socket, "default_value", None))]
            if socket.is_output:
                parts += [
                    source.node.bl_idname,
                    socket.identifier,
                    settings_of(source.node, bpy.types.ShaderNode, 4),
                ]
                parts += (digests[graph.source(it)] for it in self._inputs(source))
            digests[source] = digest(*parts)
        return digests[last]
