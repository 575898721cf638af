"""Follows links in a node tree: past reroutes and muted nodes, and into and out of groups."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

import bpy

from ...host import compat


class Socket(NamedTuple):
    socket: bpy.types.NodeSocket
    groups: tuple[bpy.types.Node, ...] = ()
    """The group nodes that it is inside, outermost first."""

    @property
    def node(self) -> bpy.types.Node:
        return self.socket.node

    def input(self, key: str | int) -> "Socket":
        """Of the same node. A node that has several kinds shows only one kind's inputs."""
        shown = [it for it in self.node.inputs if it.enabled]
        found = shown[key] if isinstance(key, int) else next(it for it in shown if it.name == key)
        return Socket(found, self.groups)


def _namesake(
    sockets: bpy.types.bpy_prop_collection, of: bpy.types.NodeSocket
) -> bpy.types.NodeSocket | None:
    return next((it for it in sockets if it.identifier == of.identifier), None)


def _behind(output: bpy.types.NodeSocket, groups: tuple[bpy.types.Node, ...]) -> Socket | None:
    """The input that an output only passes on, the output itself, or None if it gives nothing."""
    node, passed = output.node, None
    if node.type == "REROUTE":
        passed = node.inputs[0]
    elif node.mute:
        passed = next(
            (it.from_socket for it in node.internal_links if it.to_socket == output), None
        )
    elif node.type == "GROUP_INPUT":
        passed, groups = _namesake(groups[-1].inputs, output) if groups else None, groups[:-1]
    elif tree := getattr(node, "node_tree", None):
        ends = (it for it in tree.nodes if it.type == "GROUP_OUTPUT" and it.is_active_output)
        end = next(ends, None)
        passed, groups = _namesake(end.inputs, output) if end else None, (*groups, node)
    elif node.type != "GROUP":
        passed = output
    return Socket(passed, groups) if passed else None


class Graph:
    def __init__(self) -> None:
        # A socket's own `links` goes through all the links of its tree.
        self._links: dict[bpy.types.ID, dict[bpy.types.NodeSocket, bpy.types.NodeSocket]] = {}

    def _linked_to(self, socket: bpy.types.NodeSocket) -> bpy.types.NodeSocket | None:
        tree = socket.id_data
        if tree not in self._links:
            links = (it for it in tree.links if it.is_valid and not it.is_muted)
            self._links[tree] = {it.to_socket: it.from_socket for it in links}
        return self._links[tree].get(socket)

    def source(self, wanted: Socket) -> Socket:
        """The output that feeds an input, or else the input whose own value does."""
        valued = wanted
        while not wanted.socket.is_output:
            if wanted.node.type != "REROUTE" and not wanted.node.mute:
                valued = wanted
            linked = self._linked_to(wanted.socket)
            behind = _behind(linked, wanted.groups) if linked else None
            if behind is None:
                return valued
            wanted = behind
        return wanted

    def leaves_first(
        self, last: Socket, inputs: Callable[[Socket], Iterable[Socket]], done: Container[Socket]
    ) -> Iterator[Socket]:
        """A source and those behind it, each after its inputs'. The caller makes each one done.

        A chain of nodes may be longer than Python lets calls nest.
        """
        pending = [(last, False)]
        while pending:
            source, is_ready = pending.pop()
            if source in done:
                continue
            if is_ready or not source.socket.is_output:
                yield source
            else:
                pending += [(source, True), *((self.source(it), False) for it in inputs(source))]

    def is_fed(self, wanted: Socket) -> bool:
        return bool(self.source(wanted).socket.is_output)


def output_node(owner: bpy.types.ID) -> bpy.types.Node | None:
    tree = compat.node_tree(owner)
    return (tree.get_output_node("EEVEE") or tree.get_output_node("CYCLES")) if tree else None


class ShaderInputs(NamedTuple):
    """Those of a shader's inputs that the game can show. Each may be None."""

    colour: bpy.types.NodeSocket | None = None
    alpha: bpy.types.NodeSocket | None = None
    glow: bpy.types.NodeSocket | None = None
    strength: bpy.types.NodeSocket | None = None
    transparency: bpy.types.NodeSocket | None = None


def shader_inputs(node: bpy.types.Node) -> ShaderInputs:
    inputs = node.inputs
    if node.type == "BSDF_PRINCIPLED":
        glow = compat.principled_input(node, "Emission Color")
        return ShaderInputs(
            inputs["Base Color"], inputs["Alpha"], glow, inputs["Emission Strength"]
        )
    if node.type in ("EMISSION", "BACKGROUND"):
        return ShaderInputs(glow=inputs["Color"], strength=inputs["Strength"])
    if node.type == "BSDF_TRANSPARENT":
        return ShaderInputs(transparency=inputs["Color"])
    return ShaderInputs(inputs.get("Base Color") or inputs.get("Color"))


class MapInputs(NamedTuple):
    """Those that only Ogre's shader generator can show."""

    normal: bpy.types.NodeSocket | None = None
    roughness: bpy.types.NodeSocket | None = None
    metallic: bpy.types.NodeSocket | None = None


def map_inputs(node: bpy.types.Node) -> MapInputs:
    inputs = node.inputs
    if node.type == "BSDF_PRINCIPLED":
        return MapInputs(inputs["Normal"], inputs["Roughness"], inputs["Metallic"])
    return MapInputs(inputs.get("Normal"))


def is_shader(node: bpy.types.Node) -> bool:
    """As opposed to a node that mixes shaders, or passes one on."""
    others = ("MIX_SHADER", "ADD_SHADER", "REROUTE", "GROUP_INPUT")
    gives_one = any(it.type == "SHADER" for it in node.outputs)
    return gives_one and node.type not in others and not hasattr(node, "node_tree")
