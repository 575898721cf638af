"""Makes a material's nodes from its record, such that reading them gives that record again."""

from collections.abc import Sequence

import bpy

from ..core import records
from ..gather.materials import shading
from ..host import compat
from . import colour_graph
from .nodes import Columns


class _Wiring(Columns):
    def __init__(self, tree: bpy.types.NodeTree, record: records.Material) -> None:
        super().__init__(tree)
        self.record = record

    def texture(self, image: records.Image, colour_space: str = "sRGB") -> bpy.types.Node:
        return self.image(image, self.record, 3, colour_space)

    def product(
        self,
        factors: list[bpy.types.NodeSocket],
        constant: Sequence[float] | float,
        into: bpy.types.NodeSocket,
    ) -> None:
        into.default_value = constant
        is_colour = not isinstance(constant, float)
        last = factors[0] if factors else None
        is_needed = len(factors) == 1 and (is_colour or constant != 1)
        for factor in [*factors[1:], *[None] * is_needed]:
            node = self.node("ShaderNodeMixRGB" if is_colour else "ShaderNodeMath", 2)
            setattr(node, "blend_type" if is_colour else "operation", "MULTIPLY")
            node.inputs[0].default_value = 1
            first, second = node.inputs[is_colour : is_colour + 2]
            second.default_value = constant
            self.tree.links.new(last, first)
            if factor:
                self.tree.links.new(factor, second)
            last = node.outputs[0]
        if last:
            self.tree.links.new(last, into)

    def cut_out(self, into: bpy.types.NodeSocket) -> bpy.types.NodeSocket:
        node = self.node("ShaderNodeMath", 1)
        node.operation, node.inputs[1].default_value = "GREATER_THAN", self.record.alpha_threshold
        self.tree.links.new(node.outputs[0], into)
        return node.inputs[0]


def _wire(wiring: _Wiring, shader: bpy.types.Node, images: Sequence[records.Image]) -> None:
    record = wiring.record
    glow, texture = (
        None if it is None else wiring.texture(images[it])
        for it in (record.glow_image, record.image)
    )
    has_colours = record.uses_vertex_colours or record.emits_vertex_colours
    painted = wiring.node("ShaderNodeVertexColor", 3) if has_colours else None

    def outputs(
        name: str, image: bpy.types.Node | None, is_painted: bool
    ) -> list[bpy.types.NodeSocket]:
        return [it.outputs[name] for it in (image, painted if is_painted else None) if it]

    wiring.product(
        outputs("Color", texture, record.uses_vertex_colours),
        record.diffuse,
        shader.inputs["Base Color"],
    )
    glowing = outputs(
        "Color", glow if record.has_own_glow else texture, record.emits_vertex_colours
    )
    # An export dims a glow of its own by the alpha.
    dimming = max(record.diffuse[3], 1e-3) if record.has_own_glow else 1
    shader.inputs["Emission Strength"].default_value = 1 / dimming
    emission = compat.principled_input(shader, "Emission Color")
    wiring.product(glowing if any(record.emissive) else [], (*record.emissive, 1), emission)
    seeing = outputs(
        "Alpha", texture if record.uses_image_alpha else None, record.uses_vertex_alpha
    )
    alpha = (
        wiring.cut_out(shader.inputs["Alpha"])
        if record.alpha == "clipped"
        else shader.inputs["Alpha"]
    )
    wiring.product(seeing, float(record.diffuse[3]), alpha)
    if texture:
        wiring.tree.nodes.active = texture  # which the viewport's solid mode shows


def _wire_maps(
    wiring: _Wiring, shader: bpy.types.Node, maps: records.Maps, images: Sequence[records.Image]
) -> None:
    link = wiring.tree.links.new
    shader.inputs["Metallic"].default_value = maps.metallic
    if maps.gloss_image is not None:
        split = wiring.node("ShaderNodeSeparateColor", 1)
        link(wiring.texture(images[maps.gloss_image], "Non-Color").outputs[0], split.inputs[0])
        link(split.outputs["Green"], shader.inputs["Roughness"])
        link(split.outputs["Blue"], shader.inputs["Metallic"])
    if maps.normal_image is not None:
        node = wiring.node("ShaderNodeNormalMap", 1)
        link(
            wiring.texture(images[maps.normal_image], "Non-Color").outputs[0], node.inputs["Color"]
        )
        link(node.outputs[0], shader.inputs["Normal"])


def material(record: records.Material, images: Sequence[records.Image] = ()) -> bpy.types.Material:
    made = bpy.data.materials.new(record.name)
    tree = compat.use_nodes(made)
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    made.diffuse_color, made.use_backface_culling = record.diffuse, not record.is_two_sided
    shader.inputs["Roughness"].default_value = record.roughness
    compat.principled_input(shader, "Specular IOR Level").default_value = record.specular[0]
    if record.alpha != "opaque":
        compat.blend_alpha(made, record.alpha == "clipped")
    wiring = _Wiring(tree, record)
    if record.graph:
        colour_graph.wire(wiring, shader, record.graph, images)
    else:
        _wire(wiring, shader, images)
    if record.maps:
        _wire_maps(wiring, shader, record.maps, images)
    if record.graph_key:
        shading.mark_imported_graph(made, record.graph_key)
    return made
