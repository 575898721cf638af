"""The one way in. A level, another tool's scene and a model are all read and built alike."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import bpy
from bpy.app.translations import pgettext_iface as translate

from ..core import native, records
from ..core.naming import SINGLE_ROLES, parse_name
from ..gather.render import visibility
from ..gather.scene import light_sources
from ..stored import level_file, light_import, roles, settings, stamps
from . import build, objects, rigs

_NEW_SCENE_UNITS = records.SceneUnits(units_per_metre=1, frames_per_second=24)
_KINDS_MADE = (
    "actions",
    "armatures",
    "cameras",
    "collections",
    "images",
    "lights",
    "materials",
    "meshes",
    "node_groups",
    "objects",
    "scenes",
    "worlds",
)


class Imported(NamedTuple):
    summary: str
    warnings: list[str]
    to_select: list[bpy.types.Object]


def _take_settings(scene: bpy.types.Scene, reply: records.Import) -> None:
    scene.sion_tower.lighting = "CLASSIC" if reply.has_classic_lighting else "BLENDER"
    scene.world = build.world(reply.snapshot.world_colour)
    if reply.snapshot.ambient:
        scene.world["ambient"] = list(reply.snapshot.ambient)
    for camera in reply.snapshot.cameras[:1]:
        if 0.1 < camera.aspect < 10:
            scene.render.resolution_x = round(scene.render.resolution_y * camera.aspect)


def _remember_light(path: str) -> None:
    """For the scene that a level has just been imported into."""
    scene, options = bpy.context.scene, records.Options(path)
    quality = scene.sion_tower.baked_light
    if quality != "NONE" and (key := native.light_key(options)):
        bpy.context.view_layer.update()
        scope = visibility.scope_of(bpy.context, "SCENE", "")
        sources = native.light_sources(options)
        seen = light_sources.as_seen_live(scope, quality)
        light_import.store(scene, light_import.LightImport(key, sources, seen))


def _become_level(scene: bpy.types.Scene, path: str, reply: records.Import) -> None:
    level = scene.sion_tower
    level_file.remember(scene, path)
    if reply.light_quality in (it[0] for it in settings.BAKED_LIGHTS):
        level.baked_light = reply.light_quality
    level.level_name = level.imported_name = reply.info.name
    level.level_description = level.imported_description = reply.info.description
    _remember_light(path)


def _restore_names(
    scene: bpy.types.Scene, node_names: dict[bpy.types.Object, str], is_whole: bool
) -> list[str]:
    """Keeps what the nodes' names say where Blender has changed them, or else warns."""
    # Where an enemy's name was taken, Blender's suffix may have replaced the time.
    meant = {obj: parse_name(it) for obj, it in node_names.items() if obj.name != it}
    roles.rename_all(
        {
            obj: records.WantedName("enemy", it.subject, int(it.seconds))
            for obj, it in meant.items()
            if it.role == "enemy" and it.seconds is not None
        }
    )
    if is_whole:
        # Of nodes that share a name, the first keeps it.
        firsts = {name: obj for obj, name in reversed(node_names.items())}
        roles.keep_node_names({obj: it for obj, it in node_names.items() if firsts[it] == obj})
    warnings = []
    for obj, wanted in node_names.items():
        role = parse_name(wanted).role
        is_second = not is_whole and role in SINGLE_ROLES and roles.find(scene, role)
        if is_second or parse_name(obj.name).role != role:
            said = translate('"{wanted}" is taken or too long, so "{name}" has no role')
            warnings.append(said.format(wanted=wanted, name=obj.name))
    return warnings


def _add_model(context: bpy.types.Context, path: str, reply: records.Import) -> Imported:
    scene, warnings = context.scene, list(reply.warnings)
    is_still = not any(it.animation_data for it in scene.objects)
    # One from a library can take no more objects.
    is_linked = context.collection.library or context.collection.override_library
    collection = scene.collection if is_linked else context.collection
    nodes, armatures = objects.add_all(context, reply, collection, warnings)
    shown = rigs.shown_animation(reply.rigs[0], next(iter(reply.armatures), None))
    if shown and shown.last_frame and is_still:
        scene.frame_start, scene.frame_end = 0, math.ceil(shown.last_frame)
    summary = translate("Imported {name}").format(name=os.path.basename(path))
    return Imported(summary, warnings, [*nodes, *armatures])


def _add_scene(
    context: bpy.types.Context, path: str, reply: records.Import, is_whole: bool
) -> Imported:
    """Only a level gives the scene a Level File, so no export is aimed at another tool's file."""
    name = re.sub(rf"{level_file.SCENE_SUFFIX}$|\.[^.]*$", "", os.path.basename(path))
    scene = build.scene_of_its_own(context, name) if is_whole else context.scene
    collection, warnings = bpy.data.collections.new(name), list(reply.warnings)
    nodes, _ = objects.add_all(context, reply, collection, warnings)
    node_names = {obj: it.name for obj, it in zip(nodes, reply.objects, strict=True)}
    warnings += _restore_names(scene, node_names, is_whole)
    scene.collection.children.link(collection)
    cameras = [it for it in nodes if it.type == "CAMERA"]
    if cameras and (is_whole or not scene.camera):
        scene.camera = cameras[-1 if reply.target.is_level else 0]
    if is_whole:
        _take_settings(scene, reply)
        objects.set_properties(scene, reply.properties, warnings)
    if reply.target.is_level and is_whole and not scene.sion_tower.filepath:
        _become_level(scene, path, reply)
    if reply.target.is_level and (is_whole or level_file.is_at(scene, path)):
        stamps.keep(scene, reply.stamp)
    return Imported(translate("Imported {count} nodes").format(count=len(nodes)), warnings, [])


def _data_blocks() -> set[bpy.types.ID]:
    return {it for kind in _KINDS_MADE for it in getattr(bpy.data, kind).values()}


@contextmanager
def _all_or_nothing(context: bpy.types.Context) -> Iterator[None]:
    """Takes back what has been made, if Blender refuses some part of a sound file."""
    scene, before = context.scene, _data_blocks()
    try:
        yield
    except BaseException:
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        if context.scene != scene:
            context.window.scene = scene
        bpy.data.batch_remove(_data_blocks() - before)
        raise


def import_file(context: bpy.types.Context, path: str) -> Imported:
    scene, units = context.scene, build.units()
    # Into a level, a level or a DotScene only brings pieces. Else it gets a scene to itself.
    is_whole = not scene.objects or not settings.is_level(scene)
    own_units = _NEW_SCENE_UNITS if build.needs_new_scene(context) else units
    is_classic = settings.has_classic_lighting(scene.sion_tower.lighting)
    reply = native.import_file(path, is_classic, units, own_units if is_whole else None, None)
    with _all_or_nothing(context):
        if reply.target.is_one_mesh:
            return _add_model(context, path, reply)
        return _add_scene(context, path, reply, is_whole)
