"""Bakes the materials of a table that need it, and puts the textures and UVs into the table."""

from array import array
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import NamedTuple

import bpy

from ..core import native, records
from ..gather.fingerprint.walk import Reads, Walk, attribute_value
from ..gather.materials import shading
from ..gather.materials.dependencies import BakeScope, Dependencies
from ..gather.materials.fingerprints import digest
from ..gather.materials.products import BLACK, WHITE
from ..gather.materials.shading import Surface
from ..gather.meshes import reading
from ..gather.meshes.table import MeshBake, MeshTable
from ..host import compat
from . import cache, channels
from .baker import Baker, Progress

LARGEST_TILE = 4096
# A mesh's texels do not line up with a pattern's, so they take several samples.
MESH_SAMPLES = 4
_BAKE_UVS = "Sion Tower Bake"


class _Receiver(NamedTuple):
    """What a material is baked onto: a square that tiles, or one mesh."""

    sources: Callable[[Walk], object]
    """All that the bake depends on, but for the material, which has been walked."""
    size: Callable[[], tuple[int, int]]
    place: Callable[[Baker], bpy.types.Object]
    is_tile: bool = False
    scale: records.Numbers = (1, 1, 1)


def _largest_image(dependencies: Dependencies) -> tuple[int, int]:
    width, height = (
        max((it.size[axis] for it in dependencies.images), default=1) for axis in (0, 1)
    )
    return min(max(width, 1), LARGEST_TILE), min(max(height, 1), LARGEST_TILE)


def _tile(dependencies: Dependencies) -> _Receiver:
    def place(baker: Baker) -> bpy.types.Object:
        # One triangle that overlaps the picture has no diagonal for a texel to fall through.
        mesh = baker.own(bpy.data.meshes.new("tile"))
        mesh.from_pydata([(-1, -1, 0), (4, -1, 0), (-1, 4, 0)], [], [(0, 1, 2)])
        compat.set_corner_uvs(mesh.uv_layers.new(), array("f", [-1, -1, 4, -1, -1, 4]))
        return baker.place("tile", mesh)

    return _Receiver(lambda walk: "tile", lambda: _largest_image(dependencies), place, is_tile=True)


def _add_bake_uvs(mesh: bpy.types.Mesh, uvs: records.Array, dependencies: Dependencies) -> None:
    """Their names are our own, since a new "UVMap" would hide an attribute of that name."""
    maps = mesh.uv_layers
    if not maps:  # else the new one would be what images are placed by
        maps.new(name="Sion Tower Default", do_init=False)
    if _BAKE_UVS not in maps and not maps.new(name=_BAKE_UVS, do_init=False):
        # Blender allows eight, so one that the material does not read gives way.
        read = dependencies.uv_maps | dependencies.attributes | dependencies.tangents
        spare = (it for it in maps if it.name not in read and not it.active_render)
        next(spare, maps[-1]).name = _BAKE_UVS
    maps.active = maps[_BAKE_UVS]
    compat.set_corner_uvs(maps.active, uvs)


def _on_mesh(
    table: MeshTable, mesh_bake: MeshBake, dependencies: Dependencies, metres_per_unit: float
) -> _Receiver | None:
    """None if no face has the material."""
    record, mesh, obj = table.meshes[mesh_bake.number], mesh_bake.mesh, mesh_bake.obj
    metres = [abs(it) * metres_per_unit for it in mesh_bake.matrix.to_scale()]
    laid_out = native.unwrap(record, mesh_bake.slot, metres, max(_largest_image(dependencies)))
    if not laid_out.mesh.uv_maps:
        return None
    uvs, slot_uv_maps = laid_out.mesh.uv_maps[0].uvs, list(record.slot_uv_maps)
    slot_uv_maps[mesh_bake.slot] = len(record.uv_maps)
    table.meshes[mesh_bake.number] = record._replace(
        uv_maps=[*record.uv_maps, *laid_out.mesh.uv_maps], slot_uv_maps=slot_uv_maps
    )

    def place(baker: Baker) -> bpy.types.Object:
        _add_bake_uvs(mesh, uvs, dependencies)
        placed = baker.place(f".{obj.name}", mesh)
        placed.color, placed.pass_index = obj.color, obj.pass_index
        if dependencies.scope == BakeScope.OBJECT:
            placed.matrix_world = mesh_bake.matrix
        scene = bpy.context.scene
        for stand_in, holders in (
            (placed, (obj, obj.data)),
            (baker.scene, (bpy.context.view_layer, scene, scene.world)),
        ):
            for name in filter(None, dependencies.properties):
                if (value := attribute_value(name, *holders)) is not None:
                    with suppress(KeyError):  # a path may be too long for a name
                        stand_in[name] = value
        return placed

    shape = (
        record.positions,
        record.corner_vertices,
        record.triangle_corners,
        record.corner_normals,
    )
    # Now, since each bake adds to the mesh.
    own = Walk()
    geometry = digest(*shape, uvs, laid_out[1:], own.of(mesh))

    def sources(walk: Walk) -> object:
        walk.reads |= own.reads
        if dependencies.scope != BakeScope.OBJECT:
            return geometry
        rows = [it[:] for it in mesh_bake.matrix]
        return geometry, obj.color[:], obj.pass_index, rows, walk.read_of(obj)

    scale = [round(abs(it), 4) for it in mesh_bake.matrix.to_scale()]
    return _Receiver(sources, lambda: (laid_out.width, laid_out.height), place, scale=scale)


def _bake(surface: Surface, receiver: _Receiver, channel: channels.Channel) -> records.Image:
    with closing(Baker()) as baker:
        obj = receiver.place(baker)
        # A bump is as high on a large object as on a small one.
        if channel in ("normal", "gloss") and obj.matrix_world.is_identity:
            obj.scale = receiver.scale
        material = channels.emitting(baker, surface.source, obj.data, channel, receiver.is_tile)
        samples = 1 if receiver.is_tile else MESH_SAMPLES
        kind = "NORMAL" if channel == "normal" else "EMIT"
        return baker.bake(obj, material, receiver.size(), samples, type=kind)


def _images(
    surface: Surface,
    dependencies: Dependencies,
    receiver: _Receiver,
    options: records.Options,
    wanted: dict[str, tuple[object, ...]],
    make: Callable[[], list[bytes]],
) -> list[records.Image]:
    """`wanted` has each image's name, with what sets it apart from the others."""
    if lost := next((it for it in dependencies.images if not it.size[0]), None):
        # An export keeps the textures that the level had.
        source = reading.describe_image(lost).source
        return [records.Image(lost.name, source, ending="png")] * len(wanted)
    walk, context = Walk(), bpy.context
    parts = walk.of(surface.source), receiver.sources(walk), receiver.size()
    sources = digest(*parts, walk.rest(context.scene, context.view_layer))
    # A bake plays the animation anew, and may get other values than the material has now.
    is_whole = walk.reads.isdisjoint([Reads.UNKNOWN, Reads.ANIMATION])
    keys = [cache.key_of(sources, is_whole, *it) for it in wanted.values()]
    pngs = [cache.baked_before(options, it) if is_whole else b"" for it in keys]
    return [cache.keep(*it) for it in zip(wanted, keys, pngs if all(pngs) else make(), strict=True)]


def _colour_images(
    surface: Surface, dependencies: Dependencies, receiver: _Receiver, options: records.Options
) -> list[records.Image]:
    """Its colour with its alpha, and its glow if it has one."""
    name, closure = surface.material.name, surface.closure

    def make() -> list[bytes]:
        clear = None if closure.alpha == WHITE else _bake(surface, receiver, "transparency")
        glow = None if closure.glow == BLACK else _bake(surface, receiver, "glow")
        colour = native.finish_texture(_bake(surface, receiver, "colour"), clear, glow)
        return [colour, native.finish_texture(glow, None, None)] if glow else [colour]

    names = [name] if closure.glow == BLACK else [name, f"{name}_glow"]
    wanted: dict[str, tuple[object, ...]] = {it: (number,) for number, it in enumerate(names)}
    return _images(surface, dependencies, receiver, options, wanted, make)


def _use_baked(table: MeshTable, surface: Surface, images: list[records.Image]) -> None:
    alpha = native.alpha_use(images[0].packed) if images[0].packed else "opaque"
    threshold = compat.alpha_threshold(surface.source)
    has_glow, first = len(images) > 1, len(table.images)
    table.images += images
    surface.material = shading.with_mapping(surface.material, surface.mapping)._replace(
        diffuse=(1, 1, 1, 1),
        emissive=(has_glow,) * 3,
        alpha="clipped" if alpha == "blended" and threshold is not None else alpha,
        alpha_threshold=0.5 if threshold is None else threshold,
        uses_vertex_colours=False,
        emits_vertex_colours=False,
        image=first,
        uses_image_alpha=True,
        has_own_glow=has_glow,
        glow_image=first + 1 if has_glow else None,
    )


def _add_maps(
    table: MeshTable, surface: Surface, receiver: _Receiver, options: records.Options
) -> None:
    assert surface.maps is not None and surface.material.maps is not None
    (dependencies, own_images), maps = surface.maps, surface.material.maps
    receiver = _tile(dependencies) if receiver.is_tile else receiver

    def add(channel: channels.Channel) -> int | None:
        if channel not in own_images:
            return None
        if (own := own_images[channel]) and receiver.is_tile:
            table.images.append(reading.read_image(own, is_colour=False))
        else:
            table.images += _images(
                surface,
                dependencies,
                receiver,
                options,
                {f"{surface.material.name}_{channel}": (channel, receiver.scale)},
                lambda: [native.finish_map(_bake(surface, receiver, channel))],
            )
        return len(table.images) - 1

    maps = maps._replace(normal_image=add("normal"), gloss_image=add("gloss"))
    surface.material = surface.material._replace(maps=maps)


def waiting(table: MeshTable) -> list[int]:
    used = {it for mesh in table.meshes for it in mesh.slot_materials if it is not None}
    surfaces = table.surfaces
    return [it for it in sorted(used) if surfaces[it].material.needs_baking or surfaces[it].maps]


def bake(table: MeshTable, options: records.Options, metres_per_unit: float) -> Iterator[Progress]:
    mesh_bakes, numbers = {it.surface: it for it in table.mesh_bakes}, waiting(table)
    for count, number in enumerate(numbers):
        surface = table.surfaces[number]
        yield surface.material.name, count / len(numbers)
        dependencies = surface.dependencies
        assert dependencies is not None
        receiver = (
            _on_mesh(table, mesh_bakes[number], dependencies, metres_per_unit)
            if number in mesh_bakes
            else _tile(dependencies)
        )
        if receiver and surface.material.needs_baking:
            _use_baked(table, surface, _colour_images(surface, dependencies, receiver, options))
        if receiver and surface.maps:
            _add_maps(table, surface, receiver, options)
