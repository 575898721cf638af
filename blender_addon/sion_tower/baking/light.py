"""Bakes the scene's own lights, world and bounce into one lightmap."""

from collections.abc import Generator
from typing import NamedTuple

import bpy

from ..core import native, records
from ..core.naming import parse_name
from ..gather.materials.fingerprints import digest
from ..gather.meshes.table import MeshTable
from ..gather.render import visibility
from ..gather.scene import light_sources
from ..host import compat
from ..importing import build
from . import cache
from .baker import Baker, Progress


class Quality(NamedTuple):
    density: float
    """In texels to the metre."""
    rounds: int
    samples: int
    """In each round. The export can be cancelled between rounds."""


QUALITIES = {"DRAFT": Quality(4, 1, 16), "FINAL": Quality(12, 4, 24)}
# Sparks of light that only add noise.
BRIGHTEST_BOUNCE = 3
MOST_BOUNCES = 4


def _link_objects(baker: Baker, scope: visibility.Scope) -> None:
    """The designer's own objects, less the markers, which the game does not draw."""
    context = bpy.context
    for obj in sorted(
        visibility.choose(context.view_layer, scope.objects)[0], key=lambda it: it.name_full
    ):
        if obj.type == "LIGHT" or parse_name(obj.name).is_drawn:
            baker.scene.collection.objects.link(obj)
    baker.scene.world = context.scene.world
    for setting in ("use_simplify", "simplify_subdivision_render"):
        setattr(baker.scene.render, setting, getattr(context.scene.render, setting))
    cycles = baker.scene.cycles
    cycles.max_bounces, cycles.sample_clamp_indirect = MOST_BOUNCES, BRIGHTEST_BOUNCE
    cycles.caustics_reflective = cycles.caustics_refractive = False


def _place_receiver(
    baker: Baker, layout: records.BakeLayout
) -> tuple[bpy.types.Object, bpy.types.Material]:
    """It is white, takes the light that falls on the level, and stops none."""
    mesh = build.fill_mesh(
        baker.own(bpy.data.meshes.new("light")), layout.mesh, build.units_per_metre()
    )
    obj, white = baker.place("Sion Tower Light", mesh), baker.own(bpy.data.materials.new("light"))
    obj.visible_diffuse = obj.visible_glossy = obj.visible_shadow = obj.visible_transmission = False
    tree = compat.use_nodes(white)
    shader = tree.nodes.new("ShaderNodeBsdfDiffuse")
    tree.links.new(shader.outputs[0], tree.get_output_node("ALL").inputs["Surface"])
    return obj, white


def bake(
    scope: visibility.Scope,
    snapshot: records.Snapshot,
    table: MeshTable,
    options: records.Options,
    name: str,
) -> Generator[Progress, None, records.BakedLight]:
    quality = QUALITIES[name]
    layout = native.lay_out_light(snapshot, options, quality.density)
    mesh, sources = layout.mesh, light_sources.fingerprint(bpy.context.scene, snapshot, table, name)
    shape = digest(mesh.positions, mesh.corner_normals, *(it.uvs for it in mesh.uv_maps))
    key = cache.key_of(sources, shape, layout[1:], quality)
    png = cache.baked_before(options, key) if mesh.positions else b""
    if mesh.positions and not png:
        with Baker() as baker:
            _link_objects(baker, scope)
            obj, white = _place_receiver(baker, layout)
            rounds = []
            for seed in range(quality.rounds):
                yield "light", seed / quality.rounds
                baker.scene.cycles.seed = seed
                size, passes = (layout.width, layout.height), {"DIRECT", "INDIRECT"}
                rounds.append(
                    baker.bake(
                        obj, white, size, quality.samples, type="DIFFUSE", pass_filter=passes
                    )
                )
        png = native.finish_lightmap(rounds)
    lightmap, seen = cache.keep("light", key, png), light_sources.as_seen_live(scope, name)
    return records.BakedLight(name, seen, quality.density, lightmap)
