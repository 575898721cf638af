"""Walks Blender's evaluated scene into a snapshot, whatever produced its objects."""

from array import array
from collections.abc import Callable
from itertools import compress, count, islice
from time import perf_counter

import bpy

from ...core import native
from ...core.records import Array, Note, Snapshot, TargetName
from ...core.steps import Steps, finish
from ...stored import roles
from ..materials import shading
from ..meshes import reading
from ..meshes.table import MeshTable
from ..objects import MATRIX_SIZE, each, matrices_of, numbers_of, part_of
from ..render import differences, rendered, visibility
from . import libraries
from .gatherer import Gatherer

# An export pauses only to show its progress.
_LONG_STEP_SECONDS = 0.5
_OBJECTS_IN_A_STEP = 256


def metres_per_unit(scene: bpy.types.Scene) -> float:
    return 1.0 if scene.unit_settings.system == "NONE" else scene.unit_settings.scale_length


def _source_and_owner(
    instance: bpy.types.DepsgraphObjectInstance,
) -> tuple[bpy.types.Object, bpy.types.Object]:
    return instance.object.original, instance.parent.original


class Walk:
    """Hands the chosen objects and their instances to a gatherer. The table may hold meshes from
    before.
    """

    def __init__(
        self,
        context: bpy.types.Context,
        table: MeshTable,
        target: TargetName = "level",
        step_seconds: float = _LONG_STEP_SECONDS,
    ) -> None:
        self._context = context
        self._gatherer = Gatherer(context.scene, native.target(target), table)
        self._step_seconds = step_seconds
        self._chosen: set[bpy.types.Object] = set()
        self._notes: list[Note] = []

    def has_met_every_mesh(self) -> bool:
        return len(self._gatherer.meshes_met) == len(self._gatherer.table.meshes)

    def _visit_objects(
        self, depsgraph: bpy.types.Depsgraph, evaluated: list[bpy.types.Object]
    ) -> Steps[None]:
        every_world = matrices_of(depsgraph.objects, len(evaluated))
        for first in range(0, len(evaluated), _OBJECTS_IN_A_STEP):
            yield first / len(evaluated)
            some = evaluated[first : first + _OBJECTS_IN_A_STEP]
            originals, worlds = each("original", some), part_of(every_world, first, len(some))
            if not self._chosen.issuperset(originals):
                wanted = [it in self._chosen for it in originals]
                some, originals = list(compress(some, wanted)), list(compress(originals, wanted))
                worlds = array("f")
                for place in compress(count(first), wanted):
                    worlds += part_of(every_world, place)
            for _ in self._gatherer.add_all(
                some, originals, worlds, lambda it: visibility.shows_self(it, depsgraph)
            ):
                yield first / len(evaluated)

    def _visit_instances(
        self, depsgraph: bpy.types.Depsgraph, worlds: Array, first: int, is_guess: bool
    ) -> int:
        """Returns the place to go on from. Blender's iterator must not outlive a pause."""
        start, instances = perf_counter(), iter(depsgraph.object_instances)
        next(islice(instances, first, first), None)
        # Steps grow with the time to find the place again, so that the whole stays linear.
        end = perf_counter() + max(self._step_seconds, perf_counter() - start)
        for place, instance in enumerate(instances, first):
            if instance.is_instance and (owner := instance.parent.original) in self._chosen:
                renders = not is_guess or visibility.seems_rendered(instance, owner)
                self._gatherer.add_instance(instance, part_of(worlds, place), owner, renders)
            if perf_counter() > end:
                return place + 1
        return len(worlds) // MATRIX_SIZE

    def _visit(self, depsgraph: bpy.types.Depsgraph, is_guess: bool = False) -> Steps[None]:
        evaluated = depsgraph.objects.values()
        yield from self._visit_objects(depsgraph, evaluated)
        yield 1
        # Blender lists the objects among the instances.
        place, places = 0, len(depsgraph.object_instances)
        if places > len(evaluated):
            yield 0
            worlds = matrices_of(depsgraph.object_instances, places)
            while place < places:
                yield place / places
                place = self._visit_instances(depsgraph, worlds, place, is_guess)
        yield 1

    def _unvisited(self) -> list[bpy.types.Object]:
        return sorted(self._chosen.difference(self._gatherer.numbers), key=lambda it: it.name_full)

    def _viewport(self, is_guess: bool) -> Steps[None]:
        """Unless it is a guess, the viewport is known to hold just what a render does."""
        depsgraph = self._context.evaluated_depsgraph_get()
        yield from self._visit(depsgraph, is_guess)
        for obj in self._unvisited():
            yield 1
            self._gatherer.add_unvisited(obj.evaluated_get(depsgraph), not obj.is_instancer)

    def _render(self, depsgraph: bpy.types.Depsgraph, viewport: bpy.types.Depsgraph) -> Steps[None]:
        """The viewport gives the markers that a render lacks."""
        yield from self._visit(depsgraph)
        self._gatherer.move(rendered.simulated_moves(self._chosen, depsgraph, viewport))
        unrendered = self._unvisited()
        for obj in unrendered:
            shows_self = visibility.is_marker(obj) and not obj.is_instancer
            self._gatherer.add_unvisited(obj.evaluated_get(viewport), shows_self)
        markers = set(filter(visibility.is_marker, unrendered))
        rendered_pairs = {
            _source_and_owner(it) for it in depsgraph.object_instances if it.is_instance
        }
        for instance in viewport.object_instances:
            if not instance.is_instance:
                continue
            source, owner = pair = _source_and_owner(instance)
            is_lacking = owner in self._chosen and source != owner and pair not in rendered_pairs
            if is_lacking or owner in markers:
                world = numbers_of(instance.matrix_world)
                self._gatherer.add_instance(instance, world, owner, owner in markers)

    def _choose(self, scope: visibility.Scope, replaces_files: bool) -> Steps[None]:
        context = self._context
        roles.mend_scene_copy(context.scene)
        yield 0
        self._chosen, self._notes = visibility.choose(context.view_layer, scope.objects)
        yield 0
        if bpy.data.libraries:
            linked = visibility.linked_collections(context.view_layer, scope)
            self._notes += libraries.require(
                {*self._chosen, *linked, context.scene.world}, replaces_files
            )
            yield 0

    def _conclude(self) -> Steps[tuple[Snapshot, list[Note]]]:
        gatherer, table = self._gatherer, self._gatherer.table
        yield from gatherer.note_empties()
        if gatherer.target.has_hierarchy:
            gatherer.link_parents()
        world = gatherer.scene.world
        world_colour, world_notes = shading.world_colour(world)
        snapshot = Snapshot(
            table.images,
            [surface.material for surface in table.surfaces],
            table.meshes,
            gatherer.lights,
            gatherer.cameras,
            # Motions look each one up many times.
            list(gatherer.objects) if gatherer.target.has_hierarchy else gatherer.objects,
            world_colour,
            reading.custom_numbers(world, "ambient", 3) if world else None,
            metres_per_unit(gatherer.scene),
            gatherer.rigs,
        )
        return snapshot, self._notes + gatherer.notes + world_notes

    def quickly(self, scope: visibility.Scope) -> Steps[tuple[Snapshot, list[Note]]]:
        """Changes no visibility, so it sees the viewport's shapes and not a render's.

        It must not be resumed once the scene has changed.
        """
        yield from self._choose(scope, False)
        yield from self._viewport(is_guess=True)
        return (yield from self._conclude())

    def exactly(
        self,
        scope: visibility.Scope,
        replaces_files: bool = False,
        progress: Callable[[float], None] = lambda part: None,
    ) -> tuple[Snapshot, list[Note]]:
        context = self._context
        finish(self._choose(scope, replaces_files))
        if context.mode.startswith("EDIT"):
            for obj in context.view_layer.objects:
                if obj.mode == "EDIT":
                    obj.update_from_editmode()
        if self._gatherer.target.has_animation:
            self._gatherer.read_moving_meshes(context, self._chosen, metres_per_unit(context.scene))
        users = self._chosen & self._gatherer.unlike
        with visibility.revealed(context.view_layer, self._chosen, users):
            if differences.render_may_differ(context.scene, self._gatherer.sources):
                rendered.visit(context, lambda *both: finish(self._render(*both), progress))
            else:
                finish(self._viewport(is_guess=False), progress)
        return finish(self._conclude())
