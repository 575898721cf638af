"""What feeds a socket, where a fixed-function pass can say it: a constant, times an image, times
a colour attribute. Where it cannot, the answer is None."""

from typing import Any, NamedTuple

import bpy
from mathutils import Euler, Matrix

from ...core.records import AddressMode, Numbers
from .graph import Graph, Socket

_ADDRESS_MODES: dict[str, AddressMode] = {
    "REPEAT": "wrap",
    "EXTEND": "clamp",
    "CLIP": "border",
    "MIRROR": "mirror",
}
_LUMINANCE = (0.2126, 0.7152, 0.0722)


class UvMapping(NamedTuple):
    """How an image lies on a UV map."""

    uv_map: str = ""
    transform: Numbers | None = None
    address_mode: AddressMode = "wrap"
    is_pixelated: bool = False
    uses_z: bool = False
    """A Mapping node tilts it, which matters only where the UVs are a 3D attribute."""


class Product(NamedTuple):
    """A constant colour, times an image and a colour attribute where it has them."""

    colour: tuple[float, ...]
    image: bpy.types.Image | None = None
    mapping: UvMapping | None = None
    attribute: str | None = None
    is_alpha: bool = False
    """It is the image's or the attribute's alpha, and not its colour."""
    threshold: float | None = None
    """It is 1 above this, and 0 elsewhere."""

    @property
    def is_constant(self) -> bool:
        return self.image is None and self.attribute is None


def grey(value: float) -> Product:
    return Product((value,) * 3)


BLACK, WHITE = grey(0), grey(1)


def times(a: Product | None, b: Product | None) -> Product | None:
    if BLACK in (a, b):
        return BLACK
    if a is None or b is None:
        return None
    if a.is_constant:
        a, b = b, a
    if b == WHITE:
        return a
    clashes = not b.is_constant and (
        (a.image and b.image) or None not in (a.attribute, b.attribute) or a.is_alpha != b.is_alpha
    )
    if clashes or a.threshold is not None or b.threshold is not None:
        return None
    return Product(
        tuple(x * y for x, y in zip(a.colour, b.colour, strict=True)),
        a.image or b.image,
        a.mapping or b.mapping,
        b.attribute if a.attribute is None else a.attribute,
        a.is_alpha,
    )


def plus(a: Product | None, b: Product | None) -> Product | None:
    if BLACK in (a, b):
        return b if a == BLACK else a
    if a is None or b is None or a[1:] != b[1:] or a.threshold is not None:
        return None
    return a._replace(colour=tuple(x + y for x, y in zip(a.colour, b.colour, strict=True)))


def number_of(product: Product | None) -> float | None:
    if product is None or not product.is_constant:
        return None
    is_grey = len(set(product.colour)) == 1
    return (
        product.colour[0]
        if is_grey
        else sum(a * b for a, b in zip(product.colour, _LUMINANCE, strict=True))
    )


def mix(factor: Product | None, a: Product | None, b: Product | None) -> Product | None:
    share = number_of(factor)
    if share is None:
        return times(factor, b) if a == BLACK else a if a == b else None
    share = min(max(share, 0), 1)
    return plus(times(grey(1 - share), a), times(grey(share), b))


def _has_own_mapping(node: bpy.types.Node) -> bool:
    own = node.texture_mapping
    return any(own.translation) or any(own.rotation) or tuple(own.scale) != (1, 1, 1)


def _names_an_attribute(node: bpy.types.Node) -> bool:
    is_of_mesh = node.type == "ATTRIBUTE" and node.attribute_type == "GEOMETRY"
    return is_of_mesh and bool(node.attribute_name)


def _uv_map_name(feed: Socket) -> str | None:
    """Of the layer whose values this is: empty for the default, and None if it is no layer's."""
    node, output = feed.node, feed.socket.name
    if not feed.socket.is_output or (node.type, output) == ("TEX_COORD", "UV"):
        return ""
    if node.type == "UVMAP":
        return str(node.uv_map)
    is_vector = _names_an_attribute(node) and output in ("Vector", "Color")
    return node.attribute_name if is_vector else None


def _operands(source: Socket) -> list[Socket]:
    inputs = source.node.inputs if source.node.type in ("MIX", "MIX_RGB", "MATH") else ()
    return [Socket(it, source.groups) for it in inputs if it.enabled]


class ProductReader:
    def __init__(self) -> None:
        self.graph = Graph()
        self._known: dict[Socket, Product | None] = {}

    def read(self, wanted: Socket) -> Product | None:
        source = self.graph.source(wanted)
        for each in self.graph.leaves_first(source, _operands, self._known):
            self._known[each] = self._evaluate(each)
        return self._known[source]

    def value(self, wanted: Socket) -> Product | None:
        """The same, as one number."""
        product = self.read(wanted)
        number = number_of(product)
        if number is not None:
            return grey(number)
        return product if product and product.is_alpha else None

    def _evaluate(self, source: Socket) -> Product | None:
        node, socket = source.node, source.socket
        if not socket.is_output or node.type in ("RGB", "VALUE"):
            given: Any = getattr(socket, "default_value", 0)
            return Product(tuple(given[:3])) if hasattr(given, "__len__") else grey(float(given))
        if node.type == "TEX_IMAGE":
            return self._image(source)
        if node.type == "VERTEX_COLOR":
            return WHITE._replace(attribute=node.layer_name, is_alpha=socket.name == "Alpha")
        if _names_an_attribute(node) and socket.name in ("Color", "Alpha"):
            return WHITE._replace(attribute=node.attribute_name, is_alpha=socket.name == "Alpha")
        if node.type in ("MIX", "MIX_RGB") and socket.type == "RGBA":
            return self._mix(source)
        return self._math(source) if node.type == "MATH" and not node.use_clamp else None

    def _mix(self, source: Socket) -> Product | None:
        factor, a, b = self.value(source.input(0)), *(self.read(source.input(it)) for it in (1, 2))
        if getattr(source.node, "use_alpha", False) or number_of(factor) is None:
            return None
        if source.node.blend_type == "MULTIPLY":
            return times(a, mix(factor, WHITE, b))
        return mix(factor, a, b) if source.node.blend_type == "MIX" or factor == BLACK else None

    def _math(self, source: Socket) -> Product | None:
        operation, a = source.node.operation, self.value(source.input(0))
        if operation == "MULTIPLY":
            return times(a, self.value(source.input(1)))
        if operation not in ("ROUND", "GREATER_THAN"):
            return None
        edge = 0.5 if operation == "ROUND" else number_of(self.value(source.input(1)))
        is_plain = a and not a.is_constant and a.threshold is None
        return a._replace(threshold=edge) if a and is_plain and edge is not None else None

    def _image(self, source: Socket) -> Product | None:
        image, mapping = source.node.image, self.mapping(source)
        is_alpha = source.socket.name == "Alpha"
        if mapping is None:
            return None
        if is_alpha and image.alpha_mode == "NONE":
            return WHITE
        is_as_stored = image.colorspace_settings.name == "sRGB" and image.alpha_mode != "PREMUL"
        return (
            WHITE._replace(image=image, mapping=mapping, is_alpha=is_alpha)
            if is_as_stored
            else None
        )

    def mapping(self, source: Socket) -> UvMapping | None:
        """Of an Image Texture node, if only a layer of UVs and Mapping nodes place it."""
        node, matrix = source.node, Matrix()
        if (
            not node.image
            or node.image.source == "TILED"
            or node.projection != "FLAT"
            or _has_own_mapping(node)
        ):
            return None
        feed = self.graph.source(source.input("Vector"))
        mirrored = self._mirrored(feed) if node.extension == "EXTEND" else None
        feed = mirrored or feed
        while feed.socket.is_output and feed.node.type == "MAPPING":
            step = self._matrix(feed)
            feed = self.graph.source(feed.input("Vector"))
            if step is None or not feed.socket.is_output:
                return None
            matrix @= step
        name = _uv_map_name(feed)
        if name is None:
            return None
        rows = tuple(matrix[row][column] for row in (0, 1) for column in (0, 1, 3))
        return UvMapping(
            name,
            None if rows == (1, 0, 0, 0, 1, 0) else rows,
            "mirror" if mirrored else _ADDRESS_MODES[node.extension],
            node.interpolation == "Closest",
            uses_z=bool(matrix[0][2] or matrix[1][2]),
        )

    def _mirrored(self, feed: Socket) -> Socket | None:
        """The UVs, if this is a Ping-Pong of each axis, which is how Blender 3.4 mirrors."""
        found = set()
        for axis, name in enumerate("XY" if feed.node.type == "COMBXYZ" else ""):
            fold = self.graph.source(feed.input(axis))
            if getattr(fold.node, "operation", None) != "PINGPONG":
                return None
            part = self.graph.source(fold.input(0))
            is_own_axis = (part.node.type, part.socket.name) == ("SEPXYZ", name)
            if not is_own_axis or self.read(fold.input(1)) != WHITE:
                return None
            found.add(self.graph.source(part.input(0)))
        return found.pop() if len(found) == 1 and all(it.socket.is_output for it in found) else None

    def _matrix(self, source: Socket) -> Matrix | None:
        kind, values = source.node.vector_type, []
        for name in ("Location", "Rotation", "Scale"):
            product = (
                BLACK
                if name == "Location" and kind in ("VECTOR", "NORMAL")
                else self.read(source.input(name))
            )
            if product is None or not product.is_constant or kind == "NORMAL":
                return None
            values.append(product.colour)
        matrix = Matrix.LocRotScale(values[0], Euler(values[1]), values[2])
        return matrix.inverted_safe() if kind == "TEXTURE" else matrix
