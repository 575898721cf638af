"""Adds to a snapshot what only Ogre's own dialect has a use for."""

import bpy

from ...core import records
from ..animation import nodes


def _rigid_body(obj: bpy.types.Object) -> records.RigidBody | None:
    body = obj.rigid_body
    if body is None:
        return None
    is_dynamic = body.type == "ACTIVE" and body.enabled and not body.kinematic
    return records.RigidBody(
        body.collision_shape,
        body.mass if is_dynamic else 0,
        body.friction,
        body.restitution,
        body.kinematic,
    )


def add(context: bpy.types.Context, snapshot: records.Snapshot) -> records.Snapshot:
    snapshot, moving = nodes.sample(context, snapshot)
    objects, rigs = list(snapshot.objects), snapshot.rigs
    for number, record in enumerate(objects):
        body, own = _rigid_body(record.source), moving.get(number, [])
        if body or own:
            objects[number] = record._replace(
                world=nodes.rest_of(record.world, own, rigs), rigid_body=body, motions=own
            )
    return snapshot._replace(objects=objects)
