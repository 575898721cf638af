"""Walks Blender's evaluated scene into a model, whatever produced its objects."""

import json
from collections.abc import Callable
from typing import Any

import bpy
from bpy.app.translations import pgettext_iface as translate
from mathutils import Matrix

from ..core.naming import parse_name
from ..core.records import Body, Camera, Kind, Light, Model, Note, Object, Property, Rig
from ..stored import chunks, roles
from . import differences, figures, libraries, lights, reading, rendered, shading, skins, visibility
from .table import MeshTable

# Blender hands over what these draw as instances of meshes.
_BECOME_MESHES = ("CURVE", "FONT", "SURFACE", "META")


def _kind_of(obj: bpy.types.Object) -> str:
    return str(translate(obj.type.title())).lower()


def metres_per_unit(scene: bpy.types.Scene) -> float:
    return 1.0 if scene.unit_settings.system == "NONE" else scene.unit_settings.scale_length


def _property(key: str, value: Any) -> Property:
    if isinstance(value, bool | int | float):
        return Property(key, type(value).__name__, json.dumps(value))
    if isinstance(value, str | bpy.types.ID):
        return Property(key, "str", value if isinstance(value, str) else value.name)
    plain = value.to_dict() if hasattr(value, "to_dict") else list(value or ())
    return Property(key, "str", json.dumps(plain, default=str))


def _custom_properties(obj: bpy.types.Object) -> list[Property]:
    # Before Blender 5, add-ons keep their settings among the custom properties.
    keys = sorted(set(obj.keys()) - set(obj.bl_rna.properties.keys()))
    return [_property(key, obj[key]) for key in keys if not key.startswith("_")]


def _own_body(obj: bpy.types.Object) -> Body | None:
    name, fields = parse_name(obj.name), obj.sion_tower
    is_chunk = name.role == "body" and (chunks.is_chunk(obj) or fields.was_chunk)
    if not is_chunk and fields.own_body != name.subject:
        return None
    boxes = (
        [
            it.matrix_parent_inverse @ it.matrix_basis @ Matrix.Scale(it.empty_display_size, 4)
            for it in obj.children
            if it.sion_tower.is_collider
        ]
        if fields.has_boxes
        else []
    )
    return Body(fields.fit_method.lower(), boxes, is_chunk)


class _Gatherer:
    def __init__(self, scene: bpy.types.Scene, keeps_all: bool, table: MeshTable) -> None:
        self.scene = scene
        self.keeps_all = keeps_all
        self.table = table
        self.lights: list[Light] = []
        self.cameras: list[Camera] = []
        self.objects: list[Object] = []
        self.notes: list[Note] = []
        self.numbers: dict[bpy.types.Object, int] = {}
        self.owners: dict[int, bpy.types.Object] = {}
        self.undrawn: set[bpy.types.Object] = set()
        self.rigs: list[Rig] = []
        self.moving: dict[bpy.types.Object, int] = {}  # their meshes, at rest

    def read_figures(self, context: bpy.types.Context, chosen: set[bpy.types.Object]) -> None:
        for obj in sorted(filter(figures.moves, chosen), key=lambda it: it.name_full):
            if parse_name(obj.name).is_drawn:
                figure = figures.Figure(context, [obj], skins.deformer_of(obj), is_model=False)
                figure.read(self.table, self.rigs, metres_per_unit(self.scene))
                self.notes += figure.notes
                if figure.parts:
                    self.moving[obj] = figure.parts[0].data

    def add(
        self, obj: bpy.types.Object, matrix: Any, owner: bpy.types.Object | None, shows_self: bool
    ) -> None:
        original = obj.original
        name = original.name
        kind: Kind
        if shows_self and owner is None and original in self.moving:
            kind, data = "mesh", self.moving[original]
        else:
            kind, data = self._content(obj, name) if shows_self else ("empty", 0)
        if not shows_self:
            self.undrawn.add(original)
        if owner is None:
            self.numbers[original] = len(self.objects)
            if visibility.renders_strands(original):
                self.notes.append(
                    Note(translate("its hair is left out: strands have no faces"), name)
                )
        else:
            self.owners[len(self.objects)] = owner
        properties = _custom_properties(original) if self.keeps_all else ()
        fields = original.sion_tower
        body = _own_body(original) if fields.own_body else None
        kept = fields.mesh_file or None if kind == "empty" else None
        self.objects.append(
            Object(
                name,
                owner and owner.name,
                matrix.copy(),
                kind,
                data,
                None,
                properties,
                body,
                kept,
                roles.node_name(original),
            )
        )

    def _content(self, obj: bpy.types.Object, name: str) -> tuple[Kind, int]:
        object_type = obj.type
        if object_type == "MESH":
            parsed = parse_name(name)
            if parsed.is_drawn or parsed.role == "navMesh":
                number = self.table.add(obj, parsed.is_drawn)
                if self.table.meshes[number].triangle_corners or not parsed.is_drawn:
                    return "mesh", number
        elif object_type == "LIGHT":
            if obj.data.type == "AREA":
                self.notes.append(
                    Note(translate("the game has no area lights, so it is a point light"), name)
                )
            self.lights.append(lights.read_light(obj.data, self.scene.render.engine))
            return "light", len(self.lights) - 1
        elif object_type == "CAMERA" and (self.keeps_all or self._is_the_camera(obj.original)):
            self.cameras.append(lights.read_camera(obj.data, self.scene))
            return "camera", len(self.cameras) - 1
        return "empty", 0

    def _is_the_camera(self, obj: bpy.types.Object) -> bool:
        return not self.cameras and self.scene.camera in (None, obj)

    def add_instance(
        self,
        instance: bpy.types.DepsgraphObjectInstance,
        matrix: Any,
        owner: bpy.types.Object,
        renders: bool,
    ) -> None:
        obj, original = instance.object, instance.object.original
        # A marker may show itself with instances, which the game does not draw.
        if not parse_name(owner.name).is_drawn or obj.type in _BECOME_MESHES:
            return
        if not renders and not visibility.is_marker(original):
            self.notes.append(visibility.not_rendered(original))
        elif obj.type in ("EMPTY", "MESH", "LIGHT", "CAMERA"):
            self.add(obj, matrix, owner, instance.show_self)
        else:
            self.notes.append(
                Note(
                    translate("left out: its {kind} has no faces").format(kind=_kind_of(obj)),
                    original.name,
                )
            )

    def settle_empties(self) -> None:
        """Says why each object that draws nothing is left out, unless it has instances."""
        owners = set(self.owners.values())
        for obj, number in self.numbers.items():
            record = self.objects[number]
            if record.kind != "empty" or not parse_name(record.name).is_drawn:
                continue
            if obj in owners:
                self.objects[number] = record._replace(kind="instancer")
            elif obj.type == "MESH" and obj in self.undrawn:
                self.notes.append(
                    Note(translate("left out: a render does not draw it"), record.name)
                )
            elif obj.type == "CAMERA":
                self.notes.append(
                    Note(translate("left out: the game uses only the scene's camera"), record.name)
                )
            elif obj.type != "EMPTY" and not (obj.type == "ARMATURE" and self.rigs):
                self.notes.append(
                    Note(
                        translate("left out: this {kind} has no faces").format(kind=_kind_of(obj)),
                        record.name,
                    )
                )
        self._note_lost_roles()

    def _note_lost_roles(self) -> None:
        with_roles = {
            owner
            for number, owner in self.owners.items()
            if parse_name(self.objects[number].name).role != "prop"
        }
        for owner in set(self.owners.values()) - with_roles:
            if parse_name(owner.name).role != "prop":
                self.notes.append(
                    Note(
                        translate(
                            "its instances are plain props: each goes by its own object's name"
                        ),
                        owner.name,
                    )
                )

    def link_parents(self) -> None:
        parents = {number: self.numbers[owner] for number, owner in self.owners.items()}
        for obj, number in self.numbers.items():
            parent = obj.parent
            while parent and parent not in self.numbers:
                parent = parent.parent
            if parent:
                parents[number] = self.numbers[parent]
        for number, parent_number in parents.items():
            self.objects[number] = self.objects[number]._replace(parent=parent_number)


def _source_and_owner(
    instance: bpy.types.DepsgraphObjectInstance,
) -> tuple[bpy.types.Object, bpy.types.Object]:
    return instance.object.original, instance.parent.original


class _Walk:
    """Hands the chosen objects and their instances to a gatherer."""

    def __init__(
        self, gatherer: _Gatherer, chosen: set[bpy.types.Object], progress: Callable[[float], None]
    ) -> None:
        self.gatherer = gatherer
        self.chosen = chosen
        self.progress = progress
        self.moves: dict[bpy.types.Object, Matrix] = {}

    def _placed(self, obj: bpy.types.Object, matrix: Matrix) -> Matrix:
        return self.moves[obj] @ matrix if self.moves and obj in self.moves else matrix

    def _visit(self, depsgraph: bpy.types.Depsgraph, is_guess: bool = False) -> None:
        gatherer, chosen = self.gatherer, self.chosen
        for count, instance in enumerate(depsgraph.object_instances):
            if instance.is_instance:
                owner = instance.parent.original
                if owner in chosen:
                    renders = not is_guess or visibility.seems_rendered(instance, owner)
                    gatherer.add_instance(
                        instance, self._placed(owner, instance.matrix_world), owner, renders
                    )
            elif (obj := instance.object).original in chosen:
                gatherer.add(
                    obj, self._placed(obj.original, obj.matrix_world), None, instance.show_self
                )
            if count % 256 == 0:
                self.progress(len(gatherer.numbers) / (len(chosen) or 1))

    def _unvisited(self) -> list[bpy.types.Object]:
        return sorted(self.chosen - self.gatherer.numbers.keys(), key=lambda it: it.name_full)

    def viewport(self, depsgraph: bpy.types.Depsgraph, is_guess: bool) -> None:
        """Unless it is a guess, the viewport is known to hold just what a render does."""
        self._visit(depsgraph, is_guess)
        for obj in self._unvisited():
            evaluated = obj.evaluated_get(depsgraph)
            self.gatherer.add(evaluated, evaluated.matrix_world, None, not obj.is_instancer)

    def render(self, depsgraph: bpy.types.Depsgraph, viewport: bpy.types.Depsgraph) -> None:
        """The viewport gives the markers that a render lacks."""
        self.moves = rendered.simulated_moves(self.chosen, depsgraph, viewport)
        self._visit(depsgraph)
        unrendered = self._unvisited()
        for obj in unrendered:
            evaluated = obj.evaluated_get(viewport)
            shows_self = visibility.is_marker(obj) and not obj.is_instancer
            self.gatherer.add(evaluated, evaluated.matrix_world, None, shows_self)
        markers = set(filter(visibility.is_marker, unrendered))
        rendered_pairs = {
            _source_and_owner(it) for it in depsgraph.object_instances if it.is_instance
        }
        for instance in viewport.object_instances:
            if not instance.is_instance:
                continue
            source, owner = pair = _source_and_owner(instance)
            is_lacking = owner in self.chosen and source != owner and pair not in rendered_pairs
            if is_lacking or owner in markers:
                self.gatherer.add_instance(instance, instance.matrix_world, owner, owner in markers)


def gather(
    context: bpy.types.Context,
    scope: visibility.Scope,
    table: MeshTable,
    keeps_all: bool = False,
    is_quick: bool = False,
    progress: Callable[[float], None] = lambda part: None,
    replaces_files: bool = False,
) -> tuple[Model, list[Note]]:
    """The table may hold meshes from before.

    A quick walk changes no visibility, so it sees the viewport's shapes and not a render's.
    Parents, custom properties, spare cameras and rigs are kept only if all is.
    """
    roles.mend_scene_copy(context.scene)
    chosen, notes = visibility.choose(context.view_layer, scope.objects)
    world = context.scene.world
    if bpy.data.libraries:
        notes += libraries.require(
            {*chosen, *visibility.linked_collections(context.view_layer, scope), world},
            replaces_files,
        )
    gatherer = _Gatherer(context.scene, keeps_all, table)
    if context.mode.startswith("EDIT") and not is_quick:
        for obj in context.view_layer.objects:
            if obj.mode == "EDIT":
                obj.update_from_editmode()
    if keeps_all and not is_quick:
        gatherer.read_figures(context, chosen)
    with visibility.revealed(context.view_layer, () if is_quick else chosen):
        walk = _Walk(gatherer, chosen, progress)
        if is_quick or not differences.render_may_differ(context.scene):
            walk.viewport(context.evaluated_depsgraph_get(), is_guess=is_quick)
        else:
            rendered.visit(context, walk.render)
    gatherer.settle_empties()
    if keeps_all:
        gatherer.link_parents()
    world_colour, world_notes = shading.world_colour(world)
    model = Model(
        table.images,
        [surface.material for surface in table.surfaces],
        table.meshes,
        gatherer.lights,
        gatherer.cameras,
        gatherer.objects,
        world_colour,
        reading.custom_numbers(world, "ambient", 3) if world else None,
        metres_per_unit(context.scene),
        gatherer.rigs,
    )
    return model, notes + gatherer.notes + world_notes
