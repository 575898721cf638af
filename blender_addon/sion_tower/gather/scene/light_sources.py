"""Fingerprints of a scene's light: as Cycles is given it, and as the live check sees it."""

from collections.abc import Iterator
from typing import NamedTuple

import bpy

from ...core.steps import Steps, finish
from ..fingerprint.walk import RENDERED_TYPES, Known, Reads, Walk, matrix
from ..materials.fingerprints import digest
from ..render import rendered, visibility
from .walk import metres_per_unit


class Sources(NamedTuple):
    fingerprint: str
    is_whole: bool
    """If not, the light may have changed though the fingerprint has not."""


def objects_in(scope: visibility.Scope) -> list[bpy.types.Object]:
    """Those that a bake is given. The game does not draw markers."""
    chosen = visibility.choose(bpy.context.view_layer, scope.objects)[0]
    return [it for it in chosen if it.type == "LIGHT" or visibility.is_drawn(it.name)]


def _rendered(depsgraph: bpy.types.Depsgraph) -> Iterator[bpy.types.DepsgraphObjectInstance]:
    return (it for it in depsgraph.object_instances if it.object.type in RENDERED_TYPES)


def as_rendered(depsgraph: bpy.types.Depsgraph) -> Sources:
    """Of the bake's own scene, evaluated for a render. The order counts: it decides the noise."""
    walk, scene = Walk(), depsgraph.scene_eval
    parts = [walk.of(it) for it in (scene.world, scene.render, scene.cycles)]
    objects: dict[object, str] = {}

    def of_object(obj: bpy.types.Object, owner: bpy.types.Object | None = None) -> str:
        key = obj.original, obj.data and obj.data.as_pointer(), owner
        return objects.get(key) or objects.setdefault(key, walk.of_object(obj))

    for it in _rendered(depsgraph):
        owner = it.parent
        parts.append((of_object(it.object, owner), matrix(it), it.show_self, it.show_particles))
        if owner:
            parts.append((of_object(owner), it.orco[:], it.uv[:], it.random_id))
    rest = walk.rest(scene, depsgraph.view_layer_eval)
    for it in _rendered(depsgraph) if walk.reads_objects() else ():
        owners = it.object, it.parent, it.particle_system and it.particle_system.settings
        parts += [walk.read_of(owner) for owner in owners if owner]
    # Python is not shown the attributes that geometry nodes give to instances.
    is_whole = walk.reads.isdisjoint([Reads.UNKNOWN, Reads.INSTANCER])
    return Sources(digest(parts, rest), is_whole)


def steps(scope: visibility.Scope, quality: str, known: Known | None = None) -> Steps[str]:
    """Of the viewport's objects, with the modifiers and collections that make their instances."""
    scene, depsgraph = bpy.context.scene, bpy.context.evaluated_depsgraph_get()
    walk, chosen, parts = Walk(known), objects_in(scope), {}
    for number, original in enumerate(chosen):
        yield number / len(chosen)
        obj = original.evaluated_get(depsgraph)
        if obj.type in RENDERED_TYPES or obj.instance_type != "NONE":
            parts[obj] = digest((walk.of_object(obj), matrix(obj)))
        elif file := original.sion_tower.mesh_file:
            parts[obj] = digest((file, matrix(obj)))
    world = walk.of(scene.world)
    rest = walk.rest(scene, bpy.context.view_layer)
    for obj in parts if walk.reads_objects() else ():
        yield 1
        parts[obj] = digest(parts[obj], walk.read_of(obj))
    settings = [getattr(scene.render, it) for it in rendered.SIMPLIFY_FIELDS]
    return digest(sorted(parts.values()), world, rest, settings, metres_per_unit(scene), quality)


def as_seen_live(scope: visibility.Scope, quality: str) -> str:
    return finish(steps(scope, quality))
