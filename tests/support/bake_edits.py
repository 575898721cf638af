"""Runs inside Blender: edits that change a bake. Each prepares a room, yields, and then edits it."""

import bpy

IES = "IESNA:LM-63-1995\nTILT=NONE\n1 1000 1 3 1 1 2 0 0 0\n1 1 10\n0 90 180\n0\n{0} {0} {0}\n"


class Room:
    def __init__(self, kit, support):
        self.kit, self.node, self.shader = kit, support["node"], support["room"](kit)
        self.prop, self.lamp, self.folder = (
            kit.objects["prop"],
            kit.objects["lamp"],
            kit.media.parent,
        )

    def glow(self, kind, output=0, **settings):
        socket = self.kit.addon.host.compat.principled_input(self.shader, "Emission Color")
        return self.node(self.shader.id_data, kind, socket, output, **settings)

    def image(self, name):
        self.kit.picture(self.folder / name, (1, 0, 0))
        image = bpy.data.images.load(str(self.folder / name))
        return image, self.glow("TexImage", image=image)

    def ies(self, **settings):
        tree = self.kit.addon.host.compat.use_nodes(self.lamp.data)
        self.lamp.data.use_nodes = True
        emission = self.node(tree, "Emission", tree.get_output_node("ALL").inputs[0])
        self.node(tree, "TexIES", emission.inputs["Strength"], **settings)


def metallic(room):
    yield
    room.shader.inputs["Metallic"].default_value = 1


def transmission(room):
    yield
    inputs = room.shader.inputs
    (inputs.get("Transmission Weight") or inputs["Transmission"]).default_value = 1


def instancer_shadow(room):
    parts = bpy.data.collections.new("parts")
    room.kit.add("part", room.kit.quad("part", 0.4), collection=parts)
    owner = room.kit.add("owner", at=(1, 0.5, 1), instance_type="COLLECTION")
    owner.instance_collection = parts
    yield
    owner.visible_shadow = False


def world_volume(room):
    yield
    tree = room.kit.scene.world.node_tree
    room.node(tree, "VolumeAbsorption", tree.get_output_node("ALL").inputs["Volume"])


def world_rays(room):
    yield
    room.kit.scene.world.cycles_visibility.diffuse = False


def cycles_output(room):
    tree = room.shader.id_data
    tree.get_output_node("ALL").target = "EEVEE"
    output = room.node(tree, "OutputMaterial", target="CYCLES")
    emission = room.node(tree, "Emission", output.inputs[0])
    yield
    emission.inputs["Strength"].default_value = 3


def ies_text(room):
    text = bpy.data.texts.new("ies")
    text.from_string(IES.format(10))
    room.ies(mode="INTERNAL", ies=text)
    yield
    text.from_string(IES.format(90))


def ies_file(room):
    (room.folder / "lamp.ies").write_text(IES.format(10))
    room.ies(mode="EXTERNAL", filepath=str(room.folder / "lamp.ies"))
    yield
    (room.folder / "lamp.ies").write_text(IES.format(90))


def light_linking(room, role="receiver_collection"):
    linked = bpy.data.collections.new("linked")
    linked.objects.link(room.prop)
    setattr(room.lamp.light_linking, role, linked)
    yield
    linked.collection_objects[0].light_linking.link_state = "EXCLUDE"


def shadow_linking(room):
    return light_linking(room, "blocker_collection")


def vertex_paint(room):
    room.glow("VertexColor", layer_name="paint")
    yield
    room.prop.data.color_attributes["paint"].data[1].color = (0, 4, 0, 1)
    room.prop.data.update()


def object_colour(room):
    room.glow("ObjectInfo", "Color")
    yield
    room.prop.color = (0, 1, 0, 1)


def object_property(room):
    room.glow("Attribute", attribute_type="OBJECT", attribute_name="heat")
    room.prop["heat"] = 0.1
    yield
    room.prop["heat"] = 1.0
    room.prop.update_tag()


def random_by_name(room):
    room.glow("ObjectInfo", "Random")
    yield
    room.prop.name = "prop2"


def pass_index(room):
    room.glow("ObjectInfo", "Material Index")
    yield
    bpy.data.materials["prop"].pass_index = 1


def object_pass_index(room):
    room.glow("ObjectInfo", "Object Index")
    yield
    room.prop.pass_index = 1


def image_file(room):
    room.image("glow.png")
    yield
    room.kit.picture(room.folder / "glow.png", (0, 1, 0))


def packed_image(room):
    image = room.image("glow.png")[0]
    image.pack()
    yield
    image.pixels = [0, 1, 0, 1] * 4
    image.pack()


def painted_image(room):
    image = bpy.data.images.new("paint", 2, 2)
    image.pixels = [1, 0, 0, 1] * 4
    room.glow("TexImage", image=image)
    yield
    image.pixels = [0, 1, 0, 1] * 4


def image_sequence(room):
    for name in ("glow0.png", "glow2.png"):
        room.kit.picture(room.folder / name, (0, 1, 0))
    image, node = room.image("glow1.png")
    image.source, node.image_user.frame_duration = "SEQUENCE", 2
    node.image_user.use_auto_refresh = True
    yield
    room.kit.scene.frame_set(2)


def udim_tile(room):
    room.kit.picture(room.folder / "glow.1002.png", (0, 0, 1))
    image = room.image("glow.1001.png")[0]
    image.source = "TILED"
    if not image.tiles.get(1002):
        image.tiles.new(1002)
    for corner in room.prop.data.uv_layers[0].data:
        corner.uv.x += 1
    yield
    room.kit.picture(room.folder / "glow.1002.png", (0, 1, 0))


def render_only_modifier(room):
    modifier = room.prop.modifiers.new("swell", "DISPLACE")
    modifier.show_viewport = False
    yield
    modifier.strength = 0.3


def hidden_lamp(room):
    room.lamp.hide_viewport = True
    yield
    room.lamp.data.energy = 10


def object_material(room):
    slot = room.prop.material_slots[0]
    slot.link = "OBJECT"
    yield
    slot.material, shader, _ = room.kit.material("own")
    shader.inputs["Metallic"].default_value = 1


def world_property(room):
    room.glow("Attribute", attribute_type="VIEW_LAYER", attribute_name="heat")
    room.kit.scene.world["heat"] = 0.1
    yield
    room.kit.scene.world["heat"] = 1.0
    room.kit.scene.world.update_tag()


def scene_property(room):
    room.glow("Attribute", attribute_type="VIEW_LAYER", attribute_name="heat")
    room.kit.scene["heat"] = 0.1
    yield
    room.kit.scene["heat"] = 1.0


def layer_property(room):
    room.glow("Attribute", attribute_type="VIEW_LAYER", attribute_name="heat")
    room.kit.scene["heat"] = 0.1
    yield
    bpy.context.view_layer["heat"] = 1.0


def property_by_path(room):
    room.glow("Attribute", attribute_type="OBJECT", attribute_name='["heat"]')
    room.prop["heat"] = 0.1
    yield
    room.prop["heat"] = 1.0
    room.prop.update_tag()


def negative_frame(room):
    for frame, height in ((0, 2), (-9, 1)):
        room.lamp.location.z = height
        room.lamp.keyframe_insert("location", frame=frame)
    room.kit.scene.frame_set(0)
    yield
    room.kit.scene.frame_set(-9)


def working_space(room):
    room.image("glow.png")
    yield
    bpy.ops.wm.set_working_color_space(working_space="ACEScg", convert_colors=False)


def repeat_zone(room):
    tree = room.shader.id_data
    first, last = (tree.nodes.new(f"GeometryNodeRepeat{it}") for it in ("Input", "Output"))
    first.pair_with_output(last)
    last.repeat_items.clear()
    last.repeat_items.new("RGBA", "colour")
    room.node(tree, "TexNoise", last.inputs[0], "Color")
    tree.links.new(last.outputs[0], room.shader.inputs["Emission Color"])
    yield
    first.inputs["Iterations"].default_value = 0
