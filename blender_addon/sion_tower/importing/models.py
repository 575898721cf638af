"""Brings one .mesh or .mesh.xml into the scene."""

import math
import os

import bpy
from bpy.app.translations import pgettext_iface as translate

from ..core import native
from . import build, rigs


def is_model(path: str) -> bool:
    return path.lower().endswith((".mesh", ".mesh.xml"))


def is_skeleton(path: str) -> bool:
    return path.lower().endswith((".skeleton", ".skeleton.xml"))


def import_model(context: bpy.types.Context, path: str) -> tuple[list[bpy.types.Object], list[str]]:
    """Returns the mesh's object and then its armature, if it has one; and the warnings."""
    if is_skeleton(path):
        advice = translate("{name} is a skeleton: import its mesh, which brings it along")
        raise RuntimeError(advice.format(name=os.path.basename(path)))
    scene = context.scene
    reply = native.import_model(path, scene.sion_tower.lighting == "CLASSIC", rigs.units(scene))
    (mesh,), (rig,) = build.meshes(reply.snapshot), reply.rigs
    if rigs.last_frame(rig) and not any(it.animation_data for it in scene.objects):
        scene.frame_start, scene.frame_end = 0, math.ceil(rigs.last_frame(rig))
    obj = bpy.data.objects.new(reply.snapshot.meshes[0].name, mesh)
    context.collection.objects.link(obj)
    return [obj, *rigs.attach(context, rig, [obj])], list(reply.warnings)
