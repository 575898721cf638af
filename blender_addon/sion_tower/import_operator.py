"""File > Import > Sion Tower Scene."""

from pathlib import Path

import bpy
from bpy.props import StringProperty
from bpy_extras.io_utils import ImportHelper
from mathutils import Matrix

from . import build, native, roles, settings
from .messages import finish, reporting_failure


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


def _add_node(
    node: native.Record, data: bpy.types.ID | None, collection: bpy.types.Collection
) -> bpy.types.Object:
    obj, name = build.place(node["name"], data, collection), native.parse_name(node["name"])
    # Where the name was taken, Blender's suffix may have replaced the time.
    if obj.name != node["name"] and name.role == "enemy" and name.seconds is not None:
        roles.rename(obj, "enemy", name.subject, int(name.seconds))
    matrix = Matrix([node["matrix"][row : row + 4] for row in range(0, 16, 4)])
    matrix.translation *= build.units_per_metre()
    obj.matrix_world = matrix
    return obj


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
