"""Fit Body and Add Collider Box."""

from contextlib import suppress

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import BoolProperty, EnumProperty, StringProperty
from mathutils import Matrix, Vector

from ..core import native
from ..host.messages import finish, paragraph
from ..importing import build
from ..live import live_check
from ..stored import catalog_undo, level_file, roles
from .base import ObjectModeOperator

DIALOG_WIDTH = 300


def _body_object(context: bpy.types.Context) -> bpy.types.Object | None:
    obj = context.active_object
    if obj and obj.sion_tower.is_collider:
        obj = obj.parent
    return obj if obj and obj.type == "MESH" and obj.sion_tower.role in ("prop", "body") else None


class _BodyOperator(ObjectModeOperator):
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
    """Choose this mesh's collider, or share it with other levels as a type in the catalog"""

    bl_idname = "sion_tower.fit_body"
    bl_label = "Fit Body"
    # Without REGISTER, Adjust Last Operation would go to the operator before, and undo this one.
    bl_options = {"REGISTER", "UNDO"}

    method: EnumProperty(name="Shape", items=roles.FIT_ITEMS)
    share: BoolProperty(
        name="Share with Other Levels",
        description="Add the type to the catalog under its plain name",
        options={"SKIP_SAVE"},
    )
    replace: BoolProperty(
        name="Replace",
        description="Change the catalog's entry of this type, for every level that uses it",
        options={"SKIP_SAVE"},
    )
    users: StringProperty(options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        obj = _body_object(context)
        with suppress(RuntimeError):  # which execute reports
            body_type = obj.sion_tower.subject if obj else ""
            self.users = native.body_users(level_file.path_of(context.scene), body_type) or ""
        return set(context.window_manager.invoke_props_dialog(self, width=DIALOG_WIDTH))

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(self, "method")
        self.layout.prop(self, "share")
        self.layout.prop(self, "replace")
        if self.users:
            used = translate("Levels that use this type:")
            paragraph(self.layout, DIALOG_WIDTH, f"{used} {self.users}", "ERROR")

    def run(self, context: bpy.types.Context) -> None:
        obj = self.claim(context)
        obj.sion_tower.fit_method = self.method
        if self.share or self.replace:
            self._share(context, obj)
        else:
            obj.sion_tower.own_type = obj.sion_tower.subject
        live_check.request()

    def _share(self, context: bpy.types.Context, obj: bpy.types.Object) -> None:
        snapshot, options = live_check.gather_level(context)
        fit = native.fit_body(snapshot, options, roles.node_name(obj) or obj.name, self.replace)
        if options.path:
            catalog_undo.add(options.path, fit.changes)
        for each in (obj, *context.selected_objects):
            if each.sion_tower.own_type == obj.sion_tower.subject and not each.library:
                each.sion_tower.own_type = ""
        shared = (
            translate("; this changes {levels}, until you undo it").format(levels=fit.users)
            if fit.users
            else ""
        )
        finish(self, f"{obj.sion_tower.subject}: {fit.description}{shared}", [])


class AddColliderBox(_BodyOperator):
    """Add a box to move and scale by hand. A mesh that has boxes is solid only where they are"""

    bl_idname = "sion_tower.add_collider_box"
    bl_label = "Add Collider Box"

    def run(self, context: bpy.types.Context) -> None:
        obj = self.claim(context)
        low, high = Vector(obj.bound_box[0]), Vector(obj.bound_box[6])
        box = build.collider_box(obj, obj.users_collection[0])
        box.matrix_basis = Matrix.LocRotScale(
            (low + high) / 2, None, [max(it / 2, 0.01) for it in high - low]
        )
        build.select(context, [box])


CLASSES = (FitBody, AddColliderBox)
