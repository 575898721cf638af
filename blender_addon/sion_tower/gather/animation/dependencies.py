"""Says what can move what, without playing the scene."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

import bpy

from ...core.records import Object
from ...host import compat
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


def drivers_of(owner: bpy.types.ID) -> Sequence[bpy.types.FCurve]:
    data = getattr(owner, "animation_data", None)
    return data.drivers if data else ()


def active_scene_readers(owner: bpy.types.ID) -> list[bpy.types.DriverVariable]:
    """Its drivers' variables that read a custom property of whichever scene is playing."""
    variables = (it for curve in drivers_of(owner) for it in curve.driver.variables)
    return [
        it
        for it in variables
        if it.type == "CONTEXT_PROP"
        and it.targets[0].context_property == "ACTIVE_SCENE"
        and it.targets[0].data_path.startswith('["')
    ]


def dependencies_of(owner: bpy.types.ID) -> set[bpy.types.ID]:
    """Its parent, data and shape keys, and what its constraints and drivers look at."""
    found = {getattr(owner, "shape_keys", None)}
    if isinstance(owner, bpy.types.Object):
        found |= {owner.parent, owner.data}
        bones = owner.pose.bones if owner.pose else ()
        for constraint in chain(owner.constraints, *(it.constraints for it in bones)):
            for holder in (constraint, *getattr(constraint, "targets", ())):
                found.update(getattr(holder, it, None) for it in ("target", "pole_target"))
    for curve in drivers_of(owner):
        found.update(it.id for variable in curve.driver.variables for it in variable.targets)
    if active_scene_readers(owner):
        found.add(bpy.context.scene)
    return found - {None}


def can_be_animated(ids: Iterable[bpy.types.ID]) -> list[bpy.types.ID]:
    """Those that can play an action, in the same order every time."""
    owners = (it for it in ids if hasattr(it, "animation_data"))
    return sorted(owners, key=lambda it: (it.name_full, it.bl_rna.identifier))


def is_animated(owner: bpy.types.ID) -> bool:
    """A path's time and a mesh's shape move what hangs on them too."""
    data = getattr(owner, "data", None)
    owners = (owner, data, getattr(data, "shape_keys", None))
    return any(getattr(it, "animation_data", None) for it in owners)


def frame_readers(owner: bpy.types.ID) -> list[bpy.types.DriverTarget]:
    """Where its drivers' variables read a scene's frame."""
    variables = (it for curve in drivers_of(owner) for it in curve.driver.variables)
    targets = (it for variable in variables for it in variable.targets)
    return [it for it in targets if it.data_path == "frame_current"]


def follows_time(owner: bpy.types.ID) -> bool:
    """Whether a driver reads the frame."""
    expressions = (it.driver.expression for it in drivers_of(owner))
    return any("frame" in it for it in expressions) or bool(frame_readers(owner))


def _changes(obj: bpy.types.Object, curve: bpy.types.FCurve) -> bool:
    """FBX and glTF files key many objects that never move."""
    now = getattr(obj, curve.data_path)[curve.array_index : curve.array_index + 1]
    values = compat.read_array(curve.keyframe_points, "co", 2, "f")[1::2]
    return bool(curve.modifiers or curve.sampled_points or set(values) - set(now))


def moves_by_itself(obj: bpy.types.Object, sources: Iterable[clips.Source]) -> bool:
    """Whether it may move from its parent, or from the bone that it hangs from."""
    follows_path = obj.parent and obj.parent.type == "CURVE" and obj.parent.data.use_path
    if obj.constraints or follows_path or (obj.parent and obj.parent_type.startswith("VERTEX")):
        return True
    curves = chain.from_iterable(it.curves() for it in sources)
    return any(map(clips.moves_the_object, drivers_of(obj))) or any(
        _changes(obj, it) for it in curves if clips.moves_the_object(it)
    )


def parent_bone_of(obj: bpy.types.Object) -> bpy.types.PoseBone | None:
    is_on_bone = obj.parent_type == "BONE" and obj.parent and obj.parent.pose
    return obj.parent.pose.bones.get(obj.parent_bone) if is_on_bone else None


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


def with_members(objects: Iterable[bpy.types.Object]) -> list[bpy.types.Object]:
    """The objects, and then those of the collections that they instance."""
    own = list(objects)
    return list(dict.fromkeys([*own, *(it[-1] for obj in own for it in instance_paths((obj,)))]))


def paths_of(records: Sequence[Object]) -> dict[int, InstancePath]:
    """By the record's number. Particles and the instances of geometry nodes have none."""
    paths: dict[int, InstancePath] = {}
    instances = defaultdict(list)
    for number, record in enumerate(records):
        if record.instancer is None:
            paths[number] = (record.source,)
        else:
            instances[record.instancer, record.source].append(number)
    by_source = defaultdict(list)
    for owner in {it for it, _ in instances}:
        for path in instance_paths((owner,)):
            by_source[owner, path[-1]].append(path)
    for key, own in by_source.items():
        # What an instance scatters comes after it, with the same source.
        if step := len(instances[key]) // len(own):
            paths.update(zip(instances[key][::step], own, strict=False))
    return paths
