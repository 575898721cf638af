"""Draw, fill and generate blocks."""

import math
from collections.abc import Callable, Sequence

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import BoolProperty, FloatProperty, IntProperty, IntVectorProperty
from mathutils import Vector
from mathutils.geometry import intersect_line_plane

from ..core import native
from ..core.records import BlockEdit, Chunk, Mesh, TerrainOptions
from ..gather.meshes.table import MeshTable
from ..host import pointer
from ..host.messages import finish
from ..importing import build
from ..stored import chunks, roles
from .base import ObjectModeOperator

Cell = Sequence[int]


def _all_chunks(context: bpy.types.Context, size: float | None = None) -> list[bpy.types.Object]:
    found = [obj for obj in context.view_layer.objects if chunks.is_chunk(obj) and not obj.library]
    return [obj for obj in found if size is None or math.isclose(chunks.block_size(obj), size)]


def _new_size(context: bpy.types.Context) -> float:
    return float(context.scene.sion_tower.block_size * build.units_per_metre())


def _cell_at(point: Vector, size: float) -> list[int]:
    return [math.floor(it / size + 1e-3) for it in point]


def _read_tiles(context: bpy.types.Context) -> tuple[list[Mesh], list[bpy.types.Material]]:
    collection, table = context.scene.sion_tower.tiles, MeshTable()
    objects = [obj for obj in collection.all_objects if obj.type == "MESH"] if collection else []
    depsgraph = context.evaluated_depsgraph_get()
    numbers = [table.add(obj.evaluated_get(depsgraph), is_drawn=True) for obj in objects]
    tiles = [
        table.meshes[number]._replace(name=obj.name)
        for obj, number in zip(objects, numbers, strict=True)
    ]
    return tiles, [it.source for it in table.surfaces]


def _new_chunk(context: bpy.types.Context) -> bpy.types.Object:
    obj = build.place(
        roles.free_name("body", "blocks"), bpy.data.meshes.new("blocks"), context.collection
    )
    obj.data.materials.append(
        bpy.data.materials.get("Blocks") or build.plain_material("Blocks", (0.35, 0.3, 0.26))
    )
    obj.sion_tower.own_body = "blocks"
    return obj


def _set_materials(mesh: bpy.types.Mesh, of_tiles: list[bpy.types.Material]) -> None:
    slots = mesh.materials
    wanted = [slots[0] if slots else None, *of_tiles]
    # For each change of a slot, Blender goes through all objects.
    if list(slots) != wanted:
        slots.clear()
        for material in wanted:
            slots.append(material)


def _edit(
    context: bpy.types.Context, size: float, command: Callable[[list[Chunk]], BlockEdit]
) -> tuple[BlockEdit, list[str]]:
    """Runs a command on the chunks of one block size. Warns if the designer's tiles lack some."""
    objects = _all_chunks(context, size)
    before = [chunks.read(it) for it in objects]
    edit = command(before)
    after = dict(enumerate(before)) | {it.number: it.chunk for it in edit.updates}
    (tiles, materials), missing = _read_tiles(context), set[str]()
    for number, chunk, neighbours in edit.updates:
        blocks = native.mesh_blocks(chunk, [after[it] for it in neighbours], size, tiles)
        missing.update(blocks.built_in if context.scene.sion_tower.tiles else ())
        obj = objects[number] if number < len(objects) else _new_chunk(context)
        if obj.data.users > 1:  # linked copies have other neighbours
            obj.data = obj.data.copy()
        chunks.write(obj, chunk, size)
        _set_materials(obj.data, materials)
        build.fill_mesh(obj.data, blocks.mesh, 1)
        if number == edit.filled:
            build.select(context, [obj])
    warning = translate("the tiles lack {masks}: the built-in ones stand in")
    return edit, [warning.format(masks=", ".join(sorted(missing)))] if missing else []


def _fill(
    context: bpy.types.Context, origin: Cell, extent: Cell, size: float, is_solid: bool
) -> list[str]:
    numbers = {it: number for number, it in enumerate(_all_chunks(context, size))}
    active = numbers.get(context.active_object)
    return _edit(
        context, size, lambda it: native.fill_blocks(it, active, origin, extent, is_solid)
    )[1]


class FillBlocks(ObjectModeOperator):
    """Fill or empty a box of blocks that starts at the 3D cursor"""

    bl_idname = "sion_tower.fill_blocks"
    bl_label = "Fill Blocks"

    size: IntVectorProperty(
        name="Size", description="In blocks", default=(4, 1, 2), min=1, max=256, subtype="XYZ"
    )
    remove: BoolProperty(name="Remove")

    def run(self, context: bpy.types.Context) -> None:
        size = _new_size(context)
        origin = _cell_at(context.scene.cursor.location, size)
        warnings = _fill(context, origin, list(self.size), size, not self.remove)
        finish(self, translate("{count} blocks").format(count=math.prod(self.size)), warnings)


class DrawBlocks(ObjectModeOperator):
    """Click to add a block, and Ctrl-click to remove one"""

    bl_idname = "sion_tower.draw_blocks"
    bl_label = "Draw Blocks"
    bl_options = {"UNDO"}

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        context.area.header_text_set(
            translate("Click: add a block. Ctrl-click: remove one. Esc: finish")
        )
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def _click(self, context: bpy.types.Context, event: bpy.types.Event) -> None:
        region = next(it for it in context.area.regions if it.type == "WINDOW")
        eye, ray = pointer.ray(region, context.space_data.region_3d, event.mouse_x, event.mouse_y)
        size = _new_size(context)
        is_hit, point, normal, _, obj, _ = context.scene.ray_cast(
            context.evaluated_depsgraph_get(), eye, ray
        )
        if not is_hit:
            normal = Vector((0, 0, 1))
            point = intersect_line_plane(eye, eye + ray, (0, 0, 0), normal)
        if point is None:
            return
        if is_hit and chunks.is_chunk(obj.original):
            size = chunks.block_size(obj.original)
        axis = max(range(3), key=lambda it: abs(normal[it]))
        point[axis] += math.copysign(size / 2, normal[axis]) * (-1 if event.ctrl else 1)
        for warning in _fill(context, _cell_at(point, size), (1, 1, 1), size, not event.ctrl):
            self.report({"WARNING"}, warning)

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if event.type in ("ESC", "RET", "RIGHTMOUSE"):
            context.area.header_text_set(None)
            return {"FINISHED"}
        if event.type == "LEFTMOUSE" and event.value == "PRESS":
            try:
                self._click(context, event)
            except RuntimeError as error:
                self.report({"ERROR"}, str(error))
        moves_view = event.type.startswith(("MIDDLEMOUSE", "WHEEL", "NUMPAD", "TRACKPAD", "NDOF"))
        return {"PASS_THROUGH" if moves_view else "RUNNING_MODAL"}


class GenerateTerrain(ObjectModeOperator):
    """Make walled terrain round the 3D cursor. Chunks of one seed go on from each other"""

    bl_idname = "sion_tower.generate_terrain"
    bl_label = "Generate Terrain"

    size: IntVectorProperty(
        name="Size", description="In blocks", default=(16, 16, 4), min=1, max=256, subtype="XYZ"
    )
    seed: IntProperty(name="Seed", min=0)
    scale: FloatProperty(
        name="Scale", description="The size of a feature, in blocks", default=6, min=1
    )
    threshold: FloatProperty(
        name="Threshold", description="The higher, the emptier", default=0.15, min=-1, max=1
    )
    use_floor: BoolProperty(
        name="Floor", description="Make it playable, on a floor at the height of 0", default=True
    )

    def run(self, context: bpy.types.Context) -> None:
        size, extent = _new_size(context), list(self.size)
        middle = _cell_at(context.scene.cursor.location, size)
        options = TerrainOptions(self.seed, self.scale, self.threshold, self.use_floor)
        edit, warnings = _edit(
            context, size, lambda it: native.add_terrain(it, middle, extent, options)
        )
        if edit.least_size:
            warnings.append(
                translate(
                    "terrain of under {size} blocks has no room for walls and open ground"
                ).format(size=edit.least_size)
            )
        count = edit.updates[-1].chunk.cells.count(1)
        finish(self, translate("{count} blocks").format(count=count), warnings)


class RebuildBlocks(ObjectModeOperator):
    """Snap every chunk to the grid and draw it again, after moving one or changing the tiles"""

    bl_idname = "sion_tower.rebuild_blocks"
    bl_label = "Rebuild Blocks"

    def run(self, context: bpy.types.Context) -> None:
        context.view_layer.update()
        sizes = [chunks.block_size(it) for it in _all_chunks(context)]
        warnings = [
            warning
            for size in dict.fromkeys(sizes)
            for warning in _edit(context, size, native.rebuild_blocks)[1]
        ]
        finish(self, translate("{count} chunks").format(count=len(sizes)), warnings)


CLASSES = (FillBlocks, DrawBlocks, GenerateTerrain, RebuildBlocks)
