// Draws each block as the tile of its mask.
#pragma once

#include "native/blocks/chunk.h"
#include "native/records/records.h"

typedef struct {
    float block_size;
    // The designer's, about their origins and of the block's size. NULL for the built-in tile.
    const st_blender_mesh *by_mask[ST_ENCLOSED + 1];
} st_tile_set;

// From the chunk's lowest corner. The arrays beside `triangles` are by corner, but for `slots`.
typedef struct {
    st_triangles triangles;
    ST_LIST(vec3s) normals;
    ST_LIST(vec2s) uvs;
    ST_LIST(uint32_t) slots;
    bool uses_built_in[ST_ENCLOSED + 1];
} st_block_mesh;

// `around` is the chunk, widened by one cell with its neighbours' blocks.
st_block_mesh st_mesh_blocks(st_arena *arena, const st_chunk *chunk, const st_chunk *around,
                             const st_tile_set *tiles);
