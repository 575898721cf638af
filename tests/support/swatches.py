"""Runs inside Blender: a square for each kind of material, in front of one camera."""

import bpy

COLUMNS, ROWS = 8, 5
CASES = {}


def case(make):
    CASES[make.__name__] = make
    return make


class Tree:
    def __init__(self, tree):
        self.tree = tree

    def __call__(self, kind, *fed, out=0, **settings):
        """A node's output. Values and outputs go into its inputs, in order or by name."""
        node = self.tree.nodes.new(kind if kind.startswith("Node") else "ShaderNode" + kind)
        for key in [it for it in settings if it.islower()]:
            setattr(node, key, settings.pop(key))
        shown = [it for it in node.inputs if it.enabled]
        named = [(node.inputs[key.replace("_", " ")], it) for key, it in settings.items()]
        for socket, value in [*zip(shown, fed, strict=False), *named]:
            self.feed(socket, value)
        return node.outputs[out] if node.outputs else node

    def feed(self, socket, value):
        if isinstance(value, bpy.types.NodeSocket):
            self.tree.links.new(value, socket)
        elif value is not None:
            socket.default_value = value

    def matte(self, colour, alpha=1, glow=None):
        shader = self("BsdfPrincipled", Base_Color=colour, Alpha=alpha, Roughness=1)
        inputs = shader.node.inputs
        (inputs.get("Specular IOR Level") or inputs["Specular"]).default_value = 0
        if glow:
            self.feed(inputs.get("Emission Color") or inputs["Emission"], glow)
            inputs["Emission Strength"].default_value = 1
        return shader

    def image(self, name="corners", vector=None, out=0, **settings):
        return self("TexImage", vector, out=out, image=image(name), **settings)

    def tiled(self, times=2, shift=0):
        uv = self("TexCoord", out="UV")
        return self("Mapping", uv, Location=(shift, shift, 0), Scale=(times, times, 1))

    def group(self, build, *fed):
        group = bpy.data.node_groups.new("group", "ShaderNodeTree")
        for side, kind in (("INPUT", "NodeSocketColor"), ("OUTPUT", "NodeSocketShader")):
            if hasattr(group, "interface"):
                group.interface.new_socket(side, in_out=side, socket_type=kind)
            else:
                getattr(group, side.lower() + "s").new(kind, side)
        inside = Tree(group)
        inside("NodeGroupOutput", build(inside, inside("NodeGroupInput")))
        return self("Group", *fed, node_tree=group)


RED, GREEN, BLUE, BROWN = (0.8, 0, 0, 1), (0, 0.8, 0, 1), (0, 0, 0.8, 1), (0.3, 0.15, 0.05, 1)
PICTURES = {
    "corners": lambda x, y: [RED, GREEN, BLUE, BROWN][y // 16 * 2 + x // 16],
    "holes": lambda x, y: (0.1, 0.6, 0.1, float(x < 16 or y < 8)),
    "fading": lambda x, y: (0.1, 0.2, 0.9, x / 31),
    "stripes": lambda x, y: (float(y // 8 % 2),) * 3 + (1,),
    "data": lambda x, y: (0.5, 0.25 + x / 64, 0.1, 1),
}


def image(name):
    if name not in bpy.data.images:
        size = 2 if name == "tiny" else 32
        made = bpy.data.images.new(name, size, size, alpha=True, is_data=name == "data")
        paint = PICTURES.get(name, lambda x, y: PICTURES["corners"](16 * x, 16 * y))
        made.pixels = [it for y in range(size) for x in range(size) for it in paint(x, y)]
        made.pack()
    return bpy.data.images[name]


def paint(mesh, *colours, name="paint"):
    layer = mesh.color_attributes.new(name, "FLOAT_COLOR", "CORNER")
    count = len(mesh.loops)
    layer.data.foreach_set("color", [it for i in range(count) for it in colours[i % len(colours)]])


@case
def in_groups(t, mesh):
    return t.group(
        lambda a, colour: a.group(lambda b, it: b.matte(it), colour), t("NodeReroute", t.image())
    )


@case
def leaf(t, mesh):
    picture = t.image("holes")
    return t(
        "MixShader", picture.node.outputs["Alpha"], t("BsdfTransparent"), t("BsdfDiffuse", picture)
    )


@case
def alpha_from_a_value(t, mesh):
    value = t("Value")
    value.default_value = 0.3
    return t.matte(RED, value)


@case
def faded_image_with_unused_holes(t, mesh):
    return t.matte(t.image("stripes"), 0.8)


@case
def cut_out(t, mesh):
    picture = t.image("fading", t.tiled(), extension="EXTEND")
    return t.matte(picture, t("Math", picture.node.outputs["Alpha"], 0.4, operation="GREATER_THAN"))


@case
def vertex_colours_glow(t, mesh):
    paint(mesh, RED)
    return t("Emission", t("VertexColor", layer_name="paint"))


@case
def unused_vertex_colours(t, mesh):
    paint(mesh, (0, 0, 0, 1))
    return t.matte(t.image())


@case
def image_times_vertex_colours(t, mesh):
    paint(mesh, (0.3, 0.5, 0.9, 1))
    return t.matte(t("MixRGB", 1, t.image("stripes"), t("VertexColor"), blend_type="MULTIPLY"))


@case
def tinted_vertex_colours(t, mesh):
    paint(mesh, BROWN, name="other")
    paint(mesh, (1, 0.5, 1, 1))
    return t.matte(
        t(
            "MixRGB",
            1,
            t("Attribute", attribute_name="paint"),
            (0.2, 1, 0.5, 1),
            blend_type="MULTIPLY",
        )
    )


@case
def added_glow(t, mesh):
    return t("AddShader", t("BsdfDiffuse", BLUE), t("Emission", t.image("stripes")))


@case
def plain_glow_on_an_image(t, mesh):
    return t.matte(t.image(), glow=(0, 0.3, 0.3, 1))


@case
def plain_glow(t, mesh):
    return t.matte((0.2, 0.2, 0.2, 1), glow=(0.2, 0.1, 0, 1))


@case
def glowing_cut_out(t, mesh):
    picture = t.image("holes")
    return t.matte(
        picture, t("Math", picture.node.outputs["Alpha"], operation="ROUND"), (0.5, 0, 0, 1)
    )


@case
def clipped(t, mesh):
    picture = t.image("corners", t.tiled(2, -0.5), extension="CLIP")
    return t.matte(picture, picture.node.outputs["Alpha"])


@case
def closest(t, mesh):
    return t.matte(t.image("tiny", interpolation="Closest"))


@case
def two_uv_maps(t, mesh):
    turned = mesh.uv_layers.new(name="turned")
    for corner in turned.data:
        corner.uv = (1 - corner.uv[1], corner.uv[0])
    second = material(
        "second", lambda u, _: u.matte(u.image(vector=u("UVMap", uv_map="turned"))), mesh
    )
    mesh.polygons[1].material_index = mesh.materials.find(second.name)
    return t.matte(t.image())


@case
def mixed_constants(t, mesh):
    return t("MixShader", 0.25, t("BsdfDiffuse", t("MixRGB", 0.5, RED, BLUE)), t.matte(GREEN))


DIRECT = tuple(CASES)


@case
def alpha_from_an_image(t, mesh):
    return t.matte(BLUE, t.image("holes", out="Alpha"))


@case
def alpha_from_a_second_image(t, mesh):
    return t.matte(t.image(), t.image("stripes"))


@case
def soft_alpha_from_a_second_image(t, mesh):
    return t.matte(t.image(), t("Math", t.image("fading", out="Alpha"), 0.6, operation="MAXIMUM"))


@case
def half_green(t, mesh):
    return t.matte(t("MixRGB", 0.5, t.image(vector=t.tiled()), GREEN))


@case
def noise_through_a_ramp(t, mesh):
    ramp = t("ValToRGB", t("TexNoise", Scale=2))
    for stop, (place, colour) in zip(
        ramp.node.color_ramp.elements, ((0.35, BLUE), (0.65, GREEN)), strict=True
    ):
        stop.position, stop.color = place, colour
    return t.matte(ramp)


@case
def mixed_shaders(t, mesh):
    return t("MixShader", t.image("stripes"), t.matte(t.image()), t("Emission", (1, 0.5, 0, 1)))


@case
def baked_in_a_group(t, mesh):
    return t.group(lambda g, colour: g.matte(g("Invert", 1, colour)), t.image())


@case
def generated_with_no_uvs(t, mesh):
    mesh.uv_layers.remove(mesh.uv_layers[0])
    return t.matte(t.image(vector=t("TexCoord", out="Generated")))


@case
def object_coordinates(t, mesh):
    return t.matte(t("TexChecker", t("TexCoord", out="Object"), RED, BLUE, 2))


@case
def world_position(t, mesh):
    return t.matte(
        t("TexChecker", t("VectorMath", t("NewGeometry"), (0.1, 0.2, 0.3)), RED, GREEN, 1)
    )


@case
def not_a_colour_space(t, mesh):
    return t.matte(t.image("data"))


@case
def bright_image(t, mesh):
    return t("Emission", t.image(), 4)


@case
def colour_as_a_shader(t, mesh):
    return t("HueSaturation", 0.3, Color=t.image())


@case
def two_images_apart(t, mesh):
    return t.matte(
        t("MixRGB", 1, t.image(), t.image("stripes", t.tiled(0.5)), blend_type="MULTIPLY")
    )


@case
def constant_through_nodes(t, mesh):
    return t.matte(t("Invert", 1, BROWN))


def material(name, make, mesh):
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    mesh.materials.append(made)
    tree = Tree(made.node_tree)
    tree.feed(made.node_tree.nodes["Material Output"].inputs["Surface"], make(tree, mesh))
    return made


def build(kit, names, world=1):
    """The squares are a metre wide, in rows from the top left, and fill a picture of 640 x 360."""
    for number, name in enumerate(names):
        corners = [(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)]
        mesh = kit.mesh(name, corners, [(0, 1, 2), (0, 2, 3)])
        mesh.uv_layers.new().data.foreach_set("uv", [0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1])
        material(name, CASES[name], mesh)
        row, column = divmod(number, COLUMNS)
        kit.add(name, mesh, (column - (COLUMNS - 1) / 2, (ROWS - 1) / 2 - row, 0))
    camera = kit.scene.camera = kit.add("Camera", bpy.data.cameras.new("Camera"), (0, 0, 10))
    camera.data.sensor_fit, camera.data.sensor_height, camera.data.lens = "VERTICAL", 25, 50
    kit.scene.world = kit.addon.importing.build.world((world,) * 3)
    kit.scene.view_settings.view_transform = "Standard"
