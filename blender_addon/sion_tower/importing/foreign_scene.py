"""Makes a Blender scene of a DotScene from Ogre or another tool."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import bpy
from bpy.app.translations import pgettext_iface as translate
from mathutils import Matrix

from ..core import native, records
from ..host import actions
from ..stored import roles, settings
from . import build, rigs

_MOST_SHEAR = 1e-5
_LONGEST_KEY = 63
_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def _value(record: records.Property) -> bool | int | float | str:
    """As far as Ogre reads it. Blender's whole numbers have 32 bits."""
    if record.type == "str":
        return record.value
    if record.type == "bool":
        return record.value.lower().startswith(("true", "yes", "1", "on"))
    found = _NUMBER.match(record.value)
    number = float(found[0]) if found else 0.0
    return int(number) if record.type == "int" and abs(number) < 2**31 else number


def _set_properties(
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


def _put(obj: bpy.types.Object, world: Matrix, above: Matrix) -> Matrix:
    """Returns what takes the world into the space of the object's own transform."""
    inward = above.inverted_safe()
    # Ogre never shears a child, as a stretched parent would in Blender.
    if _has_shear(inward @ world):
        obj.matrix_parent_inverse, inward = inward, Matrix()
    obj.rotation_mode = "QUATERNION"
    obj.matrix_basis = inward @ world
    return inward


def _action(record: records.ForeignAction, name: str, inward: Matrix) -> bpy.types.Action:
    action, new_curve = actions.new_action(name, "OBJECT")
    poses = [(inward @ build.matrix(it.world)).decompose() for it in record.keys]
    for before, after in pairwise(poses):
        after[1].make_compatible(before[1])
    for part, path in enumerate(("location", "rotation_quaternion", "scale")):
        for index in range(len(poses[0][part])):
            curve = new_curve(path, index, "Object Transforms")
            curve.keyframe_points.add(len(poses))
            for point, key, pose in zip(curve.keyframe_points, record.keys, poses, strict=True):
                point.co = key.frame, pose[part][index]
                point.interpolation = "BEZIER" if record.is_smooth else "LINEAR"
            curve.update()
    return action


def _animate(obj: bpy.types.Object, every: Sequence[records.ForeignAction], inward: Matrix) -> None:
    """Each gets a track. The first that is enabled plays, and without one the object stays put."""
    named = [(it.name or obj.name, _action(it, it.name or obj.name, inward)) for it in every]
    rigs.animate(obj, named, next((it.name or obj.name for it in every if it.is_enabled), None))


def _take_settings(scene: bpy.types.Scene, level: records.Import) -> None:
    """The scene gets no Level File, so that no export is aimed at the source."""
    scene.sion_tower.lighting = "CLASSIC" if level.has_classic_lighting else "BLENDER"
    scene.world = build.world(level.snapshot.world_colour)
    if level.snapshot.ambient:
        scene.world["ambient"] = list(level.snapshot.ambient)
    for camera in level.snapshot.cameras[:1]:
        if 0.1 < camera.aspect < 10:
            scene.render.resolution_x = round(scene.render.resolution_y * camera.aspect)


def import_scene(context: bpy.types.Context, path: str) -> tuple[int, list[str]]:
    """Returns how many objects it made, and its warnings."""
    scene = context.scene
    name = os.path.splitext(os.path.basename(path))[0]
    # Into a level, it only brings pieces.
    is_whole = not scene.objects or not settings.is_level(scene)
    units = rigs.units(scene)
    reply = native.import_foreign_scene(path, units)
    if is_whole:
        scene = build.scene_of_its_own(context, name)
        # A new scene may have other units, or another frame rate.
        if rigs.units(scene) != units:
            reply = native.import_foreign_scene(path, rigs.units(scene))
    snapshot, warnings = reply.level.snapshot, list(reply.level.warnings)
    if is_whole:
        _take_settings(scene, reply.level)
        _set_properties(scene, reply.properties, warnings)
    collection = bpy.data.collections.new(name)
    meshes = build.meshes(snapshot)
    made = [
        build.place(it.name, build.data_of(it, snapshot, meshes), collection)
        for it in snapshot.objects
    ]
    if is_whole:
        roles.keep_node_names(
            {obj: it.name for obj, it in zip(made, snapshot.objects, strict=True)}
        )
    for obj, record, extras in zip(made, snapshot.objects, reply.objects, strict=True):
        above = Matrix()
        if record.parent is not None:
            obj.parent, above = (
                made[record.parent],
                build.matrix(snapshot.objects[record.parent].world),
            )
        inward = _put(obj, build.matrix(record.world), above)
        if record.mesh_file:
            obj.sion_tower.mesh_file = record.mesh_file
        if extras.is_hidden:
            obj.hide_viewport = obj.hide_render = True
        _animate(obj, extras.actions, inward)
        _set_properties(obj, record.properties, warnings)
        if obj.type == "CAMERA" and not scene.camera:
            scene.camera = obj
    scene.collection.children.link(collection)
    users = defaultdict(list)
    for obj in made:
        users[obj.data].append(obj)
    for rig in reply.level.rigs:
        rigs.attach(context, rig, users[meshes[rig.mesh]])
    return len(made), warnings
