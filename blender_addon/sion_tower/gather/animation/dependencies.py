"""Says which objects can move which, without playing the scene."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

import bpy

from . import clips

_T = TypeVar("_T", bound=Hashable)
# A collection's instance, each instance within that, and the object that they draw.
InstancePath = tuple[bpy.types.Object, ...]


def closure(starts: Iterable[_T], neighbours: Callable[[_T], Iterable[_T]]) -> set[_T]:
    found = set(starts)
    pending = list(found)
    while pending:
        new = set(neighbours(pending.pop())) - found
        found |= new
        pending += new
    return found


def dependencies_of(obj: bpy.types.Object) -> set[bpy.types.Object]:
    """Its parent, and what its constraints and drivers look at."""
    bones = obj.pose.bones if obj.pose else ()
    found = {obj.parent}
    for constraint in chain(obj.constraints, *(it.constraints for it in bones)):
        for holder in (constraint, *getattr(constraint, "targets", ())):
            found.update(getattr(holder, it, None) for it in ("target", "pole_target"))
    for curve in obj.animation_data.drivers if obj.animation_data else ():
        found.update(it.id for variable in curve.driver.variables for it in variable.targets)
    return {it for it in found if isinstance(it, bpy.types.Object)}


def is_animated(obj: bpy.types.Object) -> bool:
    """A path's time and a mesh's shape move what hangs on them too."""
    owners = (obj, obj.data, getattr(obj.data, "shape_keys", None))
    return any(getattr(it, "animation_data", None) for it in owners)


def may_leave_its_parent(obj: bpy.types.Object) -> bool:
    if obj.constraints:
        return True
    if obj.parent and (
        obj.parent_type.startswith(("BONE", "VERTEX")) or obj.parent.type == "CURVE"
    ):
        return True
    drivers = obj.animation_data.drivers if obj.animation_data else ()
    return any(
        map(
            clips.moves_the_object,
            chain(drivers, *(it.curves() for it in clips.assigned_sources(obj))),
        )
    )


def lineage(
    obj: bpy.types.Object, end: bpy.types.Object | None = None
) -> Iterator[bpy.types.Object]:
    while obj and obj != end:
        yield obj
        obj = obj.parent


def instance_paths(start: InstancePath) -> Iterator[InstancePath]:
    """In the order in which Blender makes the instances."""
    last = start[-1]
    if last.instance_type == "COLLECTION" and last.instance_collection:
        for obj in last.instance_collection.all_objects:
            if obj not in start and not obj.hide_render:
                yield (*start, obj)
                yield from instance_paths((*start, obj))
