"""Makes Blender data from the extension's records, which are in metres."""

import math
from collections.abc import Iterable, Sequence

import bpy
from mathutils import Matrix

from ..core import records
from ..core.naming import parse_name
from ..gather.meshes import reading
from ..gather.scene import lights, walk
from ..host import compat
from ..stored import migration
from . import materials

_MARKERS = {
    "player": ("SINGLE_ARROW", 1.2),
    "enemy": ("SPHERE", 0.5),
    "particle": ("PLAIN_AXES", 0.3),
}


def units_per_metre() -> float:
    return 1 / walk.metres_per_unit(bpy.context.scene)


def units() -> records.SceneUnits:
    render = bpy.context.scene.render
    return records.SceneUnits(units_per_metre(), render.fps / render.fps_base)


def plain_material(name: str, colour: records.Numbers, glow: float = 0) -> bpy.types.Material:
    emissive = [it * glow for it in colour]
    return materials.material(
        records.Material(name, (*colour, 1), (0.5,) * 3, emissive, roughness=0.8)
    )


def fill_mesh(made: bpy.types.Mesh, record: records.Mesh, scale: float) -> bpy.types.Mesh:
    """The record's corners are in the order of its triangles."""
    made.clear_geometry()
    made.vertices.add(len(record.positions) // 3)
    made.vertices.foreach_set("co", record.positions)
    made.loops.add(len(record.corner_vertices))
    made.polygons.add(len(record.corner_vertices) // 3)
    compat.set_triangles(made, record.corner_vertices)
    if record.triangle_slots is not None:
        made.polygons.foreach_set("material_index", record.triangle_slots)
    for name, uvs, _ in record.uv_maps:
        compat.set_corner_uvs(made.uv_layers.new(name=name, do_init=False), uvs)
    if record.corner_colours is not None:
        colours = made.color_attributes.new("Color", "FLOAT_COLOR", "CORNER")
        colours.data.foreach_set("color", record.corner_colours)
    if scale != 1:
        made.transform(Matrix.Scale(scale, 4))
    made.update(calc_edges=True)
    compat.set_corner_normals(made, record.corner_normals)
    return made


def materials_of(snapshot: records.Snapshot) -> list[bpy.types.Material]:
    return [materials.material(it, snapshot.images) for it in snapshot.materials]


def meshes(
    snapshot: records.Snapshot, looks: Sequence[bpy.types.Material] | None = None
) -> list[bpy.types.Mesh]:
    """`looks` are the snapshot's materials, if they have been made already."""
    if looks is None:
        looks = materials_of(snapshot)
    made = []
    for record in snapshot.meshes:
        mesh = bpy.data.meshes.new(record.name)
        if record.is_imported:
            mesh[reading.IMPORTED] = reading.IMPORT_VERSION
        for number in record.slot_materials:
            mesh.materials.append(None if number is None else looks[number])
        made.append(fill_mesh(mesh, record, units_per_metre()))
    return made


def light(name: str, record: records.Light) -> bpy.types.Light:
    light_type = next(key for key, it in lights.LIGHT_TYPES.items() if it == record.type)
    made = bpy.data.lights.new(name, light_type)
    made.color, made.energy = record.colour, record.power
    made.specular_factor, made["reach"] = record.specular, record.reach
    if made.type == "SPOT":
        made.spot_size, made.spot_blend = record.cone, record.blend
    if record.range is not None:
        made.use_custom_distance, made.cutoff_distance = True, record.range * units_per_metre()
    if record.is_shadowless:
        made.use_shadow = False
        if hasattr(getattr(made, "cycles", None), "cast_shadow"):
            made.cycles.cast_shadow = False
    return made


def camera(name: str, record: records.Camera) -> bpy.types.Camera:
    made = bpy.data.cameras.new(name)
    made.type, made.sensor_fit = "ORTHO" if record.is_orthographic else "PERSP", "VERTICAL"
    if record.half_height > 0 and record.is_orthographic:
        made.ortho_scale = 2 * record.half_height * units_per_metre()
    elif record.half_height > 0:
        made.angle_y = 2 * math.atan(record.half_height)
    if 0 < record.clip_start < record.clip_end:
        made.clip_start = record.clip_start * units_per_metre()
        made.clip_end = record.clip_end * units_per_metre()
    return made


def world(colour: records.Numbers) -> bpy.types.World:
    made = bpy.data.worlds.new("World")
    made.color = colour
    background = next(node for node in compat.use_nodes(made).nodes if node.type == "BACKGROUND")
    background.inputs["Color"].default_value = (*colour, 1)
    return made


def place(
    name: str, data: bpy.types.ID | None, collection: bpy.types.Collection
) -> bpy.types.Object:
    """Links a new object, shown as suits its role."""
    obj, role = bpy.data.objects.new(name, data), parse_name(name).role
    collection.objects.link(obj)
    if data is None and role in _MARKERS:
        obj.empty_display_type, size = _MARKERS[role]
        obj.empty_display_size, obj.show_name = size * units_per_metre(), role == "player"
    if role == "navMesh":
        obj.display_type, obj.hide_render = "WIRE", True
    return obj


def needs_new_scene(context: bpy.types.Context) -> bool:
    return bool(context.scene.objects and context.window)


def scene_of_its_own(context: bpy.types.Context, name: str) -> bpy.types.Scene:
    """For a level: the present scene if it is empty, else a new one."""
    if needs_new_scene(context):
        context.window.scene = bpy.data.scenes.new(name)
    migration.note_new_scene(context.scene.sion_tower)
    return context.scene


def collider_box(parent: bpy.types.Object, collection: bpy.types.Collection) -> bpy.types.Object:
    box = place("collider", None, collection)
    box.parent, box.empty_display_type = parent, "CUBE"
    box.sion_tower.is_collider = parent.sion_tower.has_boxes = True
    return box


def select(context: bpy.types.Context, objects: Iterable[bpy.types.Object]) -> None:
    for obj in list(context.view_layer.objects.selected):
        obj.select_set(False)
    chosen = list(objects)
    for obj in chosen:
        if obj.hide_get():  # to show one, Blender goes through them all
            obj.hide_set(False)
        obj.select_set(True)
    if chosen:
        context.view_layer.objects.active = chosen[-1]


def show_textures(space: bpy.types.SpaceView3D) -> None:
    """Without them, the game's pieces are all one grey in the solid view."""
    if space.shading.type == "SOLID" and space.shading.color_type == "MATERIAL":
        space.shading.color_type = "TEXTURE"


def matrix(rows: Sequence[records.Numbers]) -> Matrix:
    """From metres to the scene's units."""
    made = Matrix(rows)
    made.translation *= units_per_metre()
    return made
