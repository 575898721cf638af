"""Draw, fill and generate blocks."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import bpy
from bpy.app.translations import pgettext_iface as translate
from bpy.props import BoolProperty, FloatProperty, IntProperty, IntVectorProperty
from bpy_extras.view3d_utils import region_2d_to_origin_3d, region_2d_to_vector_3d
from mathutils import Vector
from mathutils.geometry import intersect_line_plane

from ..core import native
from ..core.records import Chunk, Mesh, TerrainOptions
from ..gather.meshes.table import MeshTable
from ..host.messages import finish, reporting_failure
from ..importing import build
from ..stored import chunks, roles

Cell = Sequence[int]

# A floor, a wall all round, and a way two blocks wide.
SMALLEST_PLAYABLE = (4, 4, 2)

# In blocks along a side.
_DISTRICT = 8


def _all_chunks(context: bpy.types.Context, size: float | None = None) -> list[bpy.types.Object]:
    found = [obj for obj in context.view_layer.objects if chunks.is_chunk(obj) and not obj.library]
    return [obj for obj in found if size is None or math.isclose(chunks.block_size(obj), size)]


def _new_size(context: bpy.types.Context) -> float:
    return float(context.scene.sion_tower.block_size * build.units_per_metre())


def _cell_at(point: Vector, size: float) -> list[int]:
    return [math.floor(it / size + 1e-3) for it in point]


def _touches(chunk: Chunk, origin: Cell, size: Cell, margin: int) -> bool:
    spans = zip(chunk.origin, chunk.size, origin, size, strict=True)
    return all(
        low - margin < start + length and start - margin < low + extent
        for low, extent, start, length in spans
    )


def _districts(chunk: Chunk) -> Iterator[tuple[int, ...]]:
    """The large cubes of the grid that a chunk touches. Neighbours always have one in common."""
    spans = zip(chunk.origin, chunk.size, strict=True)
    return itertools.product(
        *(range(low // _DISTRICT, (low + extent) // _DISTRICT + 1) for low, extent in spans)
    )


def _with_neighbours(
    context: bpy.types.Context, objects: list[bpy.types.Object]
) -> Iterator[tuple[Chunk, list[Chunk]]]:
    """The chunk of each of these, and the others of its block size that may touch it."""
    places = {it: place for place, it in enumerate(_all_chunks(context))}
    read, sizes = [*map(chunks.read, places)], [*map(chunks.block_size, places)]
    by_district = defaultdict(list)
    for place, chunk in enumerate(read):
        for district in _districts(chunk):
            by_district[district].append(place)
    for own in (places[it] for it in objects):
        near = set().union(*(by_district[it] for it in _districts(read[own]))) - {own}
        yield read[own], [read[it] for it in near if math.isclose(sizes[it], sizes[own])]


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


def _remesh(context: bpy.types.Context, objects: list[bpy.types.Object]) -> list[str]:
    """Returns a warning if the designer's tiles lack some."""
    tiles, materials = _read_tiles(context)
    missing: set[str] = set()
    for obj, (chunk, others) in zip(objects, _with_neighbours(context, objects), strict=True):
        blocks = native.mesh_blocks(chunk, others, chunks.block_size(obj), tiles)
        missing.update(blocks.built_in)
        slots = obj.data.materials
        wanted = [slots[0] if slots else None, *materials]
        # For each change of a slot, Blender goes through all objects.
        if list(slots) != wanted:
            slots.clear()
            for material in wanted:
                slots.append(material)
        build.fill_mesh(obj.data, blocks.mesh, 1)
    has_gaps = missing and context.scene.sion_tower.tiles
    return (
        [
            translate("the tiles lack {masks}: the built-in ones stand in").format(
                masks=", ".join(sorted(missing))
            )
        ]
        if has_gaps
        else []
    )


def _store(
    context: bpy.types.Context, obj: bpy.types.Object | None, chunk: Chunk, size: float
) -> bpy.types.Object:
    if obj is None:
        obj = build.place(
            roles.free_name("body", "blocks"), bpy.data.meshes.new("blocks"), context.collection
        )
        obj.data.materials.append(
            bpy.data.materials.get("Blocks") or build.plain_material("Blocks", (0.35, 0.3, 0.26))
        )
        obj.sion_tower.own_body = "blocks"
    elif obj.data.users > 1:  # linked copies have other neighbours
        obj.data = obj.data.copy()
    chunks.write(obj, chunk, size)
    return obj


def _remesh_around(
    context: bpy.types.Context, origin: Cell, extent: Cell, size: float
) -> list[str]:
    context.view_layer.update()
    return _remesh(
        context,
        [it for it in _all_chunks(context, size) if _touches(chunks.read(it), origin, extent, 1)],
    )


def paint(
    context: bpy.types.Context, origin: Cell, extent: Cell, size: float, is_solid: bool
) -> list[str]:
    """Adds to the active chunk or to one that is touched, else to a new one."""
    near = [it for it in _all_chunks(context, size) if _touches(chunks.read(it), origin, extent, 1)]
    # No cell may belong to two chunks.
    for obj in near:
        _store(context, obj, native.paint(chunks.read(obj), origin, extent, False), size)
    if is_solid:
        owner = context.active_object if context.active_object in near else next(iter(near), None)
        before = chunks.read(owner) if owner else Chunk(origin, (1, 1, 1), b"\0")
        build.select(
            context, [_store(context, owner, native.paint(before, origin, extent, True), size)]
        )
    return _remesh_around(context, origin, extent, size)


class FillBlocks(build.ObjectModeOperator):
    """Fill or empty a box of blocks that starts at the 3D cursor"""

    bl_idname = "sion_tower.fill_blocks"
    bl_label = "Fill Blocks"

    size: IntVectorProperty(
        name="Size", description="In blocks", default=(4, 1, 2), min=1, max=256, subtype="XYZ"
    )
    remove: BoolProperty(name="Remove")

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        size = _new_size(context)
        warnings = paint(
            context,
            _cell_at(context.scene.cursor.location, size),
            list(self.size),
            size,
            not self.remove,
        )
        return finish(
            self, translate("{count} blocks").format(count=math.prod(self.size)), warnings
        )


class DrawBlocks(build.ObjectModeOperator):
    """Click to add a block, and Ctrl-click to remove one"""

    bl_idname = "sion_tower.draw_blocks"
    bl_label = "Draw Blocks"
    bl_options = {"UNDO"}

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        context.area.header_text_set(
            bpy.app.translations.pgettext_iface(
                translate("Click: add a block. Ctrl-click: remove one. Esc: finish")
            )
        )
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def _click(self, context: bpy.types.Context, event: bpy.types.Event) -> None:
        region = next(it for it in context.area.regions if it.type == "WINDOW")
        view = (
            region,
            context.space_data.region_3d,
            (event.mouse_x - region.x, event.mouse_y - region.y),
        )
        eye, ray, size = (
            region_2d_to_origin_3d(*view),
            region_2d_to_vector_3d(*view),
            _new_size(context),
        )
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
        for warning in paint(context, _cell_at(point, size), (1, 1, 1), size, not event.ctrl):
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


def _open_towards(
    context: bpy.types.Context, chunk: Chunk, objects: list[bpy.types.Object]
) -> None:
    """Where new terrain is open at its edge, the wall of the terrain beside it gives way."""
    (west, south, floor), (width, depth, _) = chunk.origin, chunk.size
    edges = [(x, y, x, y + out) for x in range(width) for y, out in ((0, -1), (depth - 1, 1))]
    edges += [(x, y, x + out, y) for y in range(depth) for x, out in ((0, -1), (width - 1, 1))]
    gates = [
        (west + beyond_x, south + beyond_y, floor + 1)
        for x, y, beyond_x, beyond_y in edges
        if not chunk.cells[(depth + y) * width + x]
    ]
    for obj in objects:
        before = after = chunks.read(obj)
        column = (1, 1, before.size[2])
        for gate in gates:
            if _touches(before, gate, column, 0):
                after = native.paint(after, gate, column, False)
        if after.cells != before.cells:
            _store(context, obj, after, chunks.block_size(obj))


class GenerateTerrain(build.ObjectModeOperator):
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

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        size, extent = _new_size(context), list(self.size)
        origin = _cell_at(context.scene.cursor.location, size)
        origin = [
            origin[0] - extent[0] // 2,
            origin[1] - extent[1] // 2,
            -1 if self.use_floor else origin[2],
        ]
        terrain = [it for it in _all_chunks(context, size) if chunks.is_terrain(it)]
        others = [chunks.read(it) for it in terrain]
        options = TerrainOptions(self.seed, self.scale, self.threshold, self.use_floor)
        chunk = native.terrain(origin, extent, options, others)
        has_room = all(it >= least for it, least in zip(extent, SMALLEST_PLAYABLE, strict=True))
        if self.use_floor and has_room:
            _open_towards(context, chunk, terrain)
        made = _store(context, None, chunk, size)
        chunks.mark_as_terrain(made)
        build.select(context, [made])
        warnings = _remesh_around(context, origin, extent, size)
        if self.use_floor and not has_room:
            least = " x ".join(map(str, SMALLEST_PLAYABLE))
            warnings.append(
                translate(
                    "terrain of under {size} blocks has no room for walls and open ground"
                ).format(size=least)
            )
        return finish(
            self, translate("{count} blocks").format(count=chunk.cells.count(1)), warnings
        )


class RebuildBlocks(build.ObjectModeOperator):
    """Snap every chunk to the grid and draw it again, after moving one or changing the tiles"""

    bl_idname = "sion_tower.rebuild_blocks"
    bl_label = "Rebuild Blocks"

    @reporting_failure
    def execute(self, context: bpy.types.Context) -> set[str]:
        context.view_layer.update()
        objects = [
            _store(context, it, chunks.read(it), chunks.block_size(it))
            for it in _all_chunks(context)
        ]
        return finish(
            self, translate("{count} chunks").format(count=len(objects)), _remesh(context, objects)
        )


CLASSES = (FillBlocks, DrawBlocks, GenerateTerrain, RebuildBlocks)
