"""File > Import > Sion Tower Scene."""

from pathlib import Path

import bpy
from bpy.props import StringProperty
from bpy_extras.io_utils import ImportHelper
from mathutils import Matrix

from . import build, native, roles, settings
from .messages import finish, reporting_failure
from .model import FIT_METHODS, Numbers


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


class ImportScene(build.ObjectModeOperator, ImportHelper):
    """Open a level with its meshes, materials, lights, markers and navmesh"""

    bl_idname = "import_scene.sion_tower"
    bl_label = "Import Level"
    bl_options = {"UNDO"}

    filter_glob: StringProperty(default="*_scene.xml", options={"HIDDEN"})

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        path, scene = bpy.path.abspath(self.filepath), context.scene
        reply = native.import_scene(path)
        collection = bpy.data.collections.new(Path(path).name.removesuffix(settings.SCENE_SUFFIX))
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
        if not scene.sion_tower.filepath:
            settings.remember_path(scene, path)
            scene.sion_tower.lighting = "CLASSIC" if reply["is_classic"] else "BLENDER"
            scene.sion_tower.level_name = reply["level_name"] or ""
            scene.sion_tower.level_description = reply["level_description"] or ""
            scene.world = build.world(reply["world"])
            if "ambient" in reply:
                scene.world["ambient"] = list(reply["ambient"])
        return finish(self, f"Imported {len(reply['nodes'])} nodes", warnings)


def _menu_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.operator(ImportScene.bl_idname, text="Sion Tower Scene (.xml)")


CLASSES = (ImportScene,)


def register() -> None:
    bpy.types.TOPBAR_MT_file_import.append(_menu_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(_menu_entry)
