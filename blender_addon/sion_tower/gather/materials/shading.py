"""Reads a material: as fixed-function passes where they can say it, else as something to bake."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core import records
from ...host import compat
from .closures import Closure, ClosureReader
from .dependencies import BakeScope, Dependencies
from .graph import Socket, output_node
from .products import BLACK, Product, ProductReader, UvMapping, number_of

# Of a material that was imported as a graph: the graph's key, and its nodes' fingerprint.
IMPORTED_GRAPH = "sion_tower_imported_graph"


class MapSources(NamedTuple):
    dependencies: Dependencies
    images: dict[str, bpy.types.Image | None]
    """For "normal" and "gloss", if it has them: an image that will do as it is, or None."""


@dataclass
class Surface:
    source: bpy.types.Material
    material: records.Material
    closure: Closure = Closure()
    tree: tuple[ProductReader, Socket] | None = None
    images: tuple[bpy.types.Image | None, bpy.types.Image | None] = (None, None)
    """Its own, and its glow's."""
    mapping: UvMapping | None = None
    attribute: str | None = None
    shaders: list[Socket] = field(default_factory=list)
    lost: dict[str, bool] = field(default_factory=dict)
    """What the game cannot show, and whether a map can."""
    maps: MapSources | None = None
    dependencies_with_maps: Dependencies | None = None
    """With that of its maps, if they have to be baked onto each mesh."""

    @property
    def dependencies(self) -> Dependencies | None:
        return self.dependencies_with_maps or self._dependencies_of_colours

    @property
    def bake_scope(self) -> BakeScope:
        dependencies = self.dependencies if self.material.needs_baking else None
        return dependencies.scope if dependencies else BakeScope.TILE

    @cached_property
    def _dependencies_of_colours(self) -> Dependencies | None:
        return Dependencies(*self.tree) if self.tree else None


def problem_of(surface: Surface, has_maps: bool) -> str | None:
    lost = [part for part, fits_a_map in surface.lost.items() if not (has_maps and fits_a_map)]
    return translate("the game cannot show {lost}").format(lost=", ".join(lost)) if lost else None


def with_mapping(material: records.Material, mapping: UvMapping | None) -> records.Material:
    _, transform, address_mode, is_pixelated, _ = mapping or UvMapping()
    return material._replace(
        uv_transform=transform, address_mode=address_mode, is_pixelated=is_pixelated
    )


def _has_own_glow(glow: Product, main: Product) -> bool:
    return glow != BLACK and (glow.image, glow.mapping) != (main.image, main.mapping)


def _fits_passes(colour: Product, glow: Product, alpha: Product, main: Product) -> bool:
    """`main` has the image and the attribute of the first pass."""
    if any(it.is_alpha or (it.image and max(it.colour) > 1) for it in (colour, glow)):
        return False
    if alpha.image and (alpha.image, alpha.mapping) != (main.image, main.mapping):
        return False
    if alpha.attribute is not None and alpha.attribute != colour.attribute:
        return False
    if glow.attribute is not None:
        return main is glow or (colour.is_constant and glow.image is None)
    has_own_glow = _has_own_glow(glow, main)
    is_mapped_alike = None in (glow.mapping, main.mapping) or glow.mapping == main.mapping
    return not has_own_glow or (
        is_mapped_alike and (alpha.is_constant or alpha.threshold is not None)
    )


def _as_passes(surface: Surface) -> bool:
    colour, glow, alpha, _ = surface.closure
    if colour is None or glow is None or alpha is None:
        return False
    main = glow if colour == BLACK else colour
    if not _fits_passes(colour, glow, alpha, main):
        return False
    emits_attribute, opacity = glow.attribute is not None, min(max(alpha.colour[0], 0), 1)
    has_own_glow = _has_own_glow(glow, main)
    threshold = alpha.threshold
    if threshold is None and not alpha.is_constant:
        threshold = compat.alpha_threshold(surface.source)
    is_opaque = alpha.is_constant and opacity == 1
    surface.mapping = main.mapping or glow.mapping
    surface.images = (main.image, glow.image if has_own_glow else None)
    surface.attribute = glow.attribute if emits_attribute else colour.attribute
    surface.material = with_mapping(surface.material, surface.mapping)._replace(
        diffuse=(*colour.colour, opacity),
        emissive=[it * (opacity if has_own_glow else 1) for it in glow.colour],
        alpha="opaque" if is_opaque else "blended" if threshold is None else "clipped",
        alpha_threshold=threshold or 0,
        uses_vertex_colours=colour.attribute is not None,
        emits_vertex_colours=emits_attribute,
        uses_vertex_alpha=alpha.attribute is not None,
        uses_image_alpha=alpha.image is not None,
        has_own_glow=has_own_glow,
    )
    return True


def _with_gloss(
    material: records.Material, products: ProductReader, shader: Socket | None
) -> records.Material:
    if shader is None:
        return material._replace(specular=(0, 0, 0))

    node, groups = shader.node, shader.groups

    def number(name: str) -> float:
        socket = compat.principled_input(node, name)
        found = number_of(products.read(Socket(socket, groups)))
        return float(socket.default_value if found is None else found)

    return material._replace(
        specular=[number("Specular IOR Level")] * 3, roughness=number("Roughness")
    )


def read_surface(material: bpy.types.Material) -> Surface:
    plain = records.Material(
        material.name,
        tuple(material.diffuse_color),
        [it * material.specular_intensity for it in material.specular_color],
        roughness=material.roughness,
        is_two_sided=not material.use_backface_culling,
        alpha="blended" if material.diffuse_color[3] < 1 else "opaque",
    )
    output = output_node(material)
    if output is None:
        return Surface(material, plain)
    socket, products = Socket(output.inputs["Surface"]), ProductReader()
    if not products.graph.is_fed(socket):
        return Surface(
            material,
            plain._replace(problem=translate("it has no surface, so its viewport colour is used")),
        )
    reader = ClosureReader(products, material)
    closure = reader.read(socket)
    surface = Surface(
        material, _with_gloss(plain, products, closure.principled), closure, (products, socket)
    )
    surface.shaders, surface.lost = reader.shaders, reader.lost
    for name in ("Volume", "Displacement"):
        if output.inputs[name].is_linked:
            surface.lost[translate("its {part}").format(part=translate(name))] = False
    if not _as_passes(surface):
        surface.material = surface.material._replace(needs_baking=True)
        dependencies = surface.dependencies
        assert dependencies is not None
        if dependencies.mappings:
            surface.mapping = min(dependencies.mappings, key=lambda it: it.is_pixelated)
        if dependencies.follows_the_view:
            surface.lost[translate("how it changes with the view")] = False
    surface.material = surface.material._replace(
        problem=problem_of(surface, has_maps=False), graph_key=_graph_key(surface)
    )
    return surface


def _mark(surface: Surface, graph_key: str) -> str:
    assert surface.dependencies is not None
    return f"{graph_key} {surface.dependencies.fingerprint()}"


def mark_imported_graph(material: bpy.types.Material, graph_key: str) -> None:
    material[IMPORTED_GRAPH] = _mark(read_surface(material), graph_key)


def _graph_key(surface: Surface) -> str | None:
    mark = surface.source.get(IMPORTED_GRAPH)
    if not isinstance(mark, str):
        return None
    key = mark.partition(" ")[0]
    return key if mark == _mark(surface, key) else ""


def world_colour(world: bpy.types.World | None) -> tuple[records.Numbers, list[records.Note]]:
    output = output_node(world) if world else None
    if world is None or output is None:
        return tuple(world.color) if world else (0, 0, 0), []
    glow = ClosureReader(ProductReader(), world).read(Socket(output.inputs["Surface"])).glow
    if glow and glow.is_constant:
        return glow.colour, []
    return tuple(world.color), [
        records.Note(translate("the world's sky is exported as its viewport colour"))
    ]
