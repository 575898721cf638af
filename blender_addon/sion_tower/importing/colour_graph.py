"""Makes the nodes that combine an imported material's textures as Ogre's units and passes do."""

from collections.abc import Sequence
from typing import TypeAlias

import bpy

from ..core import records
from ..host import compat
from .nodes import Columns

_Value: TypeAlias = bpy.types.NodeSocket | Sequence[float]
_TRANSFERS = {"to_screen": "Linear to sRGB", "to_linear": "sRGB to Linear"}
_UNARY = ("brightest", *_TRANSFERS)
_BINARY = ("add", "subtract", "multiply", "divide", "above")
_KNEE = 0.04045  # the sRGB value where the straight part of its curve ends


def _feed(tree: bpy.types.NodeTree, socket: bpy.types.NodeSocket, value: _Value) -> None:
    if isinstance(value, bpy.types.NodeSocket):
        tree.links.new(value, socket)
    elif socket.type == "VALUE":
        socket.default_value = value[0]
    else:
        socket.default_value = (*value, 1)[: len(socket.default_value)]


def _fill_transfer(group: bpy.types.NodeTree, operation: str) -> None:
    columns, count = Columns(group), iter(range(7, -1, -1))

    def step(kind: str, *values: bpy.types.NodeSocket | float) -> bpy.types.NodeSocket:
        node = columns.node(
            "ShaderNodeGamma" if kind == "POWER" else "ShaderNodeVectorMath", next(count)
        )
        if kind != "POWER":
            node.operation = kind
        for socket, value in zip(node.inputs, values, strict=False):
            _feed(group, socket, [value] * 3 if isinstance(value, float) else value)
        return node.outputs[0]

    given = columns.node("NodeGroupInput", 8).outputs[0]
    if operation == "to_screen":
        curve = step("MULTIPLY_ADD", step("POWER", given, 1 / 2.4), 1.055, -0.055)
        result = step("MINIMUM", step("MAXIMUM", curve, _KNEE), step("MULTIPLY", given, 12.92))
    else:
        curve = step("POWER", step("MULTIPLY_ADD", given, 1 / 1.055, 0.055 / 1.055), 2.4)
        # Below the knee, this pulls the curve down under the straight part.
        curve = step("ADD", curve, step("MINIMUM", step("SUBTRACT", given, _KNEE), 0.0))
        result = step("MAXIMUM", curve, step("DIVIDE", given, 12.92))
    group.links.new(result, columns.node("NodeGroupOutput", 0).inputs[0])


def _transfer(operation: str) -> bpy.types.NodeTree:
    """One group serves every material. It is known by a mark, since its name may be taken."""
    for group in bpy.data.node_groups:
        if group.get("sion_tower_transfer") == operation and not group.library:
            return group
    group = bpy.data.node_groups.new(_TRANSFERS[operation], "ShaderNodeTree")
    group["sion_tower_transfer"] = operation
    compat.add_colour_sockets(group)
    _fill_transfer(group, operation)
    return group


def _inputs(node: records.ColourNode) -> list[int]:
    if node.operation == "mix":
        return [node.factor, node.first, node.second]
    return (
        [node.first, node.second]
        if node.operation in _BINARY
        else [node.first] * (node.operation in _UNARY)
    )


class _Maker:
    def __init__(self, columns: Columns, images: Sequence[records.Image]) -> None:
        self.columns, self.images = columns, images
        self.sources: dict[object, bpy.types.Node] = {}  # each gives a colour and an alpha

    def _source(self, node: records.ColourNode, column: int) -> bpy.types.NodeSocket:
        key = repr(node._replace(operation="image"))
        if key not in self.sources:
            self.sources[key] = (
                self.columns.node("ShaderNodeVertexColor", column)
                if node.image is None
                else self.columns.image(self.images[node.image], node, column)
            )
        if node.operation == "image_border":
            return self.columns.border(self.sources[key], node)
        return self.sources[key].outputs["Alpha" if node.operation.endswith("alpha") else "Color"]

    def make(self, node: records.ColourNode, inputs: list[_Value], column: int) -> _Value:
        operation, output = node.operation, 0
        if not inputs:
            return node.constant if operation == "constant" else self._source(node, column)
        if operation in _TRANSFERS:
            made = self.columns.node("ShaderNodeGroup", column)
            made.node_tree = _transfer(operation)
        elif operation == "brightest":
            made, output = self.columns.node("ShaderNodeSeparateColor", column), 2
            made.mode = "HSV"
        elif operation == "above":
            made = self.columns.node("ShaderNodeMath", column)
            made.operation = "GREATER_THAN"
        else:
            made = self.columns.node("ShaderNodeMixRGB", column)
            made.blend_type, made.use_clamp = operation.upper(), True
            inputs = inputs if operation == "mix" else [[1.0], *inputs]
        for socket, value in zip(made.inputs, inputs, strict=False):
            _feed(self.columns.tree, socket, value)
        return made.outputs[output]


def wire(
    columns: Columns,
    shader: bpy.types.Node,
    graph: records.ColourGraph,
    images: Sequence[records.Image],
) -> None:
    # Only what the shader comes to use is made, each node to the left of all that it feeds.
    column_of = dict.fromkeys((graph.colour, graph.emission, graph.alpha), 1)
    for number in reversed(range(len(graph.nodes))):
        for each in _inputs(graph.nodes[number]) if number in column_of else ():
            column_of[each] = max(column_of.get(each, 0), column_of[number] + 1)
    maker = _Maker(columns, images)
    values: dict[int, _Value] = {}
    for number, column in sorted(column_of.items()):
        node = graph.nodes[number]
        values[number] = maker.make(node, [values[it] for it in _inputs(node)], column)
    tree = columns.tree
    _feed(tree, shader.inputs["Base Color"], values[graph.colour])
    _feed(tree, compat.principled_input(shader, "Emission Color"), values[graph.emission])
    _feed(tree, shader.inputs["Alpha"], values[graph.alpha])
    shader.inputs["Emission Strength"].default_value = 1
    # The viewport's solid mode shows the active image.
    tree.nodes.active = next((it for it in tree.nodes if it.type == "TEX_IMAGE"), shader)
