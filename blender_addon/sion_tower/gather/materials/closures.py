"""What a tree of shaders comes to: a colour, a glow and an alpha."""

from typing import NamedTuple

import bpy
from bpy.app.translations import pgettext_iface as translate

from .graph import Socket, map_inputs, shader_inputs
from .products import BLACK, WHITE, Product, ProductReader, grey, mix, number_of, plus, times

MOST_NESTED_SHADERS = 200
_SEE_THROUGH = ("BSDF_GLASS", "BSDF_REFRACTION")
_MIRRORS = ("BSDF_GLOSSY", "BSDF_ANISOTROPIC", "BSDF_METALLIC")


class Closure(NamedTuple):
    """Each is None where it has to be baked. The alpha does not dim the other two."""

    colour: Product | None = BLACK
    glow: Product | None = BLACK
    alpha: Product | None = WHITE
    principled: Socket | None = None
    """The one that gives the gloss."""


def bends_normals(products: ProductReader, wanted: Socket) -> bool:
    """Blender's FBX importer, for one, gives each material a Normal Map node that does nothing."""
    source = products.graph.source(wanted)
    while source.socket.is_output and source.node.type in ("BUMP", "NORMAL_MAP"):
        is_off = number_of(products.read(source.input("Strength"))) == 0
        if source.node.type == "NORMAL_MAP":
            is_flat = products.read(source.input("Color")) == Product((0.5, 0.5, 1))
            return not (is_off or (is_flat and source.node.space == "TANGENT"))
        if not is_off and products.graph.is_fed(source.input("Height")):
            return True
        source = products.graph.source(source.input("Normal"))
    is_own = source.node.type == "NEW_GEOMETRY" and source.socket.name == "Normal"
    return source.socket.is_output and not is_own


class ClosureReader:
    def __init__(self, products: ProductReader, owner: bpy.types.ID) -> None:
        self.products, self._owner = products, owner
        self.lost: dict[str, bool] = {}  # and whether a map can keep it
        self.shaders: list[Socket] = []
        self._known: dict[Socket, Closure] = {}
        self._depth = 0

    def read(self, wanted: Socket) -> Closure:
        source = self.products.graph.source(wanted)
        if source not in self._known:
            if self._depth > MOST_NESTED_SHADERS:
                raise RuntimeError(
                    translate(
                        '"{name}" has over {count} Mix or Add Shader nodes in a row: use fewer'
                    ).format(name=self._owner.name, count=MOST_NESTED_SHADERS)
                )
            self._depth += 1
            self._known[source] = self._read(source)
            self._depth -= 1
        return self._known[source]

    def _read(self, source: Socket) -> Closure:
        if not source.socket.is_output and source.socket.type == "SHADER":
            return Closure()
        if source.socket.type != "SHADER":
            return Closure(glow=self.products.read(source))
        if source.node.type == "MIX_SHADER":
            return self._mix(source)
        if source.node.type == "ADD_SHADER":
            a, b = self.read(source.input(0)), self.read(source.input(1))
            alpha = WHITE if a.alpha == b.alpha == WHITE else None
            return Closure(
                plus(a.colour, b.colour), plus(a.glow, b.glow), alpha, a.principled or b.principled
            )
        return self._shader(source)

    def _mix(self, source: Socket) -> Closure:
        factor = self.products.value(source.input(0))
        if factor in (BLACK, WHITE):
            return self.read(source.input(1 if factor == BLACK else 2))
        a, b = self.read(source.input(1)), self.read(source.input(2))
        alpha = mix(factor, a.alpha, b.alpha)
        if BLACK in (a.alpha, b.alpha):
            return (b if a.alpha == BLACK else a)._replace(alpha=alpha)
        weight = factor if a.alpha == b.alpha else None
        colour, glow = (mix(weight, *it) for it in ((a.colour, b.colour), (a.glow, b.glow)))
        return Closure(colour, glow, alpha, a.principled or b.principled)

    def _shader(self, source: Socket) -> Closure:
        node, parts = source.node, shader_inputs(source.node)

        def colour(socket: bpy.types.NodeSocket | None) -> Product | None:
            return self.products.read(Socket(socket, source.groups)) if socket else BLACK

        def value(socket: bpy.types.NodeSocket | None) -> Product | None:
            return self.products.value(Socket(socket, source.groups)) if socket else WHITE

        self._note_losses(source)
        self.shaders.append(source)
        if parts.transparency:
            clear = colour(parts.transparency)
            is_even = clear and clear.is_constant
            return Closure(
                alpha=grey(max(1 - sum(clear.colour) / 3, 0)) if clear and is_even else None
            )
        glow = times(colour(parts.glow), value(parts.strength))
        is_principled = node.type == "BSDF_PRINCIPLED"
        return Closure(
            colour(parts.colour), glow, value(parts.alpha), source if is_principled else None
        )

    def _note_losses(self, source: Socket) -> None:
        node, kept = source.node, shader_inputs(source.node)
        for socket in node.inputs:
            if not socket.enabled or socket in kept:
                continue
            wanted = Socket(socket, source.groups)
            is_fed = socket.is_linked and number_of(self.products.read(wanted)) is None
            if is_fed and socket.name.endswith("Normal"):
                is_fed = bends_normals(self.products, wanted)
            is_see_through = (
                socket.name in ("Transmission", "Transmission Weight") and socket.default_value > 0
            )
            if is_fed or is_see_through:
                part = translate("its {part}").format(part=translate(socket.name))
                self.lost[part] = self.lost.get(part, True) and socket in map_inputs(node)
        if node.type in _SEE_THROUGH + _MIRRORS:
            self.lost[
                translate("refraction") if node.type in _SEE_THROUGH else translate("reflections")
            ] = False
        elif not any(kept):
            self.lost[translate("its {part}").format(part=translate(node.bl_label))] = False
