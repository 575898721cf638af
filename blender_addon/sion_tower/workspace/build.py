"""Makes Blender data from the extension's records, which are in metres."""

import os
from collections.abc import Iterable

import bpy
from mathutils import Matrix

from ..core import model, native
from ..gather import reading, walk
from ..host import compat
from ..stored import level_file

_MARKERS = {
    "player": ("SINGLE_ARROW", 1.2),
    "enemy": ("SPHERE", 0.5),
    "particle": ("PLAIN_AXES", 0.3),
}


def units_per_metre() -> float:
    return 1 / walk.metres_per_unit(bpy.context.scene)


def material(name: str, record: native.Record) -> bpy.types.Material:
    made = bpy.data.materials.new(name)
    tree = compat.use_nodes(made)
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    colour = made.diffuse_color = tuple(record["diffuse"])
    made.use_backface_culling = not record.get("is_two_sided")
    shader.inputs["Base Color"].default_value = colour
    shader.inputs["Roughness"].default_value = record.get("roughness", 0.8)
    compat.principled_input(shader, "Emission Color").default_value = (
        *record.get("emissive", (0, 0, 0)),
        1,
    )
    shader.inputs["Emission Strength"].default_value = 1
    if record.get("has_alpha"):
        shader.inputs["Alpha"].default_value = colour[3]
        compat.blend_alpha(made)
    if record.get("texture"):
        _add_texture(tree, shader, record)
    elif record.get("uses_vertex_colours"):
        tree.links.new(
            tree.nodes.new("ShaderNodeVertexColor").outputs[0], shader.inputs["Base Color"]
        )
    return made


def _image(path: str) -> bpy.types.Image:
    """A file that is missing keeps its path, and shows once it is back."""
    if os.path.isfile(path):
        image = bpy.data.images.load(path, check_existing=True)
    else:
        image = bpy.data.images.new(os.path.basename(path), 1, 1)
        image.source = "FILE"
    image.filepath_raw = level_file.portable(path)
    return image


def _add_texture(tree: bpy.types.NodeTree, shader: bpy.types.Node, record: native.Record) -> None:
    texture, tint = tree.nodes.new("ShaderNodeTexImage"), tree.nodes.new("ShaderNodeMixRGB")
    texture.image = _image(record["texture"])
    texture.extension = "EXTEND" if record["is_texture_clamped"] else "REPEAT"
    texture.location, tint.location = (-550, 300), (-250, 300)
    tint.blend_type = "MULTIPLY"
    tint.inputs[0].default_value, tint.inputs[2].default_value = 1, tuple(record["diffuse"])
    tree.links.new(texture.outputs["Color"], tint.inputs[1])
    tree.links.new(tint.outputs[0], shader.inputs["Base Color"])
    if record["has_alpha"] and record["diffuse"][3] == 1:
        tree.links.new(texture.outputs["Alpha"], shader.inputs["Alpha"])
    tree.nodes.active = texture  # which the viewport's solid mode shows


def fill_mesh(made: bpy.types.Mesh, record: native.Record, scale: float) -> bpy.types.Mesh:
    made.clear_geometry()
    made.vertices.add(len(record["positions"]) // 3)
    made.vertices.foreach_set("co", record["positions"])
    made.loops.add(len(record["corners"]))
    made.polygons.add(len(record["corners"]) // 3)
    compat.set_triangles(made, record["corners"])
    if "slots" in record:
        made.polygons.foreach_set("material_index", record["slots"])
    if "uvs" in record:
        compat.set_corner_uvs(made.uv_layers.new(do_init=False), record["uvs"])
    if "colours" in record:
        made.color_attributes.new("Color", "FLOAT_COLOR", "CORNER").data.foreach_set(
            "color", record["colours"]
        )
    if scale != 1:
        made.transform(Matrix.Scale(scale, 4))
    made.update(calc_edges=True)
    compat.set_corner_normals(made, record.get("normals"))
    return made


def meshes(reply: native.Record) -> dict[str, bpy.types.Mesh]:
    """Each is named after its file, which is how an export finds that file again."""
    materials = {name: material(name, record) for name, record in reply["materials"].items()}
    made = {}
    for file, record in reply["meshes"].items():
        mesh = made[file] = bpy.data.meshes.new(file.removesuffix(".mesh"))
        mesh[reading.IMPORTED] = True
        for name in record["materials"]:
            mesh.materials.append(materials[name])
        fill_mesh(mesh, record, units_per_metre())
    return made


def light(name: str, values: model.Numbers) -> bpy.types.Light:
    made = bpy.data.lights.new(name, model.LIGHT_TYPES[int(values[0])])
    made.color = values[1:4]
    made.energy, made.specular_factor, made["reach"] = values[4:7]
    if made.type == "SPOT":
        made.spot_size, made.spot_blend = values[7:9]
    return made


def camera(name: str, values: model.Numbers) -> bpy.types.Camera:
    made = bpy.data.cameras.new(name)
    is_orthographic, fov, near, far = values
    made.type, made.sensor_fit = "ORTHO" if is_orthographic else "PERSP", "VERTICAL"
    if fov > 0:
        made.angle_y = fov
    if 0 < near < far:
        made.clip_start, made.clip_end = near * units_per_metre(), far * units_per_metre()
    return made


def world(colour: model.Numbers) -> bpy.types.World:
    made = bpy.data.worlds.new("World")
    made.color = colour
    background = next(node for node in compat.use_nodes(made).nodes if node.type == "BACKGROUND")
    background.inputs["Color"].default_value = (*colour, 1)
    return made


def place(
    name: str, data: bpy.types.ID | None, collection: bpy.types.Collection
) -> bpy.types.Object:
    """Links a new object, shown as suits its role."""
    obj, role = bpy.data.objects.new(name, data), native.parse_name(name).role
    collection.objects.link(obj)
    if data is None and role in _MARKERS:
        obj.empty_display_type, size = _MARKERS[role]
        obj.empty_display_size, obj.show_name = size * units_per_metre(), role == "player"
    if role == "navMesh":
        obj.display_type, obj.hide_render = "WIRE", True
    return obj


def scene_of_its_own(context: bpy.types.Context, name: str) -> bpy.types.Scene:
    """For a level: the present scene if it is empty, else a new one."""
    if context.scene.objects and context.window:
        context.window.scene = bpy.data.scenes.new(name)
    context.scene.sion_tower.past = model.Past.NONE
    return context.scene


def collider_box(parent: bpy.types.Object, collection: bpy.types.Collection) -> bpy.types.Object:
    box = place("collider", None, collection)
    box.parent, box.empty_display_type = parent, "CUBE"
    box.sion_tower.is_collider = parent.sion_tower.has_boxes = True
    return box


def select(context: bpy.types.Context, objects: Iterable[bpy.types.Object]) -> None:
    for obj in list(context.view_layer.objects.selected):
        obj.select_set(False)
    for obj in objects:
        obj.hide_set(False)
        obj.select_set(True)
        context.view_layer.objects.active = obj


class ObjectModeOperator(bpy.types.Operator):
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.mode == "OBJECT")
