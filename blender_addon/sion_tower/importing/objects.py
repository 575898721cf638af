"""Makes an import's objects, with their data, places, properties and actions."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import bpy
from bpy.app.translations import pgettext_iface as translate
from mathutils import Matrix, Quaternion, Vector

from ..core import records
from . import build, rigs

_MOST_SHEAR = 1e-5
_EULER_ERROR = 2e-6
_LONGEST_KEY = 63
_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")

Pose = tuple[Vector, Quaternion, Vector]  # a location, a rotation and a scale


def _value(record: records.Property) -> bool | int | float | str:
    """As far as Ogre reads it. Blender's whole numbers have 32 bits."""
    if record.type == "str":
        return record.value
    if record.type == "bool":
        return record.value.lower().startswith(("true", "yes", "1", "on"))
    found = _NUMBER.match(record.value)
    number = float(found[0]) if found else 0.0
    return int(number) if record.type == "int" and abs(number) < 2**31 else number


def set_properties(
    owner: bpy.types.ID, properties: Iterable[records.Property], warnings: list[str]
) -> None:
    for it in properties:
        # Before Blender 5, add-ons keep their settings among the custom properties.
        known = owner.bl_rna.properties.get(it.key)
        if not 0 < len(it.key.encode()) <= _LONGEST_KEY or (known and known.is_runtime):
            warnings.append(
                translate('Blender cannot keep the property "{key}" of "{name}"').format(
                    key=it.key, name=owner.name
                )
            )
        else:
            owner[it.key] = _value(it)


def _has_shear(matrix: Matrix) -> bool:
    x, y, z = (it.normalized() for it in matrix.to_3x3().col)
    return bool(max(abs(x.dot(y)), abs(y.dot(z)), abs(z.dot(x))) > _MOST_SHEAR)


def _keeps_shapes(matrix: Matrix) -> bool:
    """Whether it only moves, turns and scales evenly."""
    sizes = matrix.to_scale()
    return bool(max(sizes) - min(sizes) < _MOST_SHEAR * min(sizes)) and not _has_shear(matrix)


def _local_pose(above: Matrix, world: Matrix, scale: Iterable[float] = (1, 1, 1)) -> Pose:
    """As Ogre would have it, which multiplies a node's scale and its parent's axis by axis."""
    _, turn_above, sizes_above = above.decompose()
    place, turn, sizes = world.decompose()
    sizes = [a * b / (c or 1) for a, b, c in zip(sizes, scale, sizes_above, strict=True)]
    return above.inverted_safe() @ place, turn_above.conjugated() @ turn, Vector(sizes)


def _attach(
    obj: bpy.types.Object, record: records.ImportedObject, parent: bpy.types.Object, above: Matrix
) -> Matrix:
    """Ogre never shears a child, as a stretched parent does in Blender. Takes the parent's matrix,
    and returns the one that the object's own transform is counted from."""
    if record.would_shear:
        follow = obj.constraints.new("COPY_TRANSFORMS")
        follow.name, follow.target, follow.mix_mode = "Parent", parent, "BEFORE"
        return above
    obj.parent = parent
    if _keeps_shapes(above):
        return above
    if record.actions or _has_shear(above.inverted_safe() @ build.matrix(record.world)):
        obj.matrix_parent_inverse = above.inverted_safe()
        return Matrix()
    return above


def _put(obj: bpy.types.Object, record: records.ImportedObject, above: Matrix) -> None:
    world = build.matrix(record.world)
    obj.matrix_basis = basis = (
        Matrix.LocRotScale(*_local_pose(above, world))
        if record.would_shear
        else above.inverted_safe() @ world
    )
    # Near a quarter turn about Y, Euler angles may not hold a rotation.
    error = basis.to_3x3().normalized() - obj.matrix_basis.to_3x3().normalized()
    if record.actions or max(abs(it) for row in error for it in row) > _EULER_ERROR:
        obj.rotation_mode = "QUATERNION"
        obj.matrix_basis = basis


def _curves(record: records.NodeAction, above: Matrix) -> Iterator[rigs.Curve]:
    poses = [_local_pose(above, build.matrix(it.unscaled), it.scale) for it in record.keys]
    for before, after in pairwise(poses):
        after[1].make_compatible(before[1])
    for part, path in enumerate(("location", "rotation_quaternion", "scale")):
        for index in range(len(poses[0][part])):
            keys = array("f")
            for key, pose in zip(record.keys, poses, strict=True):
                keys.extend((key.frame, pose[part][index]))
            yield path, index, "Object Transforms", keys


def _animate(obj: bpy.types.Object, record: records.ImportedObject, above: Matrix) -> None:
    """Each gets a track. The first that is enabled plays, and without one the object stays put."""
    named, active = [], None
    for it in record.actions:
        name = it.name or obj.name
        # An export plays tracks of one name together, and puts the node's name before it.
        track = name.removeprefix(f"{record.name}/") or name
        named.append((track, rigs.make_action(name, "OBJECT", _curves(it, above))))
        active = active or (track if it.is_enabled else None)
    rigs.animate(obj, named, active)


def _restore_body(
    obj: bpy.types.Object, body: records.Body, collection: bpy.types.Collection
) -> None:
    fields = obj.sion_tower
    fields.own_body, fields.was_chunk = fields.subject, body.is_chunk
    fields.own_type = fields.subject if body.has_own_type else ""
    fields.fit_method = body.method.upper()
    for rows in body.boxes:
        box = build.collider_box(obj, collection)
        # Only this matrix can hold a shear.
        box.matrix_parent_inverse = build.matrix(rows) @ Matrix.Scale(build.units_per_metre(), 4)


def _data_of(
    record: records.ImportedObject, snapshot: records.Snapshot, meshes: Sequence[bpy.types.Mesh]
) -> bpy.types.ID | None:
    if record.kind == "light":
        return build.light(record.name, snapshot.lights[record.data])
    if record.kind == "camera":
        return build.camera(record.name, snapshot.cameras[record.data])
    return meshes[record.data] if record.kind == "mesh" else None


def add_all(
    context: bpy.types.Context,
    reply: records.Import,
    collection: bpy.types.Collection,
    warnings: list[str],
) -> tuple[list[bpy.types.Object], list[bpy.types.Object]]:
    """Returns an object for each of the reply's, and the armatures that were put above some."""
    # First, since edit mode has Blender evaluate all that is in the scene.
    armatures = rigs.make_armatures(context, reply.armatures)
    looks = build.materials_of(reply.snapshot)
    meshes = build.meshes(reply.snapshot, looks)
    made: list[bpy.types.Object] = []
    users: list[list[bpy.types.Object]] = [[] for _ in meshes]
    for record in reply.objects:
        obj = build.place(record.name, _data_of(record, reply.snapshot, meshes), collection)
        made.append(obj)
        above = Matrix()
        if record.parent is not None:
            above = build.matrix(reply.objects[record.parent].world)
            above = _attach(obj, record, made[record.parent], above)
        _put(obj, record, above)
        _animate(obj, record, above)
        set_properties(obj, record.properties, warnings)
        if record.kind == "mesh":
            users[record.data].append(obj)
        for slot, number in zip(obj.material_slots, record.slot_materials, strict=False):
            if slot.material != looks[number]:
                slot.link, slot.material = "OBJECT", looks[number]
        if record.mesh_file:
            obj.sion_tower.mesh_file = record.mesh_file
        if record.body:
            _restore_body(obj, record.body, collection)
        if record.is_hidden:
            obj.hide_viewport = obj.hide_render = True
    holders = []
    for rig in reply.rigs:
        armature = None if rig.armature is None else armatures[rig.armature]
        holders += rigs.attach(rig, armature, users[rig.mesh], collection)
    return made, holders
