"""Runs inside Blender: builds rigged models, and says where Blender puts their vertices."""

import math
import random

import bpy
from mathutils import Euler, Vector


def armature(kit, bones, name="rig"):
    """Each bone is its head, its tail and its parent's number."""
    rig = kit.add(name, bpy.data.armatures.new(name))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    made = []
    for number, (head, tail, parent) in enumerate(bones):
        bone = rig.data.edit_bones.new(f"bone{number}")
        bone.head, bone.tail, bone.roll = head, tail, number
        bone.parent = None if parent is None else made[parent]
        made.append(bone)
    bpy.ops.object.mode_set(mode="OBJECT")
    rig.select_set(True)
    return rig


def skin(obj, rig, weights_of):
    groups = [obj.vertex_groups.new(name=f"bone{it}") for it in range(len(rig.data.bones))]
    for vertex in obj.data.vertices:
        for bone, weight in weights_of(vertex).items():
            groups[bone].add([vertex.index], weight, "REPLACE")
    obj.modifiers.new("Armature", "ARMATURE").object = rig
    obj.parent = rig
    return obj


def key(holder, field, values):
    for frame, value in values.items():
        setattr(holder, field, value)
        holder.keyframe_insert(field, frame=frame)


def push_down(owner, name):
    data = owner.animation_data
    data.action.name = name
    track = data.nla_tracks.new()
    track.name = name
    track.strips.new(name, int(data.action.frame_range[0]), data.action)
    data.action = None


def ball(kit, name="body", segments=10, radius=0.5):
    mesh = kit.shape(
        name, "create_uvsphere", u_segments=segments, v_segments=segments // 2 + 1, radius=radius
    )
    mesh.polygons.foreach_set("use_smooth", [True] * len(mesh.polygons))
    return kit.add(name, mesh)


def arm(kit, segments=10):
    """Two bones, the upper of which bends in the action "wave"."""
    rig = armature(kit, [((0, 0, -0.5), (0, 0, 0), None), ((0, 0, 0), (0, 0, 0.5), 0)])
    body = skin(ball(kit, segments=segments), rig, lambda it: {0: 0.5 - it.co.z, 1: 0.5 + it.co.z})
    bone = rig.pose.bones[1]
    bone.rotation_mode = "XYZ"
    key(bone, "rotation_euler", {1: (0, 0, 0), 13: (1, 0, 0)})
    rig.animation_data.action.name = "wave"
    return rig, body


def random_rig(kit, seed):
    chance = random.Random(seed)

    def vector(size):
        return Vector([chance.uniform(-size, size) for _ in range(3)])

    count, bones = chance.randint(4, 9), []
    for number in range(count):
        parent = number - 1 if 0 < number < 3 else chance.choice([None, *range(number)])
        head = vector(0.3) if parent is None else bones[parent][1]
        bones.append((head, head + vector(1).normalized() * 0.3, parent))
    rig = armature(kit, bones)
    rig.data.bones["bone1"].use_deform = seed % 2 == 0
    rig.location, rig.rotation_euler = vector(5), vector(3)
    rig.scale = Vector((chance.choice([-1, 1]), 1, 1)) * chance.uniform(0.5, 1.5)

    def weights(vertex):
        return {
            it: chance.uniform(0.05, 1) for it in chance.sample(range(count), chance.randint(0, 4))
        }

    body, coat = (skin(ball(kit, name), rig, weights) for name in ("body", "coat"))
    coat.location, coat.scale = vector(0.3), (-0.6, 0.9, 1.2)
    kit.material("cloth", coat.data)
    kit.add(
        "sword",
        kit.wedge(),
        vector(0.2),
        scale=(0.1, 0.1, 0.1),
        parent=rig,
        parent_type="BONE",
        parent_bone="bone2",
    )

    body.shape_key_add(name="Basis")
    shapes = [body.shape_key_add(name=it, from_mix=False) for it in ("smile", "bulge", "fat")]
    for shape in shapes:
        for point in chance.sample(list(shape.data), 12):
            point.co += vector(0.1)
    shapes[1].vertex_group, shapes[2].value = "bone0", 0.4
    variable = (driver := shapes[1].driver_add("value").driver).variables.new()
    driver.type, variable.type = "AVERAGE", "TRANSFORMS"
    variable.targets[0].id, variable.targets[0].bone_target = rig, "bone0"
    variable.targets[0].transform_type, variable.targets[0].transform_space = "ROT_X", "LOCAL_SPACE"

    if seed % 3 == 0:
        reach = rig.pose.bones["bone2"].constraints.new("IK")
        reach.target, reach.chain_count = (
            kit.add("target", parent=rig, at=bones[0][1] + Vector((2, 0, 0))),
            2,
        )
        key(reach.target, "location", {1: reach.target.location.copy(), 30: (2, 1, 1)})
    copy = rig.pose.bones[f"bone{count - 1}"].constraints.new("COPY_ROTATION")
    copy.target, copy.subtarget, copy.influence = rig, "bone0", 0.5
    copy.owner_space = copy.target_space = "LOCAL"
    for name in ("run", "die"):
        for bone in rig.pose.bones:
            frames = [1, chance.uniform(4, 9), 13]
            key(
                bone,
                "rotation_quaternion",
                {it: Euler(vector(0.4)).to_quaternion() for it in frames},
            )
            key(bone, "location", {it: vector(0.05) for it in frames})
            key(bone, "scale", {it: [chance.uniform(0.8, 1.2)] * 3 for it in frames})
        key(shapes[0], "value", {it: chance.random() for it in (1, 6, 13)})
        push_down(rig, name)
        push_down(body.data.shape_keys, name)
    return rig


def character(kit, bones=60, segments=100, clips=6, frames=40):
    """A character of a usual size, for timing."""
    chance = random.Random(1)
    limbs = [Euler((it, 2 * it, 0)).to_matrix() @ Vector((0, 0, 0.1)) for it in range(bones // 6)]
    rig = armature(
        kit,
        [
            (limbs[it // 6] * (it % 6), limbs[it // 6] * (it % 6 + 1), it - 1 if it % 6 else None)
            for it in range(bones)
        ],
    )
    body = ball(kit, segments=segments)
    body.data.uv_layers.new()
    skin(
        body,
        rig,
        lambda it: {
            (it.index * bones // len(body.data.vertices) + step) % bones: 1 for step in range(3)
        },
    )
    for clip in range(clips):
        for bone in rig.pose.bones:
            turns = {
                frame: Euler([chance.uniform(-0.2, 0.2) for _ in range(3)]).to_quaternion()
                for frame in range(1, frames + 2, 10)
            }
            key(bone, "rotation_quaternion", turns)
        push_down(rig, f"clip{clip}")
    return rig


def vertices(objects, origin):
    """In the game's axes."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    found = []
    for obj in (it.evaluated_get(depsgraph) for it in objects):
        points = (obj.matrix_world @ it.co - origin for it in obj.data.vertices)
        found += [(it.x, it.z, -it.y) for it in points]
    return found


def playing(name):
    """Has everything play its track of this name alone."""
    for owner in (*bpy.data.objects, *bpy.data.shape_keys):
        for track in owner.animation_data.nla_tracks if owner.animation_data else ():
            track.mute = track.name != name


def samples(moments, origin=None):
    """For each animation and time, all the vertices. Every animation starts at frame 1."""
    scene, found = bpy.context.scene, []
    meshes = [it for it in scene.objects if it.type == "MESH"]
    origin = scene.objects["rig"].location.copy() if origin is None else Vector(origin)
    for name, seconds in moments:
        playing(name)
        part, whole = math.modf(1 + seconds * scene.render.fps / scene.render.fps_base)
        scene.frame_set(int(whole), subframe=part)
        found.append(vertices(meshes, origin))
    return found
