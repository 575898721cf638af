"""Runs inside Blender: builds a small scene that mixes many features, from a seed.

A seed gives the same scene in every Blender, except that one action animates several things only
where actions have slots. Custom properties note the facts that a warning may be about.
"""

import random
from typing import NamedTuple

import bpy
from mathutils import Euler, Matrix, Vector

TRACKS = ("attack", "die", "run")
LAST_FRAME = 9
HAS_SLOTS = bpy.app.version >= (4, 4)
# The corners and faces of a tetrahedron and of a prism. The prism has an edge on the plane x = 0.
SOLIDS = (
    ([(0.3, 0, 0), (1, 0, 0), (0.4, 1, 0), (0.5, 0.3, 1)], [(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)]),
    (
        [(0, 0, 0), (1, 0, 0), (0.6, 1, 0), (0, 0, 1), (1, 0, 1), (0.6, 1, 1)],
        [(0, 2, 1), (3, 4, 5), (0, 1, 4, 3), (1, 2, 5, 4), (2, 0, 3, 5)],
    ),
)  # fmt: skip


class Source(NamedTuple):
    """What one object or set of shape keys plays in a clip."""

    owner: bpy.types.ID
    kind: str  # "track", "stashed", "active" or "spare"
    action: bpy.types.Action
    slot: object
    track: str | None
    span: tuple[float, float]


class Builder:
    """Lengths are in metres, whatever the scene's unit."""

    def __init__(self, kit, seed, folder):
        self.kit, self.chance, self.folder = kit, random.Random(seed), folder
        self.metre = 1 / self.pick(1, 1, 1, 0.5, 0.01, 2)
        self.starts = {it: self.pick(1, 1, 0, 4) for it in TRACKS}
        self.mutes_tracks = self.maybe(0.7)
        self.bakes_left = int(self.maybe(0.08))
        self.clips: dict[str, list[Source]] = {}
        self.materials, self.meshes, self.shared_actions = [], [], {}
        self.collection, self.count, self.is_library = kit.scene.collection, 0, False

    def maybe(self, share):
        return self.chance.random() < share

    def pick(self, *choices):
        return self.chance.choice(choices)

    def some(self, choices, most):
        return self.chance.sample(list(choices), self.chance.randint(1, min(most, len(choices))))

    def numbers(self, low, high, count=3):
        return [self.chance.uniform(low, high) for _ in range(count)]

    def vector(self, size):
        return Vector(self.numbers(-size, size))

    def colour(self):
        return [*self.numbers(0.2, 1), 1]

    def name(self, kind):
        self.count += 1
        return f"{kind}{self.count}"

    # Materials

    def image(self):
        # A library's picture has the file name of a local one.
        number = len(bpy.data.images) - sum(bool(it.library) for it in bpy.data.images)
        path = self.folder / ("library" if self.is_library else "") / f"picture{number}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        image = bpy.data.images.new(path.name, 4, 4)
        image.pixels = [it for _ in range(16) for it in (*self.numbers(0.5, 1), 1)]
        image.filepath_raw, image.file_format = str(path), "PNG"
        image.save()
        if self.maybe(0.2):
            image.pack()
        return image

    def coordinates(self, tree):
        kind = self.pick("TexCoord", "UVMap", "Attribute")
        node, layer = tree.nodes.new(f"ShaderNode{kind}"), self.pick("UVMap", "Detail")
        if kind != "TexCoord":
            setattr(node, "uv_map" if kind == "UVMap" else "attribute_name", layer)
        found = node.outputs["Vector" if kind == "Attribute" else "UV"]
        for _ in range(self.pick(0, 1, 1, 2)):
            mapping = tree.nodes.new("ShaderNodeMapping")
            mapping.vector_type = self.pick("POINT", "POINT", "TEXTURE")
            mapping.inputs["Location"].default_value = (*self.numbers(-1, 1, 2), 0)
            mapping.inputs["Scale"].default_value = (*self.numbers(0.5, 2, 2), 1)
            mapping.inputs["Rotation"].default_value[2] = self.pick(0, self.chance.uniform(-3, 3))
            tree.links.new(found, mapping.inputs["Vector"])
            found = mapping.outputs[0]
        return found

    def texture(self, tree):
        node = tree.nodes.new("ShaderNodeTexImage")
        node.image, node.extension = self.image(), self.pick("REPEAT", "REPEAT", "EXTEND")
        if self.maybe(0.7):
            tree.links.new(self.coordinates(tree), node.inputs["Vector"])
        return node.outputs["Color"]

    def mix(self, tree, blend, factor, first, second):
        node = tree.nodes.new("ShaderNodeMixRGB")
        node.blend_type = blend
        for socket, value in zip(node.inputs, (factor, first, second), strict=True):
            if isinstance(value, bpy.types.NodeSocket):
                tree.links.new(value, socket)
            else:
                socket.default_value = value
        return node.outputs[0]

    def gradient(self, tree, is_deformed):
        """Smooth, so that it does not matter which texel of the bake a point falls in."""
        gradient, space = tree.nodes.new("ShaderNodeTexGradient"), "UV" if is_deformed else "Object"
        mapping = tree.nodes.new("ShaderNodeMapping")
        mapping.inputs["Scale"].default_value[0] = 1 if is_deformed else 1 / self.metre
        tree.links.new(tree.nodes.new("ShaderNodeTexCoord").outputs[space], mapping.inputs[0])
        tree.links.new(mapping.outputs[0], gradient.inputs[0])
        return self.mix(tree, "MIX", gradient.outputs[1], self.colour(), self.colour())

    def material(self, is_deformed):
        is_baked = self.bakes_left and self.maybe(0.5)
        if not is_baked and self.materials and self.maybe(0.4):
            return self.pick(*self.materials, None)
        material, shader, _ = self.kit.material(self.name("paint"))
        tree, base = material.node_tree, shader.inputs["Base Color"]
        base.default_value, factors = self.colour(), []
        if is_baked:
            self.bakes_left -= 1
            tree.links.new(self.gradient(tree, is_deformed), base)
            return material
        if self.maybe(0.6):
            factors.append(self.texture(tree))
        if self.maybe(0.3):
            node = tree.nodes.new("ShaderNodeVertexColor")
            node.layer_name = self.pick("Paint", "Dirt")
            factors.append(node.outputs["Color"])
        if factors:
            product = factors[0]
            for factor in factors[1:] + [self.colour()] * self.maybe(0.5):
                product = self.mix(tree, "MULTIPLY", 1, product, factor)
            tree.links.new(product, base)
        self.materials.append(material)
        return material

    # Meshes

    def mesh(self, is_deformed):
        corners, faces = self.pick(*SOLIDS)
        moved = [Vector(it) + self.vector(0.08) for it in corners]
        points = [(it.x * bool(was[0]), it.y, it.z) for it, was in zip(moved, corners, strict=True)]
        mesh = self.kit.mesh(
            self.name("shape"), [Vector(it) * 0.6 * self.metre for it in points], faces
        )
        for name in ("UVMap", "Detail"):
            uvs = self.numbers(-0.2, 1.2, 2 * len(mesh.loops))
            mesh.uv_layers.new(name=name).data.foreach_set("uv", uvs)
        mesh.uv_layers[self.pick(0, 0, 1)].active_render = True
        mesh.uv_layers.active_index = self.pick(0, 1)
        for name in ("Paint", "Dirt"):
            kind, domain = self.pick("BYTE_COLOR", "FLOAT_COLOR"), self.pick("POINT", "CORNER")
            for it in mesh.color_attributes.new(name, kind, domain).data:
                it.color = (*self.numbers(0.45, 1), 1)
        for _ in range(self.pick(0, 1, 1, 1, 2, 3)):
            mesh.materials.append(self.material(is_deformed))
        smooth = self.pick(0, 0, 1, 0.5)
        for face in mesh.polygons:
            face.use_smooth = self.maybe(smooth)
            face.material_index = self.chance.randrange(len(mesh.materials) or 1)
        return mesh

    def add_modifier(self, obj):
        settings = {
            "MIRROR": {"merge_threshold": 0.001 * self.metre},
            "ARRAY": {
                "use_relative_offset": False,
                "use_constant_offset": True,
                "constant_offset_displace": self.vector(1) * self.metre,
            },
            "SUBSURF": {"levels": 1, "render_levels": 1},
            "SOLIDIFY": {"thickness": 0.03 * self.metre},
            "TRIANGULATE": {"quad_method": "FIXED_ALTERNATE"},
            "DISPLACE": {"direction": "Z", "strength": 0.3 * self.metre},
        }
        kind = self.pick("MIRROR", *settings)
        modifier = obj.modifiers.new(kind.title(), kind)
        for field, value in settings[kind].items():
            setattr(modifier, field, value)

    def add_shapes(self, obj, rig):
        """The key "fixed" has a value that nothing animates."""
        obj.shape_key_add(name="Basis")
        keys, is_absolute = obj.data.shape_keys, self.maybe(0.2)
        names = ["smile", "blink", *["fixed"] * (not is_absolute and self.maybe(0.3))]
        for name in names:
            block = obj.shape_key_add(name=name, from_mix=False)
            block.value = 0.6 if name == "fixed" else 0
            block.interpolation = self.pick("KEY_LINEAR", "KEY_LINEAR", "KEY_CARDINAL")
            for point in self.some(block.data, 3):
                point.co += self.vector(0.1) * self.metre
        smile, blink = keys.key_blocks[1:3]
        if is_absolute:
            keys.use_relative = False
            self.animate(keys, [(keys, "eval_time", lambda: self.chance.uniform(0, 20))])
            keys.eval_time = 3  # left at a last key, it would have two values to rest at
            return
        if self.maybe(0.15):
            blink.relative_key = smile
        if rig and self.maybe(0.2):
            smile.vertex_group = obj.vertex_groups[0].name
        is_driven = rig and self.maybe(0.4)
        if is_driven:
            self.drive(blink.driver_add("value"), rig, self.pick(*rig.pose.bones), "location[0]")
        keyed = [smile] if is_driven else [smile, blink]
        self.animate(keys, [(it, "value", self.chance.random) for it in keyed])

    def prop(self, parent, rig=None):
        has_shapes = self.maybe(0.25)
        if self.meshes and not rig and not has_shapes and self.maybe(0.25):
            mesh = self.pick(*self.meshes)
        else:
            mesh = self.mesh(bool(rig or has_shapes))
            self.meshes += [mesh] * (not rig and not has_shapes)
        obj = self.place("skin" if rig else "prop", mesh, parent, is_fixed=bool(rig))
        if obj.material_slots and self.maybe(0.2):
            slot = self.pick(*obj.material_slots)
            slot.link = "OBJECT"
            slot.material = self.material(bool(rig or has_shapes))
        if self.maybe(0.4):
            self.add_modifier(obj)
        if rig:
            self.bind(obj, rig)
        if has_shapes:
            self.add_shapes(obj, rig)
        return obj

    # Rigs

    def bind(self, obj, rig):
        groups = [obj.vertex_groups.new(name=it.name) for it in rig.data.bones]
        for vertex in obj.data.vertices:
            for group in self.some(groups, 3) if self.maybe(0.9) else ():
                group.add([vertex.index], self.chance.uniform(0.1, 1), "REPLACE")
        modifier = obj.modifiers.new("Armature", "ARMATURE")
        modifier.object, modifier.use_deform_preserve_volume = rig, self.maybe(0.03)
        if self.maybe(0.04):
            self.add_modifier(obj)

    def drive(self, curve, rig, bone, field):
        """It is 0 at rest. Blender works such an expression out without Python."""
        variable = curve.driver.variables.new()
        variable.targets[0].id = rig
        variable.targets[0].data_path = bone.path_from_id() + "." * (field[0] != "[") + field
        size = 5 / self.metre if field.startswith("location") else 1
        curve.driver.expression = f"{variable.name} * {size}"

    def add_bones(self, rig, prefix):
        """Only edit mode makes bones, and only in a scene."""
        is_outside = not rig.users_scene
        if is_outside:
            self.kit.scene.collection.objects.link(rig)
        bpy.context.view_layer.objects.active = rig
        bpy.ops.object.mode_set(mode="EDIT")
        made = []
        for number in range(self.chance.randint(2, 4)):
            bone = rig.data.edit_bones.new(f"{prefix}bone{number}")
            bone.parent = self.pick(None, *made, *made[-1:])
            bone.head = bone.parent.tail if bone.parent else self.vector(0.3) * self.metre
            bone.tail = bone.head + self.vector(1).normalized() * 0.3 * self.metre
            bone.roll, bone.use_deform = self.chance.uniform(-3, 3), not made or self.maybe(0.85)
            bone.use_inherit_rotation = self.maybe(0.9)
            made.append(bone)
        bpy.ops.object.mode_set(mode="OBJECT")
        if is_outside:
            self.kit.scene.collection.objects.unlink(rig)

    def rig(self, parent):
        rig = self.place("rig", bpy.data.armatures.new(self.name("bones")), parent, is_fixed=True)
        has_own_names = self.maybe(0.5)
        self.add_bones(rig, f"{rig.name} " * has_own_names)
        first, *_, last = bones = list(rig.pose.bones)
        channels = []
        for bone in bones:
            bone.rotation_mode = self.pick("QUATERNION", "XYZ")
            channels += self.transform_channels(bone, 0.1)
        if self.maybe(0.25):
            first["bend"] = 0.0
            last.rotation_mode = "XYZ"
            self.drive(last.driver_add("rotation_euler", 1), rig, first, '["bend"]')
            channels = [it for it in channels if it[0] != last or "rotation" not in it[1]]
            channels += [(first, '["bend"]', self.chance.random)] * 3
        elif self.maybe(0.25):
            copy = last.constraints.new("COPY_ROTATION")
            copy.target, copy.subtarget, copy.influence = rig, first.name, 0.5
            copy.owner_space = copy.target_space = "LOCAL"
        if self.maybe(0.3):
            channels += self.transform_channels(rig, 0.5) * 2
        self.animate(rig, channels, may_be_spare=has_own_names)
        for _ in range(self.pick(0, 1, 1, 1, 1, 2)):
            self.prop(rig, rig)
        return rig

    # Animation

    def transform_channels(self, holder, metres):
        """Each is what holds a property, its name, and a function that gives a random value."""
        place, size = holder.location.copy(), holder.scale.copy()
        is_quaternion = holder.rotation_mode == "QUATERNION"
        turn = holder.matrix_basis.to_euler() if is_quaternion else holder.rotation_euler.copy()
        is_even = self.maybe(0.85)

        def turned():
            found = Euler(Vector(turn) + self.vector(0.7))
            return found.to_quaternion() if is_quaternion else found

        def scaled():
            factors = self.numbers(0.7, 1.3)
            if not is_even:
                holder.id_data["scaled unevenly"] = 1
            return size * (factors[0] if is_even else Vector(factors))

        rotation = (holder, "rotation_quaternion" if is_quaternion else "rotation_euler", turned)
        location = (holder, "location", lambda: place + self.vector(metres) * self.metre)
        return [rotation, rotation, location, *[(holder, "scale", scaled)] * self.maybe(0.4)]

    def key(self, channels, start):
        """Each property keeps its last key's value, as after a designer's work."""
        end = start + self.chance.randint(3, LAST_FRAME - 2)
        for holder, field, value in self.some(channels, 3):
            for frame in [start, *[start + 1.5] * self.maybe(0.3), end]:
                if field.startswith("["):
                    holder[field[2:-2]] = value() * (frame > start)  # it has no other rest
                else:
                    setattr(holder, field, value())
                holder.keyframe_insert(field, frame=frame)

    def add_action(self, owner, channels, kind, name):
        data, shares = owner.animation_data_create(), self.maybe(0.3) and HAS_SLOTS
        group, own_name = name if kind == "track" else kind, self.name(name)
        if shares and kind in ("track", "active") and group in self.shared_actions:
            data.action = self.shared_actions[group]
            data.action_slot = data.action.slots.new(owner.id_type, owner.name)
        else:  # else Blender 4.4 would take the action of the object or of its shape keys
            data.action = self.shared_actions[group] = bpy.data.actions.new(own_name)
            data.action.use_fake_user = True
        self.key(channels, self.starts.get(name, 1))
        action, slot, track = data.action, getattr(data, "action_slot", None), None
        span, stretch = tuple(action.frame_range), self.pick(1, 1, 1, 1.5)
        if kind in ("track", "stashed"):
            track = data.nla_tracks.new()
            track.name = name if kind == "track" else "[Action Stash]"
            track.mute = self.mutes_tracks or kind == "stashed"
            strip = track.strips.new(name, int(span[0]), action)
            if HAS_SLOTS:
                strip.action_slot = slot
            strip.scale = stretch if kind == "track" else 1
            span = strip.frame_start, strip.frame_end
        if kind != "active":
            data.action = None
        source = Source(owner, kind, action, slot, track and track.name, span)
        self.clips.setdefault(name if kind == "track" else action.name, []).append(source)

    def animate(self, owner, channels, may_be_spare=False):
        for name in self.some(TRACKS, 2) if self.maybe(0.75) else ():
            self.add_action(owner, channels, "track", name)
        if self.maybe(0.15):
            self.add_action(owner, channels, "stashed", "stashed")
        bones = [it for it in channels if isinstance(it[0], bpy.types.PoseBone)]
        if may_be_spare and self.maybe(0.4):
            self.add_action(owner, bones, "spare", "spare")
        if self.maybe(0.4):
            self.add_action(owner, channels, "active", "sway")

    # Objects

    def place(self, kind, data, parent, is_fixed=False):
        obj = self.kit.add(self.name(kind), data, collection=self.collection)
        obj.rotation_mode = self.pick("XYZ", "XYZ", "QUATERNION")
        if kind != "skin" or self.maybe(0.4):
            obj.location = self.vector(0.8 if parent else 5) * self.metre
            obj.rotation_euler = self.vector(self.pick(0, 3, 3))
            obj.rotation_quaternion = obj.rotation_euler.to_quaternion()
            sizes = self.numbers(0.6, 1.5)
            obj.scale = self.pick(
                [1] * 3, [1] * 3, sizes[:1] * 3, sizes[:1] * 3, sizes[:1] * 3, sizes
            )
            if len(set(obj.scale)) > 1:
                obj["scaled unevenly"] = 1
            obj.scale[self.pick(0, 1, 2)] *= -1 if self.maybe(0.15) else 1
        obj.parent = parent
        if parent and self.maybe(0.2):
            obj.matrix_parent_inverse = Matrix.LocRotScale(
                self.vector(0.3) * self.metre, Euler(self.vector(1)), None
            )
        if parent and parent.type == "ARMATURE" and kind != "skin" and self.maybe(0.8):
            obj.parent_type, obj.parent_bone = "BONE", self.pick(*parent.data.bones).name
        if not is_fixed and self.maybe(0.3):
            self.animate(obj, self.transform_channels(obj, 0.5))
        return obj

    def new_collection(self, depth):
        """Of things that are in no scene."""
        outer, self.collection = self.collection, bpy.data.collections.new(self.name("set"))
        self.collection.instance_offset = self.vector(self.pick(0, 0.5)) * self.metre
        self.branch(None, depth, self.pick("prop", "prop", "prop", "empty", "rig"))
        made, self.collection = self.collection, outer
        return made

    def instancer(self, parent, collection):
        obj = self.place("copy", None, parent)
        obj.instance_type, obj.instance_collection = "COLLECTION", collection
        return obj

    def scatter(self, parent):
        """Geometry nodes put a copy of a hidden object on each of two points."""
        source = bpy.data.objects.new(self.name("seed"), self.mesh(True))
        points = [self.vector(1) * self.metre for _ in range(2)]
        obj = self.place("scatter", self.kit.mesh(self.name("points"), points, []), parent)
        source["scattered by"] = obj.name
        tree = bpy.data.node_groups.new(self.name("nodes"), "GeometryNodeTree")
        for side, old in (("INPUT", "inputs"), ("OUTPUT", "outputs")):
            if hasattr(tree, "interface"):
                tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
            else:
                getattr(tree, old).new("NodeSocketGeometry", "Geometry")
        info, copies = map(
            tree.nodes.new, ("GeometryNodeObjectInfo", "GeometryNodeInstanceOnPoints")
        )
        info.inputs["Object"].default_value = source
        info.inputs["As Instance"].default_value = self.maybe(0.5)
        copies.inputs["Rotation"].default_value = self.vector(3)
        copies.inputs["Scale"].default_value = self.pick((1, 1, 1), (0.5, 1, 0.8), (-1, 1, 1))
        tree.links.new(tree.nodes.new("NodeGroupInput").outputs[0], copies.inputs["Points"])
        tree.links.new(info.outputs["Geometry"], copies.inputs["Instance"])
        if self.maybe(0.5):
            instances, copies = copies, tree.nodes.new("GeometryNodeRealizeInstances")
            tree.links.new(instances.outputs[0], copies.inputs[0])
        tree.links.new(copies.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
        obj.modifiers.new("Scatter", "NODES").node_group = tree
        return obj

    def branch(self, parent, depth, kind=None):
        """An object, with up to `depth` generations under it."""
        leaves = ("prop", "prop", "prop", "prop", "scatter", "rig")
        kind = kind or self.pick(*leaves, *("empty", "copy") * (depth > 0))
        if kind == "copy":
            obj = self.instancer(parent, self.new_collection(depth - 1))
            if self.maybe(0.3):
                self.instancer(parent, obj.instance_collection)
        elif kind == "empty":
            obj = self.place("empty", None, parent)
        else:
            obj = getattr(self, kind)(parent)
        if kind == "empty" or (kind == "rig" and not obj.children):
            self.prop(obj)
        for _ in range(self.pick(0, 1, 1, 2) if depth > 1 else self.pick(0, 0, depth)):
            self.branch(obj, depth - 1)
        return obj

    def link_library(self):
        """Returns a collection from another file."""
        self.is_library = True
        name, path = (made := self.new_collection(0)).name, str(self.folder / "library.blend")
        self.folder.mkdir(parents=True, exist_ok=True)
        bpy.data.libraries.write(path, {made, *bpy.data.actions})
        described = {
            clip: [
                (it, _key_of(it.owner), it.action.name, it.slot and it.slot.identifier)
                for it in own
            ]
            for clip, own in self.clips.items()
        }
        kinds = ("objects", "meshes", "armatures", "materials", "images", "actions", "collections")
        bpy.data.batch_remove([it for kind in kinds for it in getattr(bpy.data, kind)])
        with bpy.data.libraries.load(path, link=True) as (theirs, ours):
            ours.collections, ours.actions = [name], theirs.actions
        owners = {_key_of(it): it for it in (*bpy.data.objects, *bpy.data.shape_keys)}
        for clip, own in described.items():
            self.clips[clip] = [
                it._replace(
                    owner=owners[owner],
                    action=bpy.data.actions[action],
                    slot=slot and bpy.data.actions[action].slots[slot],
                )
                for it, owner, action, slot in own
            ]
        self.materials, self.meshes, self.shared_actions = [], [], {}
        self.is_library = False
        return ours.collections[0]

    def build(self):
        scene = self.kit.scene
        scene.unit_settings.scale_length = 1 / self.metre
        scene.render.fps, scene.frame_end = self.pick(24, 24, 30), LAST_FRAME
        linked = self.link_library() if self.maybe(0.25) else None
        self.root = self.branch(None, 2, self.pick("rig", "rig", "rig", "empty", "empty", "prop"))
        if self.maybe(0.4):
            self.branch(None, 1)
        if linked and self.maybe(0.5):
            self.instancer(self.pick(None, self.root), linked)
        elif linked:
            scene.collection.children.link(linked)
        if linked and self.maybe(0.7):
            local = [it for it in scene.objects if not it.library and it.type == "MESH"]
            self.pick(*local).name = min(it.name for it in linked.objects if it.type == "MESH")
        scene.frame_set(self.pick(1, 1, 3, LAST_FRAME))


def _key_of(owner):
    return type(owner), owner.name
