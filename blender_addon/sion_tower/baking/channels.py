"""Copies a material so that it emits one of its channels. Cycles then does the mixing itself."""

from typing import Literal

import bpy

from ..gather.materials.fingerprints import pixels_of
from ..gather.materials.graph import is_shader, map_inputs, output_node, shader_inputs
from .baker import Baker

# The first two come out dimmed by the third. Normals are not emitted: Cycles bakes them itself.
Channel = Literal["colour", "glow", "transparency", "gloss", "normal"]


def _feed(
    tree: bpy.types.NodeTree, socket: bpy.types.NodeSocket, like: bpy.types.NodeSocket
) -> None:
    socket.default_value = like.default_value
    for link in like.links:
        if not link.is_muted:
            tree.links.new(link.from_socket, socket)


def _math(tree: bpy.types.NodeTree, operation: str, into: bpy.types.NodeSocket) -> bpy.types.Node:
    node = tree.nodes.new("ShaderNodeMath")
    node.operation = operation
    node.inputs[0].default_value = node.inputs[1].default_value = 1
    tree.links.new(node.outputs[0], into)
    return node


def _feed_gloss(tree: bpy.types.NodeTree, shader: bpy.types.Node, emission: bpy.types.Node) -> None:
    """Any shader but a Principled BSDF is rough, and no metal."""
    parts, packed = map_inputs(shader), tree.nodes.new("ShaderNodeCombineXYZ")
    packed.inputs[0].default_value = packed.inputs[1].default_value = 1
    if parts.roughness and parts.metallic:
        _feed(tree, packed.inputs[1], parts.roughness)
        _feed(tree, packed.inputs[2], parts.metallic)
    tree.links.new(packed.outputs[0], emission.inputs["Color"])


def _feed_colour(
    tree: bpy.types.NodeTree, shader: bpy.types.Node, emission: bpy.types.Node, channel: Channel
) -> None:
    parts = shader_inputs(shader)
    colour, strength = emission.inputs["Color"], emission.inputs["Strength"]
    source = getattr(parts, channel)
    colour.default_value = (0, 0, 0, 1)
    if source:
        _feed(tree, colour, source)
    if channel == "transparency" and parts.alpha:
        colour.default_value = (1, 1, 1, 1)
        clear = _math(tree, "SUBTRACT", strength)
        clear.use_clamp = True
        _feed(tree, clear.inputs[1], parts.alpha)
    elif channel != "transparency":
        product = _math(tree, "MULTIPLY", strength)
        if parts.alpha:
            clamped = _math(tree, "MULTIPLY", product.inputs[0])
            clamped.use_clamp = True
            _feed(tree, clamped.inputs[0], parts.alpha)
        if channel == "glow" and parts.strength:
            _feed(tree, product.inputs[1], parts.strength)


def _emit(tree: bpy.types.NodeTree, shader: bpy.types.Node, channel: Channel) -> None:
    emission = tree.nodes.new("ShaderNodeEmission")
    if channel == "gloss":
        _feed_gloss(tree, shader, emission)
    else:
        _feed_colour(tree, shader, emission, channel)
    for output in shader.outputs:
        for socket in [it.to_socket for it in output.links if not it.is_muted]:
            tree.links.new(emission.outputs[0], socket)


def _spell_out_emission(tree: bpy.types.NodeTree) -> None:
    """A colour that is plugged in as a shader glows."""
    pairs = [(it.from_socket, it.to_socket) for it in tree.links if not it.is_muted]
    for colour, shader in pairs:
        if shader.type == "SHADER" and colour.type != "SHADER":
            emission = tree.nodes.new("ShaderNodeEmission")
            tree.links.new(colour, emission.inputs["Color"])
            tree.links.new(emission.outputs[0], shader)


def _with_unsaved_pixels(baker: Baker, image: bpy.types.Image) -> bpy.types.Image:
    """Cycles would read its file, which lacks what has not been saved."""
    copy = baker.own(
        bpy.data.images.new(image.name, *image.size, alpha=True, float_buffer=image.is_float)
    )
    if not image.is_float:
        copy.colorspace_settings.name = image.colorspace_settings.name
    copy.pixels.foreach_set(pixels_of(image))
    return copy


def _use_attribute_node(tree: bpy.types.NodeTree, node: bpy.types.Node) -> None:
    """Cycles may crash on a Color Attribute node that names an attribute of another type."""
    attribute = tree.nodes.new("ShaderNodeAttribute")
    attribute.attribute_name = node.layer_name
    for output in node.outputs:
        for socket in [it.to_socket for it in output.links if not it.is_muted]:
            tree.links.new(attribute.outputs[output.name], socket)


def _rewrite(
    baker: Baker,
    tree: bpy.types.NodeTree,
    channel: Channel,
    is_tile: bool,
    attributes: set[str],
    groups: dict[bpy.types.ID, bpy.types.ID],
) -> None:
    _spell_out_emission(tree)
    for node in list(tree.nodes):
        if group := getattr(node, "node_tree", None):
            if group not in groups:
                groups[group] = baker.own(group.copy())
                _rewrite(baker, groups[group], channel, is_tile, attributes, groups)
            node.node_tree = groups[group]
        elif is_shader(node) and not node.mute and channel != "normal":
            _emit(tree, node, channel)
        elif node.type == "NORMAL_MAP" and is_tile:
            node.uv_map = ""
        elif node.type == "VERTEX_COLOR" and node.layer_name in attributes and not node.mute:
            _use_attribute_node(tree, node)
        elif node.type == "TEX_IMAGE" and node.image:
            for link in node.inputs["Vector"].links if is_tile else ():
                tree.links.remove(link)
            if node.image.is_dirty and node.image.source == "FILE":
                node.image = _with_unsaved_pixels(baker, node.image)


def emitting(
    baker: Baker,
    material: bpy.types.Material,
    mesh: bpy.types.Mesh,
    channel: Channel,
    is_tile: bool,
) -> bpy.types.Material:
    """For a tile, every image lies once over the default UVs."""
    copy = baker.own(material.copy())
    tree, output = copy.node_tree, output_node(copy)
    assert output is not None
    for other in [it for it in tree.nodes if it.type == "OUTPUT_MATERIAL" and it != output]:
        tree.nodes.remove(other)
    output.target = "ALL"
    for link in [it for name in ("Volume", "Displacement") for it in output.inputs[name].links]:
        tree.links.remove(link)
    _rewrite(baker, tree, channel, is_tile, {*mesh.attributes.keys(), *mesh.uv_layers.keys()}, {})
    return copy
