"""Makes the record of each object that the walk meets, and says why any is left out."""

import json
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import count
from typing import Any

import bpy
from bpy.app.translations import pgettext_iface as translate
from mathutils import Matrix

from ...core.naming import MARKER_STARTS, has_role, parse_name
from ...core.records import Array, Body, Camera, Kind, Light, Note, Property, Rig, Target
from ...core.steps import Steps
from ...stored import chunks, roles
from ..animation import modifiers, rigs
from ..animation.dependencies import with_members
from ..animation.finder import Finder
from ..meshes.table import MeshTable
from ..objects import MATRIX_SIZE, Objects, each, matrix_of, numbers_of, part_of
from ..render import visibility
from . import lights

# Blender hands over what these draw as instances of meshes.
_BECOME_MESHES = ("CURVE", "FONT", "SURFACE", "META")


def _kind_of(obj: bpy.types.Object) -> str:
    return str(translate(obj.type.title())).lower()


def _property(key: str, value: Any) -> Property:
    if isinstance(value, bool | int | float):
        return Property(key, type(value).__name__, json.dumps(value))
    if isinstance(value, str | bpy.types.ID):
        return Property(key, "str", value if isinstance(value, str) else value.name)
    plain = value.to_dict() if hasattr(value, "to_dict") else list(value or ())
    return Property(key, "str", json.dumps(plain, default=str))


def _custom_properties(obj: bpy.types.Object, settings: set[str]) -> list[Property]:
    # Before Blender 5, add-ons keep their settings among the custom properties.
    keys = sorted(set(obj.keys()) - settings)
    return [_property(key, obj[key]) for key in keys if not key.startswith("_")]


def _box_of(collider: bpy.types.Object) -> Matrix:
    size = Matrix.Scale(collider.empty_display_size, 4)
    return collider.matrix_parent_inverse @ collider.matrix_basis @ size


def _may_scatter(obj: bpy.types.Object) -> bool:
    """The instances that geometry nodes make have the object itself for their source."""
    return any(it.type == "NODES" for it in obj.modifiers)


def _users_of_parts() -> dict[bpy.types.ID, set[bpy.types.ID]]:
    """Asked once, since Blender goes through the whole file for it."""
    parts = [*bpy.data.materials, *bpy.data.particles, *bpy.data.collections]
    return dict(bpy.data.user_map(subset=parts, value_types={"OBJECT", "NODETREE", "PARTICLE"}))


class Gatherer:
    def __init__(self, scene: bpy.types.Scene, target: Target, table: MeshTable) -> None:
        self.scene = scene
        self.target = target
        self.table = table
        self.lights: list[Light] = []
        self.cameras: list[Camera] = []
        self.objects = Objects()
        self.notes: list[Note] = []
        self.numbers: dict[bpy.types.Object, int] = {}
        self.owners: dict[int, bpy.types.Object] = self.objects.rare["instancer"]
        self.empties: list[bpy.types.Object] = []  # that are no instances
        users = _users_of_parts()
        # What has materials, particles or instances beside its mesh's.
        self.unlike: set[bpy.types.ID] = set().union(*users.values())
        # The collections that are instanced or scattered.
        self.sources = [it for it in bpy.data.collections if users[it]]
        # The table's number for a mesh, or for it and the one object that shows it so.
        self.shared: dict[object, int] = {}
        self.meshes_met: set[int] = set()
        self.undrawn: set[bpy.types.Object] = set()
        self.rigs: list[Rig] = []
        self.moving: dict[bpy.types.Object, int] = {}  # their meshes, at rest

    def _note(self, text: str, name: str) -> None:
        self.notes.append(Note(text, name))

    def read_moving_meshes(
        self, context: bpy.types.Context, chosen: set[bpy.types.Object], metres_per_unit: float
    ) -> None:
        drawn = [it for it in with_members(chosen) if visibility.is_drawn(it.name)]
        moving = sorted(filter(rigs.is_deformed, drawn), key=lambda it: it.name_full)
        found = {obj: rigs.RigReader([obj], obj, is_model=False) for obj in moving}
        self.notes += modifiers.notes(context, drawn, metres_per_unit)
        self.notes += Finder().notes(self.scene.name) if bpy.data.actions else []
        self.rigs = rigs.read_rigs(context, list(found.values()), self.table, metres_per_unit)
        for obj, reader in found.items():
            self.notes += reader.notes
            if reader.parts:
                self.moving[obj] = reader.parts[0].data

    @cached_property
    def _settings(self) -> set[str]:
        return set(bpy.types.Object.bl_rna.properties.keys())

    @cached_property
    def _colliders(self) -> dict[bpy.types.Object, list[bpy.types.Object]]:
        """By their parents. Object.children would search the whole file for each."""
        found: dict[bpy.types.Object, list[bpy.types.Object]] = {}
        for obj in bpy.data.objects.values():
            if (parent := obj.parent) and obj.sion_tower.is_collider:
                found.setdefault(parent, []).append(obj)
        return found

    def _own_body(self, obj: bpy.types.Object) -> Body | None:
        name, fields = parse_name(obj.name), obj.sion_tower
        is_chunk = name.role == "body" and (chunks.is_chunk(obj) or fields.was_chunk)
        if not is_chunk and fields.own_body != name.subject:
            return None
        colliders = self._colliders.get(obj, ()) if fields.has_boxes else ()
        boxes = tuple(map(_box_of, colliders))
        return Body(fields.fit_method.lower(), boxes, is_chunk, fields.own_type == name.subject)

    def add_all(
        self,
        evaluated: list[bpy.types.Object],
        originals: list[bpy.types.Object],
        worlds: Array,
        shows_self: Callable[[bpy.types.Object], bool],
    ) -> Steps[None]:
        """Most of a large scene is copies of known meshes, of which no more has to be asked."""
        objects, first, unlike = self.objects, len(self.objects), self.unlike
        names = each("name", originals)
        meshes = list(map(self.shared.get, each("data", evaluated)))
        objects.names += names
        objects.sources += originals
        objects.worlds += worlds
        objects.kinds += ["mesh"] * len(names)
        objects.data += meshes
        self.numbers.update(zip(originals, count(first)))
        fields = each("sion_tower", originals)
        for number, name, mesh, original, own in zip(
            count(first), names, meshes, originals, fields
        ):
            if (
                mesh is None
                or self.target.has_hierarchy
                or original in unlike
                or name.startswith(MARKER_STARTS)
            ):
                obj = evaluated[number - first]
                self._describe(number, obj, shows_self(obj))
                yield 0
            elif own.own_body or own.node_name_of:
                self._read_fields(number, original)
                yield 0

    def add(
        self, obj: bpy.types.Object, world: Array, owner: bpy.types.Object | None, shows_self: bool
    ) -> None:
        objects, number = self.objects, len(self.objects.names)
        objects.names.append(obj.original.name)
        objects.sources.append(obj.original)
        objects.worlds += world
        objects.kinds.append("empty")
        objects.data.append(0)
        if owner is None:
            self.numbers[obj.original] = number
        else:
            self.owners[number], objects.rare["owner"][number] = owner, owner.name
        self._describe(number, obj, shows_self)

    def add_unvisited(self, obj: bpy.types.Object, shows_self: bool) -> None:
        self.add(obj, numbers_of(obj.matrix_world), None, shows_self)

    def _describe(self, number: int, obj: bpy.types.Object, shows_self: bool) -> None:
        objects, original, is_real = self.objects, obj.original, number not in self.owners
        name = objects.names[number]
        key = obj.data if is_real and original not in self.unlike else (obj.data, original)
        kind: Kind
        if not shows_self:
            kind, data = "empty", 0
            self.undrawn.add(original)
        elif original in self.moving and (is_real or not _may_scatter(original)):
            kind, data = "mesh", self.moving[original]
        elif key in self.shared and visibility.is_drawn(name):
            kind, data = "mesh", self.shared[key]
        else:
            kind, data = self._content(obj, name, key)
        objects.kinds[number], objects.data[number] = kind, data
        if is_real and kind == "empty":
            self.empties.append(original)
        if is_real and original in self.unlike and visibility.renders_strands(original):
            self._note(translate("its hair is left out: strands have no faces"), name)
        if self.target.has_hierarchy and (
            properties := _custom_properties(original, self._settings)
        ):
            objects.rare["properties"][number] = properties
        self._read_fields(number, original)

    def _read_fields(self, number: int, original: bpy.types.Object) -> None:
        fields, rare = original.sion_tower, self.objects.rare
        if fields.own_body:
            rare["body"][number] = self._own_body(original)
        if self.objects.kinds[number] == "empty" and fields.mesh_file:
            rare["mesh_file"][number] = fields.mesh_file
        if fields.node_name_of:
            rare["node_name"][number] = roles.node_name(original)

    def move(self, moves: dict[bpy.types.Object, Matrix]) -> None:
        """Each of these objects, with the instances that it has so far."""
        worlds = self.objects.worlds
        real = ((number, obj) for obj, number in self.numbers.items())
        for number, obj in (*real, *self.owners.items()) if moves else ():
            if obj in moves:
                moved = numbers_of(moves[obj] @ matrix_of(part_of(worlds, number)))
                worlds[number * MATRIX_SIZE : (number + 1) * MATRIX_SIZE] = moved

    def _content(self, obj: bpy.types.Object, name: str, key: object) -> tuple[Kind, int]:
        object_type = obj.type
        if object_type == "MESH":
            is_drawn = visibility.is_drawn(name)
            if is_drawn or parse_name(name).role == "navMesh":
                mesh_bakes = len(self.table.mesh_bakes)
                number = self.table.add(obj, is_drawn)
                self.meshes_met.add(number)
                if self.table.meshes[number].triangle_corners or not is_drawn:
                    # A mesh that a material is baked onto may look different on each object.
                    if is_drawn and mesh_bakes == len(self.table.mesh_bakes):
                        self.shared[key] = number
                    return "mesh", number
        elif object_type == "LIGHT":
            if obj.data.type == "AREA":
                self._note(translate("the game has no area lights, so it is a point light"), name)
            self.lights.append(lights.read_light(obj.data, self.scene.render.engine))
            return "light", len(self.lights) - 1
        elif object_type == "CAMERA" and (
            self.target.has_hierarchy or self._is_the_camera(obj.original)
        ):
            self.cameras.append(lights.read_camera(obj.data, self.scene))
            return "camera", len(self.cameras) - 1
        return "empty", 0

    def _is_the_camera(self, obj: bpy.types.Object) -> bool:
        return not self.cameras and self.scene.camera in (None, obj)

    def add_instance(
        self,
        instance: bpy.types.DepsgraphObjectInstance,
        world: Array,
        owner: bpy.types.Object,
        renders: bool,
    ) -> None:
        obj = instance.object
        original, object_type = obj.original, obj.type
        # A marker may show itself with instances, which the game does not draw.
        if not visibility.is_drawn(owner.name) or object_type in _BECOME_MESHES:
            return
        if not renders and not visibility.is_marker(original):
            self.notes.append(visibility.not_rendered(original))
        elif object_type in ("EMPTY", "MESH", "LIGHT", "CAMERA"):
            self.add(obj, world, owner, instance.show_self)
        elif not (object_type == "ARMATURE" and self.rigs):
            self._note(
                translate("left out: its {kind} has no faces").format(kind=_kind_of(obj)),
                original.name,
            )

    def note_empties(self) -> Steps[None]:
        """Says why each object that draws nothing is left out, unless it has instances."""
        owners = dict.fromkeys(self.owners.values())
        for obj in self.empties:
            if visibility.is_drawn(obj.name):
                if obj in owners:
                    self.objects.kinds[self.numbers[obj]] = "instancer"
                elif reason := self._why_left_out(obj):
                    self._note(reason, obj.name)
            yield 1
        yield from self._note_lost_roles(owners)

    def _why_left_out(self, obj: bpy.types.Object) -> str | None:
        if obj.type == "EMPTY" or (obj.type == "ARMATURE" and self.rigs):
            return None
        if obj.type == "MESH" and obj in self.undrawn:
            return str(translate("left out: a render does not draw it"))
        if obj.type == "CAMERA":
            return str(translate("left out: the game uses only the scene's camera"))
        return str(translate("left out: this {kind} has no faces").format(kind=_kind_of(obj)))

    def _note_lost_roles(self, owners: Iterable[bpy.types.Object]) -> Steps[None]:
        names = self.objects.names
        with_roles = {owner for number, owner in self.owners.items() if has_role(names[number])}
        for owner in owners:
            yield 1
            if owner not in with_roles and has_role(owner.name):
                self._note(
                    translate("its instances are plain props: each goes by its own object's name"),
                    owner.name,
                )

    def link_parents(self) -> None:
        parents = self.objects.rare["parent"]
        parents.update({number: self.numbers[owner] for number, owner in self.owners.items()})
        # An object that is left out hands its children on to its own parent.
        nearest: dict[bpy.types.Object | None, int | None] = {None: None, **self.numbers}
        for obj, number in self.numbers.items():
            parent, left_out = obj.parent, []
            while parent not in nearest:
                left_out.append(parent)
                parent = parent.parent
            nearest.update(dict.fromkeys(left_out, nearest[parent]))
            if nearest[parent] is not None:
                parents[number] = nearest[parent]
