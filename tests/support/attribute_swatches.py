"""Runs inside Blender: squares whose UVs and colours are in attributes. See swatches.py."""

import bpy

FIELDS = {"FLOAT2": ("vector", 2), "FLOAT_VECTOR": ("vector", 3), "FLOAT_COLOR": ("color", 4)}


def store(mesh, name, kind, domain, value):
    """`value` is a function of a place on the square, from 0 to 1."""
    places = {
        "POINT": [it.co.copy() for it in mesh.vertices],
        "CORNER": [mesh.vertices[it.vertex_index].co.copy() for it in mesh.loops],
        "FACE": [it.center.copy() for it in mesh.polygons],
    }[domain]
    field, width = FIELDS.get(kind, ("color", 4))
    values = [it for x, y, _ in places for it in value(x + 0.5, y + 0.5)[:width]]
    mesh.attributes.new(name, kind, domain).data.foreach_set(field, values)


def turned(x, y):
    return 1 - y, x, 1 - x, 1


def geometry_nodes(obj, build):
    """`build` gets a function that makes a node, and the geometry, and returns the new geometry."""
    group = bpy.data.node_groups.new("nodes", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        if hasattr(group, "interface"):
            group.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
        else:
            getattr(group, side.lower() + "s").new("NodeSocketGeometry", "Geometry")

    def node(kind, *fed, **settings):
        made = group.nodes.new(kind)
        for key, value in settings.items():
            setattr(made, key, value)
        shown = [it for it in made.inputs if it.enabled and it.name != "Selection"]
        for socket, value in zip(shown, fed, strict=False):
            if isinstance(value, bpy.types.NodeSocket):
                group.links.new(value, socket)
            else:
                socket.default_value = value
        return next((it for it in made.outputs if it.enabled), None)

    node("NodeGroupOutput", build(node, node("NodeGroupInput")))
    obj.modifiers.new("nodes", "NODES").node_group = group


def realized(node, geometry):
    return node("GeometryNodeRealizeInstances", node("GeometryNodeGeometryToInstance", geometry))


def stored(name, kind, domain, scale=1):
    def build(node, geometry):
        position = node("GeometryNodeInputPosition")
        value = node(
            "ShaderNodeVectorMath",
            position,
            (-scale, scale, 0),
            (0.5, 0.5, 0),
            operation="MULTIPLY_ADD",
        )
        return node(
            "GeometryNodeStoreNamedAttribute", geometry, name, value, data_type=kind, domain=domain
        )

    return build


def named(t, name, out="Vector"):
    return t("Attribute", attribute_name=name, out=out)


def on_uvs(kind="FLOAT2", domain="CORNER", vector=named, after=lambda t, colour: colour):
    def make(t, mesh):
        store(mesh, "st", kind, domain, turned)
        return t.matte(after(t, t.image(vector=vector(t, "st"), interpolation="Closest")))

    return make


def by_uv_map_node(t, name):
    return t("UVMap", uv_map=name)


def tilted(t, name):
    return t("Mapping", named(t, name), Rotation=(0, 1.2, 0))


def inverted(t, colour):
    return t("Invert", 1, colour)


def with_noise(t, colour):
    return t("MixRGB", 0.2, colour, t("TexNoise", Scale=1))


def image_on(name, vector=named, after=lambda t, colour: colour):
    return lambda t, mesh: t.matte(after(t, t.image(vector=vector(t, name))))


def tint(x, y):
    return 0.2 + 0.2 * x, 0.7, 0.5 - 0.2 * y, 1


def in_colours(kind="FLOAT_COLOR", domain="CORNER", after=lambda t, colour: colour):
    def make(t, mesh):
        store(mesh, "tint", kind, domain, tint)
        return t.matte(after(t, named(t, "tint", "Color")))

    return make


def tinted_image(t, mesh):
    store(mesh, "tint", "FLOAT_COLOR", "POINT", tint)
    image, colour = t.image(vector=named(t, "UVMap")), t("VertexColor", layer_name="tint")
    return t.matte(t("MixRGB", 1, image, colour, blend_type="MULTIPLY"))


def two_colour_layers(t, mesh):
    store(mesh, "tint", "BYTE_COLOR", "POINT", tint)
    store(mesh, "dirt", "FLOAT_COLOR", "CORNER", lambda x, y: (0.6, 0.1, 0, 1))
    second = bpy.data.materials.new("dirt")
    second.use_nodes = True
    u = type(t)(second.node_tree)
    u.feed(u.tree.nodes["Material Output"].inputs[0], u.matte(u("VertexColor", layer_name="dirt")))
    mesh.materials.append(second)
    mesh.polygons[1].material_index = 1
    return t.matte(t("VertexColor", layer_name="tint"))


def default_colours(t, mesh):
    store(mesh, "dirt", "FLOAT_COLOR", "CORNER", lambda x, y: (0.6, 0.1, 0, 1))
    store(mesh, "tint", "FLOAT_COLOR", "POINT", tint)
    mesh.color_attributes.render_color_index = mesh.color_attributes.find("tint")
    return t.matte(t("VertexColor"))


def no_uv_map(t, mesh):
    mesh.uv_layers.remove(mesh.uv_layers[0])
    return t.matte(t.image())


def unnamed(t, mesh):
    store(mesh, "tint", "FLOAT_COLOR", "POINT", tint)
    return t.matte(named(t, "", "Color"))


def eight_uv_maps(t, mesh):
    for number in range(7):
        mesh.uv_layers.new(name=f"map{number}")
    for corner in mesh.uv_layers["map6"].data:
        corner.uv = turned(*corner.uv)[:2]
    return image_on("map6", by_uv_map_node, with_noise)(t, mesh)


# Each has its material, and the geometry nodes of its object.
AS_THEY_ARE = {
    "realized": (image_on("UVMap"), realized),
    "realized_by_uv_map_node": (image_on("UVMap", by_uv_map_node), realized),
    "realized_and_tinted": (tinted_image, realized),
    "realized_colours": (in_colours(), realized),
    "uv_map_by_attribute": (image_on("UVMap"), None),
    "corners_2d": (on_uvs(), None),
    "corners_3d": (on_uvs("FLOAT_VECTOR"), None),
    "points_2d": (on_uvs(domain="POINT"), None),
    "points_3d": (on_uvs("FLOAT_VECTOR", "POINT"), None),
    "points_3d_by_uv_map_node": (on_uvs("FLOAT_VECTOR", "POINT", by_uv_map_node), None),
    "colour_output": (on_uvs(vector=lambda t, name: named(t, name, "Color")), None),
    "tilted_2d": (on_uvs(vector=tilted), None),
    "stored_on_corners": (image_on("st"), stored("st", "FLOAT_VECTOR", "CORNER")),
    "stored_on_points": (image_on("st"), stored("st", "FLOAT_VECTOR", "POINT")),
    "stored_over_the_uv_map": (image_on("UVMap"), stored("UVMap", "FLOAT_VECTOR", "CORNER")),
    "colours_on_points": (in_colours("BYTE_COLOR", "POINT"), None),
    "two_colour_layers": (two_colour_layers, None),
}
BAKED = {
    "realized_tile": (image_on("UVMap", after=inverted), realized),
    "realized_with_noise": (image_on("UVMap", after=with_noise), realized),
    "realized_with_noise_by_uv_map_node": (image_on("UVMap", by_uv_map_node, with_noise), realized),
    "realized_default_uvs": (lambda t, mesh: t.matte(t.image()), realized),
    "realized_inverted_colours": (in_colours(after=inverted), realized),
    "points_tile": (on_uvs(domain="POINT", after=inverted), None),
    "points_with_noise": (on_uvs("FLOAT_VECTOR", "POINT", after=with_noise), None),
    "uvs_on_faces": (on_uvs(domain="FACE"), None),
    "uvs_in_colours": (on_uvs("FLOAT_COLOR"), None),
    "tilted_3d": (on_uvs("FLOAT_VECTOR", vector=tilted), None),
    "missing_attribute": (image_on("none"), None),
    "unnamed_attribute": (unnamed, None),
    "colours_on_faces": (in_colours(domain="FACE"), None),
    "colours_in_vectors": (in_colours("FLOAT_VECTOR", "POINT"), None),
    "stored_colours": (
        lambda t, mesh: t.matte(t("MixRGB", 0.8, named(t, "c", "Color"))),
        stored("c", "FLOAT_COLOR", "POINT", 0.3),
    ),
    "realized_default_colours": (default_colours, realized),
    "stored_default_colours": (
        lambda t, mesh: t.matte(t("VertexColor")),
        stored("c", "FLOAT_COLOR", "POINT", 0.3),
    ),
    "stored_default_uvs": (no_uv_map, stored("st", "FLOAT_VECTOR", "CORNER")),
    "missing_colours": (
        lambda t, mesh: t.matte(t("Invert", 1, t("VertexColor", layer_name="none", out=1))),
        None,
    ),
    "eight_uv_maps": (eight_uv_maps, None),
}
CASES = AS_THEY_ARE | BAKED


def build(kit, names):
    kit.swatches.CASES.update({name: CASES[name][0] for name in names})
    kit.swatches.build(kit, names)
    for name in names:
        if nodes := CASES[name][1]:
            geometry_nodes(kit.objects[name], nodes)
