"""Bake Navmesh."""

import bpy
from bpy.props import FloatProperty

from . import build, live, native, roles
from .messages import finish, note_lines, reporting_failure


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


CLASSES = (BakeNavmesh,)
