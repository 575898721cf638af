"""Finds what Ogre's shader generator can show of a material: its normals, roughness and metal."""

import bpy

from ...core import records
from . import shading
from .graph import Socket, map_inputs, shader_inputs
from .paints import Painter, Placing, number_of
from .reach import Extent, Reach
from .shading import MapSources, Surface


def _data_image(painter: Painter, wanted: Socket) -> bpy.types.Image | None:
    """The image whose numbers go into a socket just as they are stored."""
    source = painter.graph.source(wanted)
    if source.node.type != "TEX_IMAGE" or source.socket.name != "Color":
        return None
    image = source.node.image
    return image if image and image.colorspace_settings.is_data else None


def _normal_image(painter: Painter, shader: Socket) -> bpy.types.Image | None:
    source = painter.graph.source(shader.input("Normal"))
    is_plain = (
        source.node.type == "NORMAL_MAP"
        and getattr(source.node, "convention", "OPENGL") == "OPENGL"
        and number_of(painter.paint(source.input("Strength"))) == 1
    )
    return _data_image(painter, source.input("Color")) if is_plain else None


def _channel_image(painter: Painter, wanted: Socket, channel: int) -> bpy.types.Image | None:
    source = painter.graph.source(wanted)
    node = source.node
    splits = node.type == "SEPRGB" or (node.type == "SEPARATE_COLOR" and node.mode == "RGB")
    if not splits or source.socket != node.outputs[channel]:
        return None
    return _data_image(painter, source.input(0))


def _gloss_image(painter: Painter, shader: Socket) -> bpy.types.Image | None:
    """One that is packed as glTF's are."""
    if shader.node.type != "BSDF_PRINCIPLED":
        return None
    green = _channel_image(painter, shader.input("Roughness"), 1)
    return green if green == _channel_image(painter, shader.input("Metallic"), 2) else None


def _turns_or_mirrors(placing: Placing) -> bool:
    a, b, _, c, d, _ = placing.transform or (1, 0, 0, 0, 1, 0)
    return bool(b or c) or min(a, d) <= 0


def _tiles(surface: Surface, reach: Reach, has_normals: bool) -> bool:
    """Whether the maps can lie on the UVs that the colours do."""
    if surface.material.needs_baking and surface.reach and surface.reach.extent > Extent.TILE:
        return False
    placings = [*reach.placings, *filter(None, [surface.placing])]
    return (
        reach.extent == Extent.TILE
        and len({it[:3] for it in placings}) <= 1
        # The exported UVs would be turned, and an import would take other tangents from them.
        and not (has_normals and any(map(_turns_or_mirrors, placings)))
        and all(
            name in ("", it.uv_map) or not it.uv_map for name in reach.tangents for it in placings
        )
    )


def add_maps(surface: Surface) -> None:
    if surface.tree is None:
        return
    painter, shaders = surface.tree[0], surface.shaders

    def sockets(*parts: str) -> list[Socket]:
        found = [
            (getattr(map_inputs(it.node), part), it.groups) for it in shaders for part in parts
        ]
        return [Socket(*it) for it in found if it[0]]

    has_normals = any(map(painter.graph.is_fed, sockets("normal")))
    # Shaders that are mixed need a map if they differ.
    values = [
        {number_of(painter.paint(it)) for it in sockets(part)} for part in ("roughness", "metallic")
    ]
    has_gloss = any(None in it or len(it) > 1 for it in values)
    principled = surface.closure.principled
    metallic = principled and number_of(painter.paint(principled.input("Metallic")))
    if not (has_normals or has_gloss or metallic):
        return
    surface.material = surface.material._replace(
        maps=records.Maps(metallic=metallic or 0), problem=shading.problem_of(surface, True)
    )
    if surface.material.emits_vertex_colours:  # which physical shading cannot
        surface.material = surface.material._replace(needs_baking=True)
    if not (has_normals or has_gloss):
        return
    reach = Reach(*surface.tree, map_inputs)
    if _tiles(surface, reach, has_normals):
        surface.placing = surface.placing or next(iter(reach.placings), None)
        surface.material = shading.placed(surface.material, surface.placing)
    else:
        surface.material = surface.material._replace(needs_baking=True)
        surface.wider_reach = Reach(*surface.tree, lambda it: (*shader_inputs(it), *map_inputs(it)))
        surface.wider_reach.extent = max(surface.wider_reach.extent, Extent.MESH)
    surface.maps = MapSources(reach, {})
    for channel, is_wanted, find in (
        ("normal", has_normals, _normal_image),
        ("gloss", has_gloss, _gloss_image),
    ):
        if is_wanted:
            surface.maps.images[channel] = find(painter, shaders[0]) if len(shaders) == 1 else None
