"""Adding the media folder's pieces, and snapping them."""

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import EnumProperty, StringProperty

from ..importing import build
from ..palette import asset_library, media_pieces, piece_meshes, placing, stand_ins
from ..stored import level_file, roles
from .add import add_object, cursor, word_items
from .base import ObjectModeOperator, Operator


class AddPiece(ObjectModeOperator):
    """Add this piece of the media folder, on the floor under the 3D cursor"""

    bl_idname = "sion_tower.add_piece"
    bl_label = "Add Piece"

    piece: StringProperty(name="Piece", options={"HIDDEN"})

    @classmethod
    def description(
        cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties
    ) -> str:
        return str(translate("Add {name} at the 3D cursor").format(name=properties.piece))

    def run(self, context: bpy.types.Context) -> None:
        path = level_file.path_of(context.scene)
        build.select(context, [placing.add(context, path, self.piece, cursor(context))])


class AddBody(ObjectModeOperator):
    """Add a body from the catalog of the level's media folder, standing on the 3D cursor"""

    bl_idname = "sion_tower.add_body"
    bl_label = "Catalog Body"

    kind: EnumProperty(name="Kind", items=word_items("body"))

    def _find_mesh(self, scene: bpy.types.Scene) -> bpy.types.Mesh:
        alike = {
            it.data: None
            for it in scene.objects
            if it.type == "MESH"
            and (it.sion_tower.role, it.sion_tower.subject) == ("body", self.kind)
        }
        reply = piece_meshes.read(scene, level_file.path_of(scene), self.kind)
        own = [it for it in alike if not (reply.snapshot.meshes and stand_ins.is_stand_in(it))]
        if own:
            return max(own, key=lambda mesh: mesh.name == self.kind)
        if not reply.snapshot.meshes:
            raise RuntimeError(reply.warnings[0])
        return build.meshes(reply.snapshot)[0]

    def run(self, context: bpy.types.Context) -> None:
        if not self.kind:
            raise RuntimeError(
                translate("choose a level file in a media folder that has a catalog")
            )
        mesh = self._find_mesh(context.scene)
        obj = add_object(context, roles.free_name("body", self.kind), mesh, cursor(context))
        obj.location.z -= min((vertex.co.z for vertex in mesh.vertices), default=0)
        build.select(context, [obj])


class SnapPieces(ObjectModeOperator):
    """Put the selected walls and floors on the game's grid, and torches on the nearest wall"""

    bl_idname = "sion_tower.snap_pieces"
    bl_label = "Snap"

    def run(self, context: bpy.types.Context) -> None:
        context.view_layer.update()
        count = placing.snap(context, list(context.view_layer.objects.selected))
        if not count:
            raise RuntimeError(translate("select a straight wall, a floor or a torch first"))
        self.report({"INFO"}, translate("Pieces snapped: {count}").format(count=count))


def _browser(context: bpy.types.Context) -> bpy.types.Area:
    """One that is open already, or else a strip under the view."""
    areas = list(context.screen.areas)
    if found := next((it for it in areas if it.ui_type == "ASSETS"), None):
        return found
    bpy.ops.screen.area_split(direction="HORIZONTAL", factor=0.3)
    area = next(it for it in context.screen.areas if it not in areas)
    area.ui_type = "ASSETS"
    return area


def _show_library(address: int, name: str) -> float | None:
    """The browser may have been closed since, so it is looked up anew."""
    spaces = (it.spaces.active for screen in bpy.data.screens for it in screen.areas)
    space = next((it for it in spaces if it and it.as_pointer() == address), None)
    if space is None or space.type != "FILE_BROWSER":
        return None
    if space.params is None:  # until it has been drawn
        return 0.05
    is_renamed = hasattr(space.params, "asset_library_reference")
    setattr(space.params, "asset_library_reference" if is_renamed else "asset_library_ref", name)
    return None


class OpenAssetLibrary(Operator):
    """Open the pieces in Blender's Asset Browser, to drag them into the level"""

    bl_idname = "sion_tower.open_asset_library"
    bl_label = "Asset Library"

    def run(self, context: bpy.types.Context) -> None:
        path = level_file.path_of(context.scene)
        palette = media_pieces.palette(context.scene, path)
        if not path or not palette.pieces:
            raise RuntimeError(translate("choose a Level File in a media folder that has meshes"))
        name = asset_library.publish(path, palette).name
        if context.area and not bpy.app.background:
            address = _browser(context).spaces.active.as_pointer()
            bpy.app.timers.register(lambda: _show_library(address, name))


CLASSES = (AddPiece, AddBody, SnapPieces, OpenAssetLibrary)
