// Editing and meshing chunks. All of it stays in Blender's axes.
#include "geometry/spatial.h"
#include "native/blocks/terrain.h"
#include "native/blocks/tiles.h"
#include "native/convert/meshes.h"
#include "native/convert/uv_maps.h"

static st_cell checked(st_cell cell) {
    for (int axis = 0; axis < 3; axis++)
        if (cell.at[axis] < -ST_MAX_CELL || cell.at[axis] > ST_MAX_CELL)
            st_fail("blocks must lie within %d of the origin", ST_MAX_CELL);
    return cell;
}

static st_chunk unpacked(st_arena *arena, const st_stored_chunk *stored) {
    st_chunk chunk = st_chunk_new(arena, checked(stored->origin), checked(stored->size));
    if (stored->cells.size != st_chunk_count(&chunk))
        st_fail("a chunk's blocks do not match its size");
    memcpy(chunk.cells, stored->cells.data, stored->cells.size);
    return chunk;
}

typedef ST_LIST(st_stored_chunk) stored_chunks;

static st_stored_chunk packed(st_chunk chunk, bool is_terrain) {
    return (st_stored_chunk){.origin = chunk.origin,
                             .size = chunk.size,
                             .cells = {(const char *)chunk.cells, st_chunk_count(&chunk)},
                             .is_terrain = is_terrain};
}

static st_bounds bounds_of(st_cell origin, st_cell size) {
    return (st_bounds){st_cell_point(origin),
                       glms_vec3_add(st_cell_point(origin), st_cell_point(size))};
}

static bool touches(const st_stored_chunk *chunk, st_bounds area) {
    return st_bounds_meet(bounds_of(chunk->origin, chunk->size), area);
}

typedef struct {
    st_arena *arena;
    st_chunk_update update;
} neighbour_search;

static bool add_neighbour(void *context, uint32_t number) {
    neighbour_search *search = context;
    if (number != search->update.number)
        ST_PUSH(search->arena, search->update.neighbours, number);
    return false;
}

// A block's tile depends on the blocks beside it, so each chunk that touches the area is updated.
static st_block_edit edit_of(st_arena *arena, const st_stored_chunk *chunks, size_t count,
                             st_bounds area) {
    st_bounds *boxes = ST_ARRAY(arena, st_bounds, count);
    for (size_t i = 0; i < count; i++)
        boxes[i] = bounds_of(chunks[i].origin, chunks[i].size);
    const st_spatial *index = st_spatial_build(arena, boxes, count);
    st_block_edit edit = {.filled = ST_NONE};
    for (uint32_t i = 0; i < count; i++) {
        if (!st_bounds_meet(boxes[i], area))
            continue;
        neighbour_search search = {.arena = arena, .update = {.number = i, .chunk = chunks[i]}};
        st_spatial_find(index, boxes[i], add_neighbour, &search);
        ST_PUSH(arena, edit.updates, search.update);
    }
    return edit;
}

st_block_edit st_do_rebuild_blocks(st_arena *arena, const st_rebuild_blocks_call *call) {
    st_bounds everywhere = {glms_vec3_fill(-INFINITY), glms_vec3_fill(INFINITY)};
    return edit_of(arena, call->chunks.items, call->chunks.count, everywhere);
}

static void fill(st_arena *arena, st_stored_chunk *stored, const st_fill_blocks_call *call,
                 bool is_solid) {
    st_chunk chunk = unpacked(arena, stored);
    *stored = packed(st_chunk_fill(arena, &chunk, call->origin, call->size, is_solid),
                     stored->is_terrain);
}

st_block_edit st_do_fill_blocks(st_arena *arena, const st_fill_blocks_call *call) {
    st_bounds area = bounds_of(checked(call->origin), checked(call->size));
    stored_chunks chunks = {0};
    st_maybe_index owner = ST_NONE;
    for (uint32_t i = 0; i < call->chunks.count; i++) {
        ST_PUSH(arena, chunks, call->chunks.items[i]);
        if (!touches(ST_LAST(chunks), area))
            continue;
        fill(arena, ST_LAST(chunks), call, false); // no block may belong to two chunks
        if (call->is_solid && (owner == ST_NONE || i == call->active))
            owner = i;
    }
    if (call->is_solid && owner == ST_NONE) {
        owner = (uint32_t)chunks.count;
        ST_PUSH(arena, chunks, packed(st_chunk_new(arena, call->origin, call->size), false));
    }
    if (call->is_solid)
        fill(arena, &chunks.items[owner], call, true);
    st_block_edit edit = edit_of(arena, chunks.items, chunks.count, area);
    edit.filled = owner;
    return edit;
}

st_block_edit st_do_add_terrain(st_arena *arena, const st_add_terrain_call *call) {
    const int *middle = call->middle.at, *size = call->size.at, *least = st_least_playable_size.at;
    bool has_floor = call->options.has_floor;
    st_cell origin = {
        {middle[0] - size[0] / 2, middle[1] - size[1] / 2, has_floor ? -1 : middle[2]}};
    st_chunk made = st_chunk_new(arena, checked(origin), checked(call->size));
    st_bounds area = bounds_of(origin, call->size);
    ST_LIST(st_chunk) near = {0};
    ST_EACH (chunk, call->chunks) // the ground behind a wall is two cells away
        if (chunk->is_terrain && touches(chunk, st_bounds_grow(area, 1)))
            ST_PUSH(arena, near, unpacked(arena, chunk));
    st_generate_terrain(arena, &made, call->options, near.items, near.count);
    bool is_playable = has_floor && st_has_room_to_play(&made);
    stored_chunks chunks = {0};
    ST_EACH (chunk, call->chunks) {
        ST_PUSH(arena, chunks, *chunk);
        if (is_playable && chunk->is_terrain && touches(chunk, area)) {
            st_chunk opened = unpacked(arena, chunk);
            st_open_gates(&opened, &made);
            *ST_LAST(chunks) = packed(opened, true);
        }
    }
    ST_PUSH(arena, chunks, packed(made, true));
    st_block_edit edit = edit_of(arena, chunks.items, chunks.count, area);
    edit.filled = (uint32_t)call->chunks.count;
    if (has_floor && !is_playable)
        edit.least_size = st_format(arena, "%d x %d x %d", least[0], least[1], least[2]);
    return edit;
}

st_blocks_reply st_do_mesh_blocks(st_arena *arena, const st_mesh_blocks_call *call) {
    st_tile_set tiles = {.block_size = call->block_size};
    ST_EACH (tile, call->tiles)
        for (unsigned mask = 0; mask < ST_ENCLOSED; mask++)
            if (st_equal(st_without_number(arena, tile->name), st_mask_name(arena, mask)))
                tiles.by_mask[mask] = tile;
    st_chunk chunk = unpacked(arena, &call->chunk);
    ST_LIST(st_chunk) others = {0};
    ST_EACH (other, call->others)
        ST_PUSH(arena, others, unpacked(arena, other));
    st_chunk around = st_chunk_widen(arena, &chunk, 1, others.items, others.count);
    st_block_mesh made = st_mesh_blocks(arena, &chunk, &around, &tiles);
    st_blocks_reply reply = {.mesh = st_mesh_of(arena, "blocks", &made.triangles)};
    // The built-in tiles are flat.
    reply.mesh.corner_normals = call->tiles.count ? made.normals.items : NULL;
    st_add_uv_map(arena, &reply.mesh, st_uv_map_name(arena, 0), made.uvs.items);
    reply.mesh.triangle_slots = made.slots.items;
    for (unsigned mask = 0; mask < ST_ENCLOSED; mask++)
        if (made.uses_built_in[mask])
            ST_PUSH(arena, reply.built_in, st_mask_name(arena, mask));
    return reply;
}
