"""Finds what Ogre's shader generator can show of a material: its normals, roughness and metal."""

import bpy

from ...core import records
from . import shading
from .closures import bends_normals
from .dependencies import BakeScope, Dependencies
from .graph import Socket, map_inputs, shader_inputs
from .products import ProductReader, UvMapping, number_of
from .shading import MapSources, Surface


def _data_image(products: ProductReader, wanted: Socket) -> bpy.types.Image | None:
    """The image whose numbers go into a socket just as they are stored."""
    source = products.graph.source(wanted)
    if source.node.type != "TEX_IMAGE" or source.socket.name != "Color":
        return None
    image = source.node.image
    return image if image and image.colorspace_settings.is_data else None


def _normal_image(products: ProductReader, shader: Socket) -> bpy.types.Image | None:
    source = products.graph.source(shader.input("Normal"))
    is_plain = (
        source.node.type == "NORMAL_MAP"
        and getattr(source.node, "convention", "OPENGL") == "OPENGL"
        and number_of(products.read(source.input("Strength"))) == 1
    )
    return _data_image(products, source.input("Color")) if is_plain else None


def _channel_image(products: ProductReader, wanted: Socket, channel: int) -> bpy.types.Image | None:
    source = products.graph.source(wanted)
    node = source.node
    splits = node.type == "SEPRGB" or (node.type == "SEPARATE_COLOR" and node.mode == "RGB")
    if not splits or source.socket != node.outputs[channel]:
        return None
    return _data_image(products, source.input(0))


def _gloss_image(products: ProductReader, shader: Socket) -> bpy.types.Image | None:
    """One that is packed as glTF's are."""
    if shader.node.type != "BSDF_PRINCIPLED":
        return None
    green = _channel_image(products, shader.input("Roughness"), 1)
    return green if green == _channel_image(products, shader.input("Metallic"), 2) else None


def _turns_or_mirrors(mapping: UvMapping) -> bool:
    a, b, _, c, d, _ = mapping.transform or (1, 0, 0, 0, 1, 0)
    return bool(b or c) or min(a, d) <= 0


def _tiles(surface: Surface, dependencies: Dependencies, has_normals: bool) -> bool:
    """Whether the maps can lie on the UVs that the colours do."""
    mappings = [*dependencies.mappings, *filter(None, [surface.mapping])]
    return (
        dependencies.scope == surface.bake_scope == BakeScope.TILE
        and len({it[:3] for it in mappings}) <= 1
        # The exported UVs would be turned, and an import would take other tangents from them.
        and not (has_normals and any(map(_turns_or_mirrors, mappings)))
        and all(
            name in ("", it.uv_map) or not it.uv_map
            for name in dependencies.tangents
            for it in mappings
        )
    )


def add_maps(surface: Surface) -> None:
    if surface.tree is None:
        return
    products, shaders = surface.tree[0], surface.shaders

    def sockets(*parts: str) -> list[Socket]:
        found = [
            (getattr(map_inputs(it.node), part), it.groups) for it in shaders for part in parts
        ]
        return [Socket(*it) for it in found if it[0]]

    has_normals = any(bends_normals(products, it) for it in sockets("normal"))
    # Shaders that are mixed need a map if they differ.
    values = [
        {number_of(products.read(it)) for it in sockets(part)} for part in ("roughness", "metallic")
    ]
    has_gloss = any(None in it or len(it) > 1 for it in values)
    principled = surface.closure.principled
    metallic = principled and number_of(products.read(principled.input("Metallic")))
    if not (has_normals or has_gloss or metallic):
        return
    surface.material = surface.material._replace(
        maps=records.Maps(metallic=metallic or 0), problem=shading.problem_of(surface, True)
    )
    if surface.material.emits_vertex_colours:  # which physical shading cannot
        surface.material = surface.material._replace(needs_baking=True)
    if not (has_normals or has_gloss):
        return
    dependencies = Dependencies(*surface.tree, map_inputs)
    if _tiles(surface, dependencies, has_normals):
        surface.mapping = surface.mapping or next(iter(dependencies.mappings), None)
        surface.material = shading.with_mapping(surface.material, surface.mapping)
    else:
        surface.material = surface.material._replace(needs_baking=True)
        both = Dependencies(*surface.tree, lambda it: (*shader_inputs(it), *map_inputs(it)))
        both.scope = max(both.scope, BakeScope.MESH)
        surface.dependencies_with_maps = both
    surface.maps = MapSources(dependencies, {})
    for channel, is_wanted, find in (
        ("normal", has_normals, _normal_image),
        ("gloss", has_gloss, _gloss_image),
    ):
        if is_wanted:
            surface.maps.images[channel] = find(products, shaders[0]) if len(shaders) == 1 else None
