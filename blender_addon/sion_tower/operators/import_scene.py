"""File > Import > Sion Tower Scene."""

import os

import bpy
from bpy.props import StringProperty
from bpy_extras.io_utils import ImportHelper
from mathutils import Matrix

from ..core import native
from ..core.model import FIT_METHODS, Numbers
from ..host.messages import finish, reporting_failure
from ..stored import level_file, roles, settings
from ..workspace import build, ownership


def _data_of(
    node: native.Record, reply: native.Record, meshes: dict[str, bpy.types.Mesh]
) -> bpy.types.ID | None:
    if "light" in node:
        return build.light(node["name"], node["light"])
    if "camera" in node:
        return build.camera(node["name"], node["camera"])
    if "navmesh" in reply and native.parse_name(node["name"]).role == "navMesh":
        return build.fill_mesh(
            bpy.data.meshes.new("navMesh"), reply["navmesh"], build.units_per_metre()
        )
    return meshes.get(node.get("mesh", ""))


def _matrix(rows: Numbers) -> Matrix:
    matrix = Matrix([rows[row : row + 4] for row in range(0, 16, 4)])
    matrix.translation *= build.units_per_metre()
    return matrix


def _add_node(
    node: native.Record, data: bpy.types.ID | None, collection: bpy.types.Collection
) -> bpy.types.Object:
    obj, name = build.place(node["name"], data, collection), native.parse_name(node["name"])
    # Where the name was taken, Blender's suffix may have replaced the time.
    if obj.name != node["name"] and name.role == "enemy" and name.seconds is not None:
        roles.rename(obj, "enemy", name.subject, int(name.seconds))
    obj.matrix_world = _matrix(node["matrix"])
    if data is None and "mesh" in node:
        obj.sion_tower.mesh_file = node["mesh"]
    if node.get("is_chunk") or "boxes" in node:
        _restore_body(obj, node, collection)
    return obj


def _restore_body(
    obj: bpy.types.Object, node: native.Record, collection: bpy.types.Collection
) -> None:
    fields = obj.sion_tower
    fields.own_body, fields.was_chunk = fields.subject, bool(node.get("is_chunk"))
    fields.fit_method = FIT_METHODS[int(node.get("fit_method", 0))]
    for rows in node.get("boxes", ()):
        box = build.collider_box(obj, collection)
        # Only this matrix can hold a shear.
        box.matrix_parent_inverse = _matrix(rows) @ Matrix.Scale(build.units_per_metre(), 4)


def _take_settings(scene: bpy.types.Scene, path: str, reply: native.Record) -> None:
    level = scene.sion_tower
    level_file.remember(scene, path)
    level.lighting = "CLASSIC" if reply["is_classic"] else "BLENDER"
    level.level_name = level.imported_name = reply["level_name"] or ""
    level.level_description = level.imported_description = reply["level_description"] or ""
    scene.world = build.world(reply["world"])
    if "ambient" in reply:
        scene.world["ambient"] = list(reply["ambient"])


class ImportScene(build.ObjectModeOperator, ImportHelper):
    """Open a level with its meshes, materials, lights, markers and navmesh"""

    bl_idname = "import_scene.sion_tower"
    bl_label = "Import Level"
    bl_options = {"UNDO"}

    filter_glob: StringProperty(default="*_scene.xml", options={"HIDDEN"})

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        path, scene = os.path.abspath(bpy.path.abspath(self.filepath)), context.scene
        reply = native.import_scene(path)
        level_id = os.path.basename(path).removesuffix(level_file.SCENE_SUFFIX)
        # Into another level, it only brings pieces.
        is_whole = not scene.objects or not settings.is_level(scene)
        if is_whole:
            scene = build.scene_of_its_own(context, level_id)
        collection = bpy.data.collections.new(level_id)
        meshes, warnings = build.meshes(reply), reply["warnings"]
        for node in reply["nodes"]:
            obj = _add_node(node, _data_of(node, reply, meshes), collection)
            if obj.type == "CAMERA":
                scene.camera = obj
            if native.parse_name(obj.name).role != native.parse_name(node["name"]).role:
                warnings.append(
                    f'"{node["name"]}" is taken or too long, so "{obj.name}" has no role'
                )
        scene.collection.children.link(collection)
        if is_whole and not scene.sion_tower.filepath:
            _take_settings(scene, path, reply)
        if is_whole or level_file.is_at(scene, path):
            ownership.keep(scene, reply["stamp"])
        return finish(self, f"Imported {len(reply['nodes'])} nodes", warnings)


def _menu_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.operator(ImportScene.bl_idname, text="Sion Tower Scene (.xml)")


CLASSES = (ImportScene,)


def register() -> None:
    bpy.types.TOPBAR_MT_file_import.append(_menu_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(_menu_entry)
