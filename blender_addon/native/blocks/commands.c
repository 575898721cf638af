// Making, painting and meshing chunks. All of it stays in Blender's axes.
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

static st_chunk *all_unpacked(st_arena *arena, const st_stored_chunk *stored, size_t count) {
    st_chunk *chunks = ST_ARRAY(arena, st_chunk, count);
    for (size_t i = 0; i < count; i++)
        chunks[i] = unpacked(arena, &stored[i]);
    return chunks;
}

static st_stored_chunk packed(st_chunk chunk) {
    return (st_stored_chunk){
        chunk.origin, chunk.size, {(const char *)chunk.cells, st_chunk_count(&chunk)}};
}

st_stored_chunk st_do_terrain(st_arena *arena, const st_terrain_call *call) {
    st_chunk chunk = st_chunk_new(arena, checked(call->origin), checked(call->size));
    st_generate_terrain(arena, &chunk, call->options,
                        all_unpacked(arena, call->others.items, call->others.count),
                        call->others.count);
    return packed(chunk);
}

st_stored_chunk st_do_paint(st_arena *arena, const st_paint_call *call) {
    st_chunk chunk = unpacked(arena, &call->chunk);
    return packed(
        st_chunk_paint(arena, &chunk, checked(call->origin), checked(call->size), call->is_solid));
}

st_blocks_reply st_do_mesh_blocks(st_arena *arena, const st_mesh_blocks_call *call) {
    st_tile_set tiles = {.block_size = call->block_size};
    ST_EACH (tile, call->tiles)
        for (unsigned mask = 0; mask < ST_ENCLOSED; mask++)
            if (st_equal(st_without_number(arena, tile->name), st_mask_name(arena, mask)))
                tiles.by_mask[mask] = tile;
    st_chunk chunk = unpacked(arena, &call->chunk);
    st_chunk around = st_chunk_surround(arena, &chunk,
                                        all_unpacked(arena, call->others.items, call->others.count),
                                        call->others.count);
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
