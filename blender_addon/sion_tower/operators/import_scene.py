"""File > Import > Sion Tower Scene or Model."""

import os

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import CollectionProperty, StringProperty
from bpy_extras.io_utils import ImportHelper
from mathutils import Matrix

from ..baking import imported_light
from ..core import native
from ..core.naming import SINGLE_ROLES, parse_name
from ..core.records import Body, Import, Object, WantedName
from ..exporting import ownership
from ..host import dropping
from ..host.messages import finish, reporting_failure
from ..importing import build, foreign_scene, models
from ..stored import level_file, roles, settings

EULER_ERROR = 2e-6


def _put(obj: bpy.types.Object, matrix: Matrix) -> None:
    """Near a quarter turn about Y, Euler angles may not hold a rotation."""
    obj.matrix_world = matrix
    wanted, held = matrix.to_3x3().normalized(), obj.matrix_basis.to_3x3().normalized()
    if max(abs(it) for row in wanted - held for it in row) > EULER_ERROR:
        obj.rotation_mode = "QUATERNION"
        obj.matrix_world = matrix


def _add_object(
    record: Object, data: bpy.types.ID | None, collection: bpy.types.Collection
) -> bpy.types.Object:
    obj = build.place(record.name, data, collection)
    _put(obj, build.matrix(record.world))
    if record.mesh_file:
        obj.sion_tower.mesh_file = record.mesh_file
    if record.body:
        _restore_body(obj, record.body, collection)
    return obj


def _give_times_back(node_names: dict[bpy.types.Object, str]) -> None:
    """Where an enemy's name was taken, Blender's suffix may have replaced the time."""
    meant = {obj: parse_name(it) for obj, it in node_names.items() if obj.name != it}
    roles.rename_all(
        {
            obj: WantedName("enemy", it.subject, int(it.seconds))
            for obj, it in meant.items()
            if it.role == "enemy" and it.seconds is not None
        }
    )


def _restore_body(obj: bpy.types.Object, body: Body, collection: bpy.types.Collection) -> None:
    fields = obj.sion_tower
    fields.own_body, fields.was_chunk = fields.subject, body.is_chunk
    fields.fit_method = body.method.upper()
    for rows in body.boxes:
        box = build.collider_box(obj, collection)
        # Only this matrix can hold a shear.
        box.matrix_parent_inverse = build.matrix(rows) @ Matrix.Scale(build.units_per_metre(), 4)


def _take_settings(scene: bpy.types.Scene, path: str, reply: Import) -> None:
    level = scene.sion_tower
    level_file.remember(scene, path)
    level.lighting = "CLASSIC" if reply.has_classic_lighting else "BLENDER"
    if reply.light_quality in (it[0] for it in settings.BAKED_LIGHTS):
        level.baked_light = reply.light_quality
    level.level_name = level.imported_name = reply.info.name
    level.level_description = level.imported_description = reply.info.description
    scene.world = build.world(reply.snapshot.world_colour)
    if reply.snapshot.ambient:
        scene.world["ambient"] = list(reply.snapshot.ambient)


def _import_level(context: bpy.types.Context, path: str) -> tuple[int, list[str]]:
    scene = context.scene
    reply = native.import_scene(path)
    level_id = os.path.basename(path).removesuffix(level_file.SCENE_SUFFIX)
    # Into another level, it only brings pieces.
    is_whole = not scene.objects or not settings.is_level(scene)
    if is_whole:
        scene = build.scene_of_its_own(context, level_id)
    collection = bpy.data.collections.new(level_id)
    meshes, warnings = build.meshes(reply.snapshot), list(reply.warnings)
    node_names = {
        _add_object(it, build.data_of(it, reply.snapshot, meshes), collection): it.name
        for it in reply.snapshot.objects
    }
    _give_times_back(node_names)
    if is_whole:
        # Of enemies that share a name, the first keeps it.
        firsts = {name: obj for obj, name in reversed(node_names.items())}
        roles.keep_node_names({obj: it for obj, it in node_names.items() if firsts[it] == obj})
    for obj, wanted in node_names.items():
        if obj.type == "CAMERA":
            scene.camera = obj
        role = parse_name(wanted).role
        is_second = not is_whole and role in SINGLE_ROLES and roles.find(scene, role)
        if is_second or parse_name(obj.name).role != role:
            warnings.append(
                translate('"{wanted}" is taken or too long, so "{name}" has no role').format(
                    wanted=wanted, name=obj.name
                )
            )
    scene.collection.children.link(collection)
    if is_whole and not scene.sion_tower.filepath:
        _take_settings(scene, path, reply)
        imported_light.remember(path)
    if is_whole or level_file.is_at(scene, path):
        ownership.keep(scene, reply.stamp)
    return len(reply.snapshot.objects), warnings


class ImportScene(build.ObjectModeOperator, ImportHelper):
    """Open a level, or a model with its skeleton and animations"""

    bl_idname = "import_scene.sion_tower"
    bl_label = "Import"
    bl_options = {"UNDO"}

    filter_glob: StringProperty(default="*_scene.xml;*.scene;*.mesh;*.mesh.xml", options={"HIDDEN"})
    directory: StringProperty(subtype="DIR_PATH", options={"HIDDEN", "SKIP_SAVE"})
    files: CollectionProperty(
        type=bpy.types.OperatorFileListElement, options={"HIDDEN", "SKIP_SAVE"}
    )

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        """Files that are dropped need no file browser."""
        if self.files:
            return self.execute(context)
        return set(ImportHelper.invoke(self, context, event))

    def _paths(self) -> list[str]:
        chosen = [os.path.join(self.directory, it.name) for it in self.files if it.name]
        return [os.path.abspath(bpy.path.abspath(it)) for it in chosen or [self.filepath]]

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        paths, summaries = self._paths(), []
        made: list[bpy.types.Object] = []
        warnings: list[str] = []
        failures: list[str] = []
        # A skeleton that is dropped with its mesh comes in with that mesh.
        if any(map(models.is_model, paths)):
            paths = [it for it in paths if not models.is_skeleton(it)]
        for path in paths:
            try:
                if models.is_model(path) or models.is_skeleton(path):
                    objects, said = models.import_model(context, path)
                    made += objects
                    summary = translate("Imported {name}").format(name=os.path.basename(path))
                else:
                    is_foreign = native.is_foreign_scene(path)
                    importer = foreign_scene.import_scene if is_foreign else _import_level
                    count, said = importer(context, path)
                    summary = translate("Imported {count} nodes").format(count=count)
            except RuntimeError as error:
                failures.append(str(error))
                continue
            summaries.append(summary)
            warnings += said
        if not summaries:
            raise RuntimeError("; ".join(failures))
        if made:
            context.view_layer.update()
            build.select(context, [it for it in made if it.name in context.view_layer.objects])
        if len(paths) > 1:
            summaries = [translate("Imported {count} files").format(count=len(summaries))]
        return finish(self, summaries[0], [*failures, *warnings])


def _menu_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.operator(ImportScene.bl_idname, text="Sion Tower Scene or Model (.xml, .mesh)")


CLASSES = (
    ImportScene,
    *dropping.handlers(ImportScene.bl_idname, "Sion Tower", (".mesh", ".xml", ".scene")),
)


def register() -> None:
    bpy.types.TOPBAR_MT_file_import.append(_menu_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(_menu_entry)
