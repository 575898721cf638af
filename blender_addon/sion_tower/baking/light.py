"""Bakes the scene's own lights, world and bounce into one lightmap."""

from collections.abc import Generator
from contextlib import ExitStack
from typing import NamedTuple

import bpy

from ..core import native, records
from ..gather.materials.fingerprints import digest
from ..gather.meshes.table import MeshTable
from ..gather.render import rendered, visibility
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
    context = bpy.context
    for obj in sorted(light_sources.objects_in(scope), key=lambda it: it.name_full):
        baker.scene.collection.objects.link(obj)
    baker.scene.world = context.scene.world
    rendered.copy_custom_properties(context.view_layer, baker.scene.view_layers[0])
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


def _rounds(
    baker: Baker, layout: records.BakeLayout, quality: Quality
) -> Generator[Progress, None, bytes]:
    obj, white = _place_receiver(baker, layout)
    size, passes, rounds = (layout.width, layout.height), {"DIRECT", "INDIRECT"}, []
    for seed in range(quality.rounds):
        yield "light", seed / quality.rounds
        baker.scene.cycles.seed = seed
        rounds.append(
            baker.bake(obj, white, size, quality.samples, type="DIFFUSE", pass_filter=passes)
        )
    return native.finish_lightmap(rounds)


def bake(
    scope: visibility.Scope,
    snapshot: records.Snapshot,
    table: MeshTable,
    options: records.Options,
    name: str,
) -> Generator[Progress, None, records.BakedLight]:
    quality = QUALITIES[name]
    layout = native.lay_out_light(snapshot, options, quality.density)
    mesh, key, png = layout.mesh, "", b""
    with ExitStack() as undo:
        rendered.use_render_modifiers(bpy.context.view_layer, undo)
        seen = light_sources.as_seen_live(scope, name)
        if mesh.positions:
            uvs = (it.uvs for it in mesh.uv_maps)
            shape = digest(mesh.positions, mesh.corner_vertices, mesh.corner_normals, *uvs)
            baker = undo.enter_context(Baker())
            _link_objects(baker, scope)
            sources = rendered.read_scratch(baker.scene, light_sources.as_rendered)
            key = cache.key_of(sources, shape, layout[1:], build.units_per_metre(), quality)
            png = cache.baked_before(options, key) if sources.is_whole else b""
            png = png or (yield from _rounds(baker, layout, quality))
    return records.BakedLight(name, seen, quality.density, cache.keep("light", key, png))
