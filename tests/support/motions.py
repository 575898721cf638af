"""Runs inside Blender: models that move in every way, and where Blender puts their vertices.

Each builder selects its model, and returns the names of its animations and its origin.
"""

import math

import bpy
from mathutils import Vector

ZERO = (0, 0, 0)
# Each keyed property with its value at rest, and what plays in each animation.
_rest, _players = [], {}


def _assign(owner, action, slot=None):
    data = owner.animation_data or owner.animation_data_create()
    data.action = action
    if slot:
        data.action_slot = slot


def _put(holder, field, value):
    if field.startswith("["):
        holder[field[2:-2]] = value
    else:
        setattr(holder, field, value)
    holder.id_data.update_tag()


def _animate(name, holder, field, end, store="track", start=None):
    """From rest to `end` in half a second. It is left at its end, unless it has no default."""
    owner, value = holder.id_data, holder.path_resolve(field)
    value = tuple(value) if hasattr(value, "__len__") else value
    rest = next((it[2] for it in _rest if it[:2] == (holder, field)), value)
    _rest.append((holder, field, rest))
    for frame, value in ((1, rest if start is None else start), (13, end)):
        _put(holder, field, value)
        holder.keyframe_insert(field, frame=frame)
    data = owner.animation_data
    action, slot = data.action, getattr(data, "action_slot", None)
    _players.setdefault(name, []).append((owner, action, slot))
    action.name, action.use_fake_user = name if store != "track" else f"{name} {owner.name}", True
    if store == "track":
        track = data.nla_tracks.new()
        track.name, track.mute = name, True
        track.strips.new(name, 1, action)
    if store != "active":
        data.action = None
    has_default = field in ("value", '["bend"]') or isinstance(holder, bpy.types.PoseBone)
    if not has_default:
        _put(holder, field, rest)


def samples(rigs, moments, origin):
    """All the vertices, for each animation and time."""
    scene, found = bpy.context.scene, []
    for name, seconds in moments:
        for owner, *_ in (it for own in _players.values() for it in own):
            _assign(owner, None)
        for it in _rest:
            _put(*it)
        for it in _players.get(name, ()):
            _assign(*it)
        part, whole = math.modf(1 + seconds * 24)
        scene.frame_set(int(whole), subframe=part)
        points = [
            it.matrix_world @ vertex.co - Vector(origin)
            for it in bpy.context.evaluated_depsgraph_get().object_instances
            if it.object.type == "MESH" and it.object.name != "bystander"
            for vertex in it.object.data.vertices
        ]
        found.append([(it.x, it.z, -it.y) for it in points])
    return found


def state():
    """What an export must leave as it was."""
    bpy.context.view_layer.update()
    data = bpy.data
    players = [it.animation_data for it in (*data.objects, *data.shape_keys) if it.animation_data]
    kinds = (
        data.scenes,
        data.collections,
        data.objects,
        data.meshes,
        data.shape_keys,
        data.actions,
    )
    return (
        [repr(holder.path_resolve(field)) for holder, field, _ in _rest],
        [
            (it.action, it.use_nla, [(track.mute, track.is_solo) for track in it.nla_tracks])
            for it in players
        ],
        [(it.name, it.users) for kind in kinds for it in kind],
        [it.matrix_world.copy() for it in data.objects],
        [bone.matrix.copy() for it in data.objects if it.pose for bone in it.pose.bones],
    )


def _arm(kit, rigs, name="rig"):
    rig = rigs.armature(kit, [((0, 0, -0.5), ZERO, None), (ZERO, (0, 0, 0.5), 0)], name)
    body = rigs.skin(rigs.ball(kit), rig, lambda it: {0: 0.5 - it.co.z, 1: 0.5 + it.co.z})
    for bone in rig.pose.bones:
        bone.rotation_mode = "XYZ"
    return rig, body


def _waving_arm(kit, rigs):
    rig, body = _arm(kit, rigs)
    _animate("wave", rig.pose.bones[1], "rotation_euler", (1, 0, 0))
    return rig, body


def _part(kit, name, at, bone_of=None, **settings):
    on_bone = {"parent": bone_of, "parent_type": "BONE", "parent_bone": "bone1"} if bone_of else {}
    return kit.add(name, kit.wedge(name), at, scale=(0.2, 0.1, 0.15), **on_bone, **settings)


def _choose(obj):
    bpy.context.view_layer.objects.active = obj
    obj.select_set(True)
    return obj


def _shapes(body, *names):
    body.shape_key_add(name="Basis")
    for number, name in enumerate(names):
        shape = body.shape_key_add(name=name, from_mix=False)
        shape.value = 0
        for point in list(shape.data)[number :: len(names)]:
            point.co *= 1.3 + 0.1 * number
    return body.data.shape_keys


def _drive(holder, field, index, owner, path, expression="var"):
    driver = holder.driver_add(field, index).driver
    driver.expression, target = expression, driver.variables.new().targets[0]
    target.id_type = owner.bl_rna.identifier.upper()
    target.id, target.data_path = owner, path


def six_actions(kit, rigs):
    names = ["attack", "damaged", "die", "idle", "run", "win"]
    bones = [((0, 0, it / 5), (0, 0, it / 5 + 0.2), it - 1 if it else None) for it in range(6)]
    rig = rigs.armature(kit, bones)
    rigs.skin(rigs.ball(kit), rig, lambda it: {it.index % 6: 1})
    for name, bone, store in zip(
        names, rig.pose.bones, [*["track", "spare"] * 2, "spare", "active"], strict=True
    ):
        field, end = ("location", (0.3, 0, 0)) if name < "e" else ("scale", (1.5, 1.5, 1.5))
        _animate(name, bone, field, end, store)
    kit.scene.frame_set(9)
    return names, ZERO


def keyed_shapes(kit, rigs):
    keys = _shapes(_waving_arm(kit, rigs)[1], "smile", "frown")
    _animate("attack", keys.key_blocks[1], "value", 1)
    _animate("run", keys.key_blocks[2], "value", 1, "spare")
    return ["attack", "run", "wave"], ZERO


def keyed_properties(kit, rigs):
    rig = _waving_arm(kit, rigs)[0]
    rig["bend"], bone = 0.0, rig.pose.bones[0]
    _drive(bone, "rotation_euler", 1, rig, '["bend"]')
    _animate("attack", rig, '["bend"]', 1.0)
    pull = bone.constraints.new("COPY_LOCATION")
    pull.target, pull.influence = kit.add("target", at=(1, 0, 0)), 0.25
    _animate("die", pull, "influence", 1)
    return ["attack", "die", "wave"], ZERO


def keyed_target(kit, rigs):
    rig = _waving_arm(kit, rigs)[0]
    aim = rig.pose.bones[0].constraints.new("DAMPED_TRACK")
    aim.target = kit.add("target", at=(0, 1, 2))
    _animate("attack", aim.target, "location", (2, 0, 1))
    return ["attack", "wave"], ZERO


def properties_of_others(kit, rigs):
    """Those of the mesh, of the armature's data and of a control."""
    rig, body = _waving_arm(kit, rigs)
    holders = {"puff": body, "lean": rig.data, "turn": kit.add("control")}
    for axis, (name, holder) in enumerate(holders.items()):
        holder["bend"] = 0.0
        _drive(rig.pose.bones[0], "rotation_euler", axis, holder, '["bend"]')
        _animate(name, holder, '["bend"]', 1.0, "active")
    kit.scene.frame_set(13)
    return [*holders, "wave"], ZERO


def spare_properties(kit, rigs):
    rig = _waving_arm(kit, rigs)[0]
    rig["bend"], rig["shift"] = 0.0, [0.0] * 3
    _drive(rig.pose.bones[0], "rotation_euler", 1, rig, '["bend"]')
    _drive(rig.pose.bones[0], "location", 1, rig, '["shift"][1]')
    _animate("attack", rig, '["bend"]', 1.0, "spare")
    _animate("run", rig, '["shift"]', (0.0, 1.0, 0.0), "spare")
    rig.name = "renamed"
    return ["attack", "run", "wave"], ZERO


def properties_of_the_scene(kit, rigs):
    rig, body = _waving_arm(kit, rigs)
    scene, smile = kit.scene, _shapes(body, "smile").key_blocks[1]
    scene["bend"], scene["grin"], scene["lean"] = 0.0, 0.0, 0.0
    _drive(rig.pose.bones[0], "rotation_euler", 1, scene, '["bend"]')
    _drive(rig.pose.bones[0], "rotation_euler", 0, scene, '["lean"]')
    _drive(smile, "value", -1, scene, '["grin"]')
    if bpy.app.version >= (3, 6):
        variable = body.data.shape_keys.animation_data.drivers[0].driver.variables[0]
        variable.type = "CONTEXT_PROP"
        variable.targets[0].data_path = '["grin"]'
    _animate("grin", scene, '["grin"]', 1.0)
    _animate("lean", scene, '["lean"]', 1.0, "spare")
    _animate("attack", scene, '["bend"]', 1.0, "active")
    scene.frame_set(7)
    return ["attack", "grin", "lean", "wave"], ZERO


def spare_motion(kit, rigs):
    """Blender's own name for an action says whose it is."""
    lid = _choose(_part(kit, "lid", ZERO))
    _animate("lidAction", lid, "location", (0, 1, 2), "spare")
    return ["lidAction"], ZERO


def long_limb(kit, rigs, turn, frames, interpolation):
    """Of 60 m."""
    rig = rigs.armature(kit, [(ZERO, (0, 0, 30), None), ((0, 0, 30), (0, 0, 60), 0)])
    body = rigs.ball(kit)
    for vertex in body.data.vertices:
        vertex.co.z = 30 + 60 * vertex.co.z
    rigs.skin(body, rig, lambda it: {int(it.co.z > 30): 1})
    for bone in rig.pose.bones:
        bone.rotation_mode = "XYZ"
    _animate("swing", rig.pose.bones[0], "rotation_euler", turn)
    _animate("fold", rig.pose.bones[1], "rotation_euler", turn)
    for _, action, slot in (*_players["swing"], *_players["fold"]):
        for curve in kit.addon.host.compat.curves_of(action, slot):
            curve.keyframe_points[0].interpolation = interpolation
            curve.keyframe_points[1].co.x = 1 + frames
            curve.update()
    return ["fold", "swing"], ZERO


def influence_left_on(kit, rigs):
    pull = _waving_arm(kit, rigs)[0].pose.bones[0].constraints.new("COPY_LOCATION")
    pull.target, pull.influence = kit.add("target", at=(1, 0, 0)), 0
    _animate("die", pull, "influence", 1)
    pull.influence = 1
    return ["die", "wave"], ZERO


def stashed_target(kit, rigs):
    keyed_target(kit, rigs)
    track = kit.objects["target"].animation_data.nla_tracks[0]
    track.name, track.strips[0].action.name = "[Action Stash]", "attack"
    return ["attack", "wave"], ZERO


def still_prop(kit, rigs):
    _animate("idle", _choose(_part(kit, "chest", ZERO)), "location", ZERO, "active")
    return ["idle"], ZERO


def still_part(kit, rigs):
    names, origin = unrigged_machine(kit, rigs)
    _animate("idle", kit.objects["latch"], "location", (1, 1, 1), "active")
    return [*names, "idle"], origin


def still_rig(kit, rigs):
    _animate("idle", _arm(kit, rigs)[0].pose.bones[0], "location", ZERO, "active")
    return ["idle"], ZERO


def still_shape(kit, rigs):
    _animate("idle", _shapes(_choose(rigs.ball(kit)), "smile").key_blocks[1], "value", 0, "active")
    return ["idle"], ZERO


def muted_strip(kit, rigs):
    _waving_arm(kit, rigs)[0].animation_data.nla_tracks[0].strips[0].mute = True
    return ["wave"], ZERO


def action_constraint(kit, rigs):
    """The constraint's action is no animation."""
    bone = _arm(kit, rigs)[0].pose.bones[1]
    _animate("fist", bone, "rotation_euler", (1, 0, 0), "spare")
    ((_, action, slot),) = _players.pop("fist")
    bone.rotation_euler = ZERO
    grip = bone.constraints.new("ACTION")
    grip.action, grip.use_eval_time, grip.frame_start, grip.frame_end = action, True, 1, 13
    if slot:
        grip.action_slot = slot
    _animate("grab", grip, "eval_time", 1)
    return ["grab"], ZERO


def unmuted_shape(kit, rigs):
    shape = _shapes(_waving_arm(kit, rigs)[1], "smile").key_blocks[1]
    shape.value, shape.mute = 1, True
    _animate("grin", shape, "mute", False)
    return ["grin", "wave"], ZERO


def driver_that_reads_the_scene(kit, rigs):
    rotor = _part(kit, "rotor", (0, 0, 1), parent=_waving_arm(kit, rigs)[0])
    _drive(rotor, "location", 0, kit.scene, "frame_current", "floor(var / 5)")
    return ["wave"], ZERO


def from_fbx(kit, rigs):
    rig, body = _waving_arm(kit, rigs)
    rig.location, rig.rotation_euler, rig.scale = (5, 1, 0), (math.pi / 2, 0, 0), (0.01,) * 3
    body.scale = (100,) * 3
    _animate("idle", rig, "location", (5, 1, 0))
    _animate("run", rig, "location", (6, 3, 0), "active")
    kit.scene.frame_set(7)
    return ["idle", "run", "wave"], (5, 1, 0)


def fbx_takes(kit, rigs):
    """An action for each owner and take, of which only the first take's are assigned."""
    rig, body = _arm(kit, rigs)
    gun, teeth = _part(kit, "gun", (0.1, 0.2, 0), rig), _part(kit, "teeth", (1, 0, 0), parent=rig)
    jaws = [_shapes(it, "open").key_blocks[1] for it in (body, teeth)]
    _animate("orc|idle", rig.pose.bones[0], "rotation_euler", (0, 1, 0), "spare")
    for name, amount, store in (("rig|shoot", 1, "spare"), ("rig|idle", 0.4, "active")):
        _animate(name, rig.pose.bones[1], "rotation_euler", (amount, 0, 0), store)
        _animate(name, gun, "location", (0.1, amount, 0), store)
        _animate(name, jaws[0], "value", amount, store)
        _animate(name, jaws[1], "value", amount / 2, store)
        for owner, action, _ in reversed(_players[name]):
            action.name = name.replace("rig", owner.name)
    return ["orc|idle", "rig|idle", "rig|shoot"], ZERO


def rotor_on_a_bone(kit, rigs):
    rotor = _part(kit, "rotor", (0.1, 0.2, 0), _waving_arm(kit, rigs)[0])
    _part(kit, "tip", (1, 0, 0), parent=rotor)
    _animate("wave", rotor, "rotation_euler", (0, 3, 0))
    _animate("spin", rotor, "rotation_euler", (0, 0, 7), "active")
    return ["spin", "wave"], ZERO


def rotor_under_an_empty(kit, rigs):
    hub = kit.add("hub", at=(0, 0, 1), parent=_waving_arm(kit, rigs)[0])
    _part(kit, "rotor", (0.3, 0, 0), parent=hub)
    _animate("spin", hub, "rotation_euler", (0, 0, 7))
    return ["spin", "wave"], ZERO


def part_with_a_constraint(kit, rigs):
    rig = _waving_arm(kit, rigs)[0]
    aim = _part(kit, "eye", (1, 0, 0), parent=rig).constraints.new("DAMPED_TRACK")
    aim.target, aim.subtarget, aim.head_tail = rig, "bone1", 1
    return ["wave"], ZERO


def part_with_a_driver(kit, rigs):
    base = _choose(kit.add("base", at=(1, 2, 3)))
    _part(kit, "post", ZERO, parent=base)
    rotor = _part(kit, "rotor", (0, 0, 1), parent=base)
    rotor.driver_add("rotation_euler", 2).driver.expression = "frame / 5"
    kit.scene.frame_end = 13
    return ["Scene"], (1, 2, 3)


def unrigged_machine(kit, rigs):
    chest = _choose(_part(kit, "chest", (4, 0, 0)))
    lid = _part(kit, "lid", (4, 0, 1))
    _part(kit, "latch", (1, 1, 1), parent=lid).select_set(True)
    lid.select_set(True)
    _animate("open", lid, "location", (4, 1, 2))
    _animate("shake", chest, "rotation_euler", (0.2, 0, 0.4))
    return ["open", "shake"], (4, 0, 0)


def part_that_pops_up(kit, rigs):
    flash = _part(kit, "flash", (1, 0, 0), _waving_arm(kit, rigs)[0])
    flash.scale = ZERO
    _animate("fire", flash, "scale", (0.3, 0.3, 0.3))
    return ["fire", "wave"], ZERO


def instanced_rig(kit, rigs):
    rig, body = _waving_arm(kit, rigs)
    blade = _part(kit, "blade", (0, 0, 1))
    _animate("wave", blade, "rotation_euler", (0, 0, 2))
    members = bpy.data.collections.new("members")
    for obj in (rig, body, blade):
        members.objects.link(obj)
        kit.scene.collection.objects.unlink(obj)
    holder = _choose(kit.add("holder", at=(1, 0, 0)))
    for x in (0, 3):
        instance = kit.add("pair", at=(x, 0, 0), rotation_euler=(x, 0, 1), parent=holder)
        instance.instance_type, instance.instance_collection = "COLLECTION", members
    return ["wave"], (1, 0, 0)


def loose_mesh(kit, rigs):
    """The armature moves as an object, and its mesh does not hang from it."""
    rig, body = _waving_arm(kit, rigs)
    body.parent = None
    rig.pose.bones[0].rotation_euler.x = 0.5
    _animate("slide", rig, "location", (0, 1, 0.5))
    return ["slide", "wave"], ZERO


def absolute_shapes(kit, rigs):
    keys = _shapes(_waving_arm(kit, rigs)[1], "a", "b", "c")
    keys.use_relative, keys.eval_time = False, 4
    keys.key_blocks[2].interpolation = "KEY_BSPLINE"
    _animate("morph", keys, "eval_time", 30)
    return ["morph", "wave"], ZERO


def hair(kit, rigs):
    rig = _arm(kit, rigs)[0]
    own, strands = _arm(kit, rigs, "hair rig")
    own.parent, own.parent_type, own.parent_bone, own.scale = rig, "BONE", "bone1", (0.5,) * 3
    strands.vertex_groups[0].remove([0, 1, 2])
    _animate("nod", rig.pose.bones[0], "rotation_euler", (0.5, 0, 0), "spare")
    _animate("wave", rig.pose.bones[1], "rotation_euler", (1, 0, 0))
    _animate("wave", own.pose.bones[1], "rotation_euler", (0, 0, 1))
    own.select_set(False)
    _choose(rig)
    return ["nod", "wave"], ZERO


def mirror_seam(kit, rigs):
    points = [(x, y, x * y) for x in (0, 0.3, 0.6) for y in (0, 0.3, 0.6)]
    faces = [(it, it + 3, it + 4, it + 1) for it in (0, 1, 3, 4)]
    body = _choose(kit.add("body", kit.mesh("body", points, faces)))
    body.modifiers.new("Mirror", "MIRROR")
    body.shape_key_add(name="Basis")
    shape = body.shape_key_add(name="open")
    shape.value, shape.data[1].co.x = 0, 0.1
    _animate("talk", shape, "value", 1, start=0.02)
    return ["talk"], ZERO


def uneven_armature(kit, rigs):
    rig = _waving_arm(kit, rigs)[0]
    rig.scale, rig.rotation_euler = (1, 2, 0.5), (0.3, 0, 1)
    _animate("twist", rig.pose.bones[0], "rotation_euler", (0.5, 1.5, 0))
    return ["twist", "wave"], ZERO


def stretched_bone(kit, rigs):
    """It lies along no axis, and a shape key plays meanwhile."""
    rig, body = _waving_arm(kit, rigs)
    rig.rotation_euler = (0.7, 0.5, 0)
    _animate("squash", rig.pose.bones[0], "scale", (1.4, 0.5, 1.4))
    _animate("squash", _shapes(body, "smile").key_blocks[1], "value", 1)
    return ["squash", "wave"], ZERO


def bendy_bone(kit, rigs):
    rig = _waving_arm(kit, rigs)[0]
    for bone in rig.data.bones:
        bone.bbone_segments = 5
    rig.data.bones[0].bbone_curveoutx = 0.1
    _animate("curl", rig.pose.bones[1], "bbone_curveinx", 0.4)
    return ["curl", "wave"], ZERO


def many_weights(kit, rigs):
    rig = rigs.armature(kit, [((0, 0, 0), (1, it, 1), None) for it in range(6)])
    rigs.skin(rigs.ball(kit), rig, lambda it: {n: 1 + (it.index * n) % 3 for n in range(6)})
    for number, bone in enumerate(rig.pose.bones):
        _animate(f"clip{number}", bone, "rotation_quaternion", (1, 0.3, 0.1 * number, 0))
    return [f"clip{it}" for it in range(6)], ZERO


def fast_turn(kit, rigs):
    """A long limb turns 60 degrees between the linear keys of two frames, as glTF files have it."""
    rig, body = _arm(kit, rigs)
    body.scale, bone, compat = (10, 10, 10), rig.pose.bones[0], kit.addon.host.compat
    bone.rotation_mode = "QUATERNION"
    _animate("spin", bone, "rotation_quaternion", (1, 0, 0, 0), "active")
    turns = {it: (math.cos(it / 2), math.sin(it / 2), 0, 0) for it in range(1, 14)}
    rigs.key(bone, "rotation_quaternion", turns)
    for curve in compat.curves_of(rig.animation_data.action, compat.slot_of(rig.animation_data)):
        for key in curve.keyframe_points:
            key.interpolation = "LINEAR"
    return ["spin"], ZERO


def shared_action(kit, rigs):
    """One action has a slot for each of two rigs, and only the other rig plays it."""
    other, body = _arm(kit, rigs, "other")
    body.name = "bystander"
    _animate("duel", other.pose.bones[0], "rotation_euler", (0, 0, 1), "active")
    other.select_set(False)
    rig, action = _arm(kit, rigs)[0], other.animation_data.action
    _assign(rig, action, action.slots.new("OBJECT", "left"))
    _animate("duel", rig.pose.bones[1], "rotation_euler", (1, 0, 0), "spare")
    return ["duel"], ZERO
