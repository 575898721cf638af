"""Fit Body and Add Collider Box."""

import bpy
from bpy.props import BoolProperty, EnumProperty
from mathutils import Matrix, Vector

from . import build, live, native, roles
from .messages import finish, reporting_failure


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
    """Add a box to move and scale by hand. A mesh that has boxes is solid only where they are"""

    bl_idname = "sion_tower.add_collider_box"
    bl_label = "Add Collider Box"

    def execute(self, context: bpy.types.Context) -> set[str]:
        obj = self.claim(context)
        low, high = Vector(obj.bound_box[0]), Vector(obj.bound_box[6])
        box = build.collider_box(obj, obj.users_collection[0])
        box.matrix_basis = Matrix.LocRotScale(
            (low + high) / 2, None, [max(it / 2, 0.01) for it in high - low]
        )
        build.select(context, [box])
        return {"FINISHED"}


CLASSES = (FitBody, AddColliderBox)
