"""Which objects are exported: those that render, and every marker.

Hiding an object in the viewport is a way of working, not a choice about the level.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, filterfalse
from operator import attrgetter
from typing import NamedTuple

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core.naming import MARKER_ROLES, MARKER_STARTS, parse_name
from ...core.records import Note


def not_rendered(obj: bpy.types.Object) -> Note:
    return Note(translate("left out: it is disabled in renders"), obj.name)


def is_marker(obj: bpy.types.Object) -> bool:
    return obj.name.startswith(MARKER_STARTS) and parse_name(obj.name).role in MARKER_ROLES


def is_drawn(name: str) -> bool:
    return not name.startswith(MARKER_STARTS) or parse_name(name).is_drawn


def seems_rendered(instance: bpy.types.DepsgraphObjectInstance, owner: bpy.types.Object) -> bool:
    """From the viewport alone. A scatter draws its source even if that is disabled in renders."""
    is_scattered = owner.instance_type == "NONE" or instance.particle_system is not None
    return is_scattered or not instance.object.original.hide_render


def shows_self(obj: bpy.types.Object, depsgraph: bpy.types.Depsgraph) -> bool:
    """For an object that the depsgraph lists. An emitter may be there only for its particles."""
    is_render = depsgraph.mode == "RENDER"
    return not obj.particle_systems or bool(
        obj.show_instancer_for_render if is_render else obj.show_instancer_for_viewport
    )


def renders_strands(obj: bpy.types.Object) -> bool:
    return bool(obj.particle_systems) and any(
        it.type == "PARTICLE_SYSTEM"
        and it.show_render
        and it.particle_system.settings.render_type == "PATH"
        for it in obj.modifiers
    )


def _instanced(objects: Iterable[bpy.types.Object]) -> set[bpy.types.ID]:
    """The collections that these objects instance, at any depth, and all that is in them."""
    found: set[bpy.types.ID] = set()
    pending = [obj.instance_collection for obj in objects if obj.instance_collection]
    while pending:
        collection = pending.pop()
        if collection not in found:
            found.update([collection, *collection.objects])
            pending += collection.children
            pending += filter(None, (obj.instance_collection for obj in collection.objects))
    return found


def collections_in(roots: Iterable[bpy.types.Collection]) -> list[bpy.types.Collection]:
    """These and all below them, each once, in the Outliner's order."""
    found, pending = {}, list(roots)[::-1]
    while pending:
        collection = pending.pop()
        if collection not in found:
            found[collection] = True
            pending += reversed(collection.children.values())
    return list(found)


def objects_in(collections: Iterable[bpy.types.Collection]) -> list[bpy.types.Object]:
    """Collection.all_objects takes time that grows with the square of their number."""
    return list(dict.fromkeys(chain.from_iterable(it.objects.values() for it in collections)))


def _layers(root: bpy.types.LayerCollection) -> Iterator[tuple[bpy.types.LayerCollection, bool]]:
    pending = [(root, True)]
    while pending:
        layer, renders = pending.pop()
        renders = renders and not layer.collection.hide_render
        if not layer.exclude:
            yield layer, renders
        pending += [(it, renders) for it in layer.children]


class Scope(NamedTuple):
    """What is offered for export."""

    objects: list[bpy.types.Object]
    collection: bpy.types.Collection | None
    """That they are all the objects of."""


def scope_of(context: bpy.types.Context, scope: str, collection_name: str) -> Scope:
    if scope == "SELECTION":
        return Scope(list(context.view_layer.objects.selected), None)
    if scope == "SCENE":
        return Scope(context.scene.objects.values(), context.scene.collection)
    found = bpy.data.collections.get(collection_name) if collection_name else context.collection
    if found is None:
        raise RuntimeError(
            translate('there is no collection "{name}"').format(name=collection_name)
        )
    return Scope(objects_in(collections_in([found])), found)


def linked_collections(view_layer: bpy.types.ViewLayer, scope: Scope) -> set[bpy.types.Collection]:
    """Those in the scope that render. One that is missing has no objects to tell of it."""
    layers = _layers(view_layer.layer_collection)
    linked = {layer.collection for layer, renders in layers if renders and layer.collection.library}
    within = scope.collection
    return linked.intersection(collections_in([within])) if within else set()


def choose(
    view_layer: bpy.types.ViewLayer, candidates: Collection[bpy.types.Object]
) -> tuple[set[bpy.types.Object], list[Note]]:
    present: set[bpy.types.Object] = set()
    rendered: set[bpy.types.Object] = set()
    for layer, renders in _layers(view_layer.layer_collection):
        (rendered if renders else present).update(layer.collection.objects.values())
    chosen, notes = rendered.intersection(candidates), []
    chosen.difference_update(filter(attrgetter("hide_render"), candidates))
    for obj in filterfalse(chosen.__contains__, candidates):
        if obj not in rendered and obj not in present:
            notes.append(
                Note(
                    translate("left out: its collection is excluded from the view layer"), obj.name
                )
            )
        elif not is_marker(obj):
            notes.append(not_rendered(obj))
        else:
            chosen.add(obj)
    return chosen, notes


def _may_have_instances(obj: bpy.types.Object) -> bool:
    return bool(
        obj.type not in ("MESH", "EMPTY", "LIGHT", "CAMERA")
        or obj.is_instancer
        or any(it.type in ("NODES", "PARTICLE_SYSTEM") for it in obj.modifiers)
    )


def _set_disabled(objects: set[bpy.types.Object], is_disabled: bool) -> None:
    """All at once, since Blender goes through the whole scene for each that is set alone."""
    every = bpy.data.objects
    every.foreach_set(
        "hide_viewport", [is_disabled if it in objects else it.hide_viewport for it in every]
    )
    for obj in objects:
        obj.update_tag()
    next(iter(objects)).hide_viewport = is_disabled  # which makes it go through once


@contextmanager
def revealed(
    view_layer: bpy.types.ViewLayer, objects: set[bpy.types.Object], users: set[bpy.types.Object]
) -> Iterator[None]:
    """Blender evaluates only what is enabled in viewports, and instances only what they show.

    The users are those of the objects that may instance a collection.
    """
    view_layer.update()
    seen = map(attrgetter("original"), view_layer.depsgraph.objects.values())
    unseen = objects.difference(seen)
    hidden = [obj for obj in unseen if not obj.visible_get(view_layer=view_layer)]
    instancers = list(filter(_may_have_instances, hidden))
    layers = [layer for layer, _ in _layers(view_layer.layer_collection)] if hidden else []
    parts = {*hidden, *(it.collection for it in layers), *_instanced(users)}
    disabled = {it for it in parts if isinstance(it, bpy.types.Object) and it.hide_viewport}
    with ExitStack() as undo:
        if disabled:
            undo.callback(_set_disabled, disabled, True)
            _set_disabled(disabled, False)
        for owner in [*parts, *(layers if instancers else ())]:
            if owner.hide_viewport:
                owner.hide_viewport = False
                undo.callback(setattr, owner, "hide_viewport", True)
        for obj in instancers:
            if obj.hide_get(view_layer=view_layer):
                obj.hide_set(False, view_layer=view_layer)
                undo.callback(obj.hide_set, True, view_layer=view_layer)
        yield
