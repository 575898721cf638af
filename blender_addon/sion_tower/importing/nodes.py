"""Adds nodes to an imported material's tree, in columns that run leftwards from its shader."""

import math
import os

import bpy

from ..core import records
from ..host import compat, paths

_COLUMN, _ROW = 280, 380
_ALPHA_MODE = "CHANNEL_PACKED"  # Ogre keeps the colour of a texel that is clear
_FOLDS = {"wrap": "FRACT", "mirror": "PINGPONG"}  # the Math nodes that do as these address modes


def _suits(image: bpy.types.Image, stored: str, colour_space: str) -> bool:
    """Any other is the designer's own, and a change of its settings would drop its paint."""
    return (
        image.filepath_raw == stored
        and (image.source, image.alpha_mode) == ("FILE", _ALPHA_MODE)
        and image.colorspace_settings.name == colour_space
        and not (image.is_dirty or image.packed_file or image.library)
    )


def _image(path: str, colour_space: str) -> bpy.types.Image:
    """A file that is missing keeps its path, and shows once it is back."""
    path = paths.for_blender(path)
    name, stored = os.path.basename(path), paths.portable(path)
    for image in bpy.data.images:
        if _suits(image, stored, colour_space):
            return image
    if os.path.isfile(path):
        image = bpy.data.images.load(path)
    else:
        image = bpy.data.images.new(name, 1, 1)
        image.source = "FILE"
    # Each change has Blender go through every material, so only what differs is set.
    if image.colorspace_settings.name != colour_space:  # as for a file that cannot be read yet
        image.colorspace_settings.name = colour_space
    image.alpha_mode = _ALPHA_MODE
    if image.filepath_raw != stored:
        image.filepath_raw = stored
    return image


def _mapping_steps(rows: records.Numbers) -> list[tuple[float, ...]]:
    """An angle, a stretch and a move for each Mapping node. A shear takes two nodes."""
    a, b, x, c, d, y = rows
    if abs(a * b + c * d) <= 1e-6 * math.hypot(a, c) * math.hypot(b, d):
        angle = math.atan2(c, a)
        return [(angle, math.hypot(a, c), d * math.cos(angle) - b * math.sin(angle), x, y)]
    # The singular value decomposition: a turn, a stretch and a turn.
    plain, plain_angle = math.hypot(a + d, c - b) / 2, math.atan2(c - b, a + d)
    mirrored, mirrored_angle = math.hypot(a - d, c + b) / 2, math.atan2(c + b, a - d)
    return [
        ((plain_angle - mirrored_angle) / 2, 1, 1, 0, 0),
        ((plain_angle + mirrored_angle) / 2, plain + mirrored, plain - mirrored, x, y),
    ]


class Columns:
    def __init__(self, tree: bpy.types.NodeTree) -> None:
        self.tree = tree
        self._rows: dict[int, int] = {}

    def node(self, kind: str, column: int) -> bpy.types.Node:
        made, row = self.tree.nodes.new(kind), self._rows.get(column, 0)
        made.location, self._rows[column] = (-_COLUMN * column, _ROW * (1 - row)), row + 1
        return made

    def _uvs(
        self, uv_map: str | None, transform: records.Numbers | None, column: int
    ) -> bpy.types.NodeSocket:
        steps = _mapping_steps(transform) if transform else []
        source = self.node(
            "ShaderNodeUVMap" if uv_map else "ShaderNodeTexCoord", column + len(steps)
        )
        if uv_map:
            source.uv_map = uv_map
        last = source.outputs["UV"]
        for number, (angle, width, height, x, y) in enumerate(steps):
            mapping = self.node("ShaderNodeMapping", column + len(steps) - 1 - number)
            mapping.inputs["Location"].default_value = (x, y, 0)
            mapping.inputs["Rotation"].default_value = (0, 0, angle)
            mapping.inputs["Scale"].default_value = (width, height, 1)
            self.tree.links.new(last, mapping.inputs["Vector"])
            last = mapping.outputs[0]
        return last

    def _folded(
        self, uvs: bpy.types.NodeSocket, modes: tuple[str, str], column: int
    ) -> bpy.types.NodeSocket:
        """Repeats or mirrors u and v, each in its own way."""
        split = self.node("ShaderNodeSeparateXYZ", column + 2)
        join = self.node("ShaderNodeCombineXYZ", column)
        self.tree.links.new(uvs, split.inputs[0])
        for axis, mode in enumerate(modes):
            last = split.outputs[axis]
            if mode in _FOLDS:
                fold = self.node("ShaderNodeMath", column + 1)
                fold.operation, fold.inputs[1].default_value = _FOLDS[mode], 1
                self.tree.links.new(last, fold.inputs[0])
                last = fold.outputs[0]
            self.tree.links.new(last, join.inputs[axis])
        return join.outputs[0]

    def border(self, image: bpy.types.Node, sampling: records.ColourNode) -> bpy.types.NodeSocket:
        """0 on the image, and 1 or more where its border shows."""
        column, given = round(-image.location.x / _COLUMN), image.inputs["Vector"].links
        last = given[0].from_socket if given else self._uvs(None, None, column + 3)
        axes = [it == "border" for it in (sampling.address_mode, sampling.v_address_mode, None)]
        for step, operation in enumerate(("FLOOR", "MULTIPLY", "LENGTH")):
            node = self.node("ShaderNodeVectorMath", column + 2 - step)
            node.inputs[1].default_value, node.operation = axes, operation
            self.tree.links.new(last, node.inputs[0])
            last = node.outputs[operation == "LENGTH"]
        return last

    def image(
        self,
        image: records.Image,
        sampling: records.Material | records.ColourNode,
        column: int,
        colour_space: str = "sRGB",
    ) -> bpy.types.Node:
        node = self.node("ShaderNodeTexImage", column)
        node.image = _image(image.source, colour_space)
        node.interpolation = "Closest" if sampling.is_pixelated else "Linear"
        uv_map, modes = None, (sampling.address_mode, sampling.address_mode)
        if isinstance(sampling, records.ColourNode):
            uv_map, modes = sampling.uv_map, (sampling.address_mode, sampling.v_address_mode)
        extension = compat.extension_for(modes[0]) if modes[0] == modes[1] else None
        node.extension = extension or "EXTEND"
        if not extension:
            uvs = self._uvs(uv_map, sampling.uv_transform, column + 4)
            self.tree.links.new(self._folded(uvs, modes, column + 1), node.inputs["Vector"])
        elif uv_map or sampling.uv_transform:
            uvs = self._uvs(uv_map, sampling.uv_transform, column + 1)
            self.tree.links.new(uvs, node.inputs["Vector"])
        return node
