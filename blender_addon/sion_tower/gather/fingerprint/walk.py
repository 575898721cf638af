"""One walk over Blender's properties, and all that they point to."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from operator import attrgetter
from typing import Any, NamedTuple

import bpy

from ...host import compat
from ..materials.fingerprints import digest, plain_value
from ..render import visibility
from . import bulk, ignored

RENDERED_TYPES = {
    "LIGHT",
    "MESH",
    "CURVE",
    "SURFACE",
    "FONT",
    "META",
    "CURVES",
    "POINTCLOUD",
    "VOLUME",
}
# These are walked in their own turn, so that a pointer to one never goes round in a circle.
_NAMED = (bpy.types.Object, bpy.types.Node, bpy.types.Scene)
# These read particles, which change with a simulation.
_PARTICLE_NODES = ("PARTICLE_INFO", "TEX_POINTDENSITY")


class Reads(Enum):
    """What counts only once something is found that reads it."""

    FRAME = 0
    NAMES = 1  # an object's random number comes from its name
    ANIMATION = 2
    INSTANCER = 3
    UNKNOWN = 4  # Python is not shown it


# Or an object that is pointed to, or the name of an attribute.
Read = Reads | bpy.types.Object | str
# By address: each block's digest, and what it reads.
Known = dict[int, tuple[str, set[Read]]]


class _Fields(NamedTuple):
    """Of one type, sorted by how they are read."""

    scalars: Callable[[Any], object]
    sequences: list[str]
    files: list[str]
    pointers: list[str]
    collections: list[str]


def _sort_fields(struct: bpy.types.bpy_struct) -> _Fields:
    scalars, fields = [], _Fields(type, [], [], [], [])
    for it in ignored.counted(struct):
        if it.type == "POINTER":
            fields.pointers.append(it.identifier)
        elif it.type == "COLLECTION":
            if not isinstance(struct, bulk.GEOMETRY):
                fields.collections.append(it.identifier)
        elif it.type == "STRING" and it.subtype == "FILE_PATH":
            fields.files.append(it.identifier)
        elif it.is_enum_flag or getattr(it, "is_array", False):
            fields.sequences.append(it.identifier)
        else:
            scalars.append(it.identifier)
    return fields._replace(scalars=attrgetter("bl_rna.identifier", *scalars))


# By a type's name and its properties' names, since add-ons add to them.
_sorted_fields: dict[tuple[str, ...], _Fields] = {}


def _fields_of(struct: bpy.types.bpy_struct) -> _Fields:
    key = struct.bl_rna.identifier, *struct.bl_rna.properties.keys()
    return _sorted_fields.get(key) or _sorted_fields.setdefault(key, _sort_fields(struct))


def matrix(owner: Any) -> list[tuple[float, ...]]:
    return [row[:] for row in owner.matrix_world]


def _is_animated(block: bpy.types.ID) -> bool:
    animation = getattr(block, "animation_data", None)
    return bool(animation and (animation.action or animation.drivers or animation.nla_tracks))


def _may_move(obj: bpy.types.Object | None) -> bool:
    while obj and not (_is_animated(obj) or obj.constraints):
        obj = obj.parent
    return obj is not None


def _has_hidden_shape(obj: bpy.types.Object) -> bool:
    return (
        obj.type == "VOLUME"
        or visibility.renders_strands(obj)
        or any(it.type == "FLUID" for it in obj.modifiers)
    )


class Walk:
    """Its blocks must stay as they are, and where they are, for as long as `known` is used."""

    def __init__(self, known: Known | None = None) -> None:
        self.reads: set[Read] = set()
        self._known = {} if known is None else known
        self._fields: dict[type, _Fields] = {}
        self._inside: set[bpy.types.bpy_struct] = set()

    def of(self, value: Any) -> object:
        """What stands for any value of Blender's, in a digest."""
        if isinstance(value, _NAMED):
            if isinstance(value, bpy.types.Object):
                self.reads.add(value)
            return value.name
        if isinstance(value, bpy.types.ID):
            return self._block(value.as_pointer(), value)
        if isinstance(value, bpy.types.bpy_struct):
            return self._properties(value)
        if hasattr(value, "items"):
            return [(key, self.of(it)) for key, it in value.items()]
        return [self.of(it) for it in value] if isinstance(value, list) else plain_value(value)

    def _properties(self, struct: Any) -> object:
        kind = type(struct)
        fields = self._fields.get(kind) or self._fields.setdefault(kind, _fields_of(struct))
        found = [fields.scalars(struct)]
        found += [plain_value(getattr(struct, it)) for it in fields.sequences]
        found += [bulk.of_file(getattr(struct, it), struct.id_data) for it in fields.files]
        if (fields.pointers or fields.collections) and struct not in self._inside:
            self._inside.add(struct)
            for name in fields.pointers:
                target = getattr(struct, name)
                found.append(None if target is None else self.of(target))
            found += [list(map(self.of, getattr(struct, it))) for it in fields.collections]
            self._inside.remove(struct)
        if kind is bpy.types.NodesModifier:  # whose inputs are custom properties
            with suppress(TypeError):
                found.append([(key, self.of(it)) for key, it in sorted(struct.items())])
        return found

    def _block(self, address: int, block: bpy.types.ID) -> str:
        if address in self._known:
            made, reads = self._known[address]
        else:
            outer, self.reads = self.reads, set()
            made = digest(self._properties(block), self._contents(block))
            reads, self.reads = self.reads, outer
            # The live check is not told when a collection's objects change.
            if not isinstance(block, bpy.types.Collection):
                self._known[address] = made, reads
        self.reads |= reads
        return made

    def _contents(self, block: bpy.types.ID) -> object:
        """What a block's properties do not list."""
        if _is_animated(block):
            self.reads.add(Reads.ANIMATION)
        if isinstance(block, bulk.GEOMETRY):
            return bulk.of_geometry(block)
        if isinstance(block, bpy.types.NodeTree):
            return list(self._nodes(block))
        if isinstance(block, bpy.types.Image):
            image = block.original
            if image.source in ("SEQUENCE", "MOVIE"):
                self.reads.add(Reads.FRAME)
            if image.is_dirty and image.source not in ("FILE", "GENERATED"):
                self.reads.add(Reads.UNKNOWN)  # only its first tile or frame has `pixels`
            return bulk.of_image(image)
        return None

    def _nodes(self, tree: bpy.types.NodeTree) -> Iterator[object]:
        """Those that lead to an output, numbered as they are met, since clicks reorder a tree."""
        links: dict[bpy.types.NodeSocket, list[bpy.types.NodeLink]] = {}
        for link in tree.links:
            links.setdefault(link.to_socket, []).append(link)
        # A zone's first node counts even if no link leads from it.
        ends = (
            it
            for it in tree.nodes
            if (it.inputs and not it.outputs) or hasattr(it, "paired_output")
        )
        nodes = sorted(ends, key=attrgetter("name"))
        numbers = {node: number for number, node in enumerate(nodes)}
        for node in nodes:
            yield self._properties(node)
            for socket in (*node.inputs, *node.outputs):
                yield socket.identifier, self._properties(socket)
                for link in links.get(socket, ()):
                    source, output = link.from_node, link.from_socket.identifier
                    if numbers.setdefault(source, len(nodes)) == len(nodes):
                        nodes.append(source)
                    self._note(source, output)
                    yield numbers[source], output, link.is_muted, link.is_valid

    def _note(self, node: bpy.types.Node, output: str) -> None:
        if node.type == "ATTRIBUTE":
            self.reads.add(node.attribute_name)
            if node.attribute_type == "INSTANCER":
                self.reads.add(Reads.INSTANCER)
        elif node.type == "OBJECT_INFO" and output == "Random":
            self.reads.add(Reads.NAMES)
        elif node.type in _PARTICLE_NODES:
            self.reads.add(Reads.UNKNOWN)

    def _data(self, obj: bpy.types.Object) -> object:
        data, original = obj.data, obj.original
        if obj.type != "MESH":
            return self.of(data) if obj.type in RENDERED_TYPES else None
        is_edited = data.is_editmode or original.mode == "EDIT"
        made = self._block(data.as_pointer(), obj.to_mesh() if is_edited else data)
        if is_edited:
            obj.to_mesh_clear()
        if original.type == "MESH" and (original.modifiers or original.data.shape_keys):
            return made, bulk.of_rest_shape(original.data)
        return made

    def of_object(self, obj: bpy.types.Object) -> str:
        """All but its place, which each instance has for itself."""
        if _has_hidden_shape(obj):
            self.reads.add(Reads.UNKNOWN)
        # Blender 3.4 crashes when an evaluated empty is asked for its slots.
        materials = list(map(self._properties, obj.material_slots)) if obj.data else None
        # An evaluated slot that is empty shows its mesh's material, but Cycles does not.
        empty = [it.material is None for it in obj.original.material_slots]
        return digest((self._properties(obj), self._data(obj), materials, empty))

    def read_of(self, owner: Any) -> list[object]:
        """What the nodes that have been walked may read of it, by its name or a property's."""
        found: list[object] = []
        is_object = isinstance(owner, bpy.types.Object)
        if is_object and Reads.NAMES in self.reads:
            found.append(owner.name)
        for name in sorted(it for it in self.reads if isinstance(it, str) and it):
            if is_object and name in owner.vertex_groups:
                self.reads.add(Reads.UNKNOWN)
            found.append(attribute_value(name, owner, getattr(owner, "data", None)))
        return found

    def reads_objects(self) -> bool:
        return any(it is Reads.NAMES or isinstance(it, str) for it in self.reads)

    def rest(self, scene: bpy.types.Scene, view_layer: bpy.types.ViewLayer) -> str:
        """Comes last: the objects that were pointed to, and what is read of the scene."""
        pointed: dict[bpy.types.Object, object] = {}
        while new := [
            it for it in self.reads if type(it) is bpy.types.Object and it not in pointed
        ]:
            pointed.update({it: (it.name, matrix(it), self.of_object(it)) for it in new})
        if any(map(_may_move, pointed)):
            self.reads.add(Reads.ANIMATION)
        return digest(
            sorted(digest(it, self.read_of(obj)) for obj, it in pointed.items()),
            [self.read_of(it) for it in (view_layer, scene, scene.world)],
            Reads.FRAME in self.reads and scene.frame_current,
            compat.working_space(),
        )


def _numbers(value: Any) -> object:
    if isinstance(value, int | float):
        return value
    with suppress(TypeError, KeyError):
        return [float(it) for it in value[:4] if isinstance(it, int | float)] or None
    return None


def attribute_value(name: str, *holders: Any) -> object:
    """What an Attribute node finds by a custom property's name or a path: up to four numbers."""
    for holder in (it for it in holders if it):
        value = _numbers(holder.get(name))
        with suppress(ValueError):
            value = _numbers(holder.path_resolve(name)) if value is None else value
        if value is not None:
            return value
    return None
