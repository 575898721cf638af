"""Bake Navmesh, and Move Level to the Ground."""

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import FloatProperty

from ..core import native
from ..core.records import NavmeshRecipe, Note, WantedName
from ..host.messages import finish, note_lines
from ..importing import build
from ..live import baked_navmesh, live_check
from ..stored import roles
from .add import HEIGHTS
from .base import ObjectModeOperator


class BakeNavmesh(ObjectModeOperator):
    """Make the navMesh object anew from the level's floors and obstacles"""

    bl_idname = "sion_tower.bake_navmesh"
    bl_label = "Bake Navmesh"

    agent_radius: FloatProperty(
        name="Agent Radius",
        description="The least that enemies keep from obstacles, in metres",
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

    def run(self, context: bpy.types.Context) -> None:
        recipe = NavmeshRecipe(self.agent_radius, self.agent_height, self.cell_size)
        snapshot, options = live_check.gather_level(context)
        reply = native.make_navmesh(snapshot, options._replace(navmesh_recipe=None), recipe)
        old = roles.find(context.scene, "navMesh")
        is_whole = context.scene.sion_tower.scope != "COLLECTION"
        home = context.collection if is_whole else live_check.level_scope(context).collection
        own = {context.scene.collection, *context.scene.collection.children_recursive}
        holders = [it for it in old.users_collection if it in own] if old else []
        collection = holders[0] if holders else home
        # A new object, since the old one's modifiers and parent would distort the bake.
        if old and len(holders) < len(old.users_collection):  # another scene goes on using it
            for holder in holders:
                holder.objects.unlink(old)
        elif old:
            mesh = old.data if old.type == "MESH" else None
            bpy.data.objects.remove(old)
            if mesh and not mesh.users:
                bpy.data.meshes.remove(mesh)
        # A second navmesh in this scene is for the check to speak of.
        name = native.free_names([WantedName("navMesh", "", 0)], bpy.data.objects.keys())[0]
        build.place(name, baked_navmesh.fill(bpy.data.meshes.new(name), reply, recipe), collection)
        count = len(reply.mesh.triangle_corners) // 3
        finish(
            self, translate("Baked {count} triangles").format(count=count), note_lines(reply.notes)
        )


class GroundLevel(ObjectModeOperator):
    """Move everything so that the floor is at height 0, where the game keeps its characters"""

    bl_idname = "sion_tower.ground_level"
    bl_label = "Move Level to the Ground"

    def run(self, context: bpy.types.Context) -> None:
        scene, unit = context.scene, build.units_per_metre()
        snapshot, options = live_check.gather_level(context)
        height = native.floor_height(snapshot, options._replace(navmesh_recipe=None))
        recipe = options.navmesh_recipe
        for obj in scene.objects:
            if not obj.parent and not obj.library:
                obj.location.z -= height * unit
        context.view_layer.update()
        player = roles.find(scene, "player")
        if player:
            player.matrix_world.translation.z = HEIGHTS["player"] * unit
        if recipe and recipe.sources:
            bpy.ops.sion_tower.bake_navmesh(
                agent_radius=recipe.agent_radius,
                agent_height=recipe.agent_height,
                cell_size=recipe.cell_size,
            )
        linked = [
            Note(translate("linked from a library, so it stays"), it.name)
            for it in scene.objects
            if it.library and not it.parent
        ]
        summary = translate("Moved the level by {metres:g} m").format(metres=-height)
        finish(self, summary, note_lines(linked))


CLASSES = (BakeNavmesh, GroundLevel)
