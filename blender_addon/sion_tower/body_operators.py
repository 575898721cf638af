"""Fit Body, Add Collider Box and Bake Navmesh."""

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty
from mathutils import Matrix, Vector

from . import build, live, native, roles
from .messages import finish, note_lines, reporting_failure


def _body_object(context: bpy.types.Context) -> bpy.types.Object | None:
    obj = context.active_object
    if obj and obj.sion_tower.is_collider:
        obj = obj.parent
    return obj if obj and obj.type == "MESH" and obj.sion_tower.role in ("prop", "body") else None


class _BodyOperator(build.ObjectModeOperator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return context.mode == "OBJECT" and _body_object(context) is not None

    def claim(self, context: bpy.types.Context) -> bpy.types.Object:
        obj = _body_object(context)
        assert obj is not None
        obj.sion_tower.role = "body"
        obj.sion_tower.own_body = obj.sion_tower.subject
        return obj


class FitBody(_BodyOperator):
    """Make this mesh solid: add a fitted collider, or its collider boxes, to the catalog"""

    bl_idname = "sion_tower.fit_body"
    bl_label = "Fit Body"
    # A redo would find its own entry in the catalog.
    bl_options = {"UNDO"}

    method: EnumProperty(name="Shape", items=roles.FIT_ITEMS)
    replace: BoolProperty(
        name="Replace",
        description="Change the catalog's entry of this type, for every level that uses it",
        options={"SKIP_SAVE"},
    )

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        return set(context.window_manager.invoke_props_dialog(self, width=240))

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        obj = self.claim(context)
        obj.sion_tower.fit_method = self.method
        description = native.fit_body(*live.gather_level(context), obj.name, self.replace)
        live.request()
        return finish(self, f"{obj.sion_tower.subject}: {description}", [])


class AddColliderBox(_BodyOperator):
    """Add a box to move and scale by hand. Fit Body makes one body of all the mesh's boxes"""

    bl_idname = "sion_tower.add_collider_box"
    bl_label = "Add Collider Box"

    def execute(self, context: bpy.types.Context) -> set[str]:
        obj = self.claim(context)
        low, high = Vector(obj.bound_box[0]), Vector(obj.bound_box[6])
        box = build.place("collider", None, obj.users_collection[0])
        box.parent, box.empty_display_type = obj, "CUBE"
        box.matrix_basis = Matrix.LocRotScale(
            (low + high) / 2, None, [max(it / 2, 0.01) for it in high - low]
        )
        box.sion_tower.is_collider = obj.sion_tower.has_boxes = True
        build.select(context, [box])
        return {"FINISHED"}


class BakeNavmesh(build.ObjectModeOperator):
    """Make the navMesh object anew from the level's floors and obstacles"""

    bl_idname = "sion_tower.bake_navmesh"
    bl_label = "Bake Navmesh"

    agent_radius: FloatProperty(
        name="Agent Radius",
        description="How far enemies keep from obstacles, in metres",
        default=0.35,
        min=0,
        max=10,
    )
    agent_height: FloatProperty(
        name="Agent Height",
        description="The lowest gap that enemies walk under, in metres",
        default=1.5,
        min=0.2,
        max=10,
    )
    cell_size: FloatProperty(
        name="Cell Size",
        description="The grain of the bake, in metres; 0 chooses one",
        default=0,
        min=0,
        max=2,
    )

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        reply = native.bake(
            *live.gather_level(context), self.agent_radius, self.agent_height, self.cell_size
        )
        old = context.scene.objects.get("navMesh")
        collection = old.users_collection[0] if old else context.collection
        # A new object, since the old one's modifiers and parent would distort the bake.
        if old:
            mesh = old.data if old.type == "MESH" else None
            bpy.data.objects.remove(old)
            if mesh and not mesh.users:
                bpy.data.meshes.remove(mesh)
        name = roles.free_name("navMesh")
        build.place(
            name,
            build.fill_mesh(bpy.data.meshes.new(name), reply, build.units_per_metre()),
            collection,
        )
        return finish(
            self, f"Baked {len(reply['corners']) // 3} triangles", note_lines(reply["notes"])
        )


CLASSES = (FitBody, AddColliderBox, BakeNavmesh)
