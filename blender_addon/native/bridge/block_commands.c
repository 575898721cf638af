// Making, painting and meshing chunks. All of it stays in Blender's axes.
#include "native/blocks/terrain.h"
#include "native/blocks/tiles.h"
#include "native/bridge/commands.h"
#include "native/bridge/take_model.h"

typedef ST_LIST(st_chunk) chunks;

static chunks take_chunks(st_arena *arena, st_fields *arguments) {
    chunks all = {0};
    for (st_fields list = st_take_list(arguments); list.left;)
        ST_PUSH(arena, all, st_take_chunk(arena, &list));
    return all;
}

static void reply_chunk(st_reply *reply, const st_chunk *chunk) {
    cJSON *origin = st_json_array(reply->root, "origin"),
          *size = st_json_array(reply->root, "size");
    for (int axis = 0; axis < 3; axis++) {
        st_json_number(origin, NULL, chunk->origin.at[axis]);
        st_json_number(size, NULL, chunk->size.at[axis]);
    }
    st_reply_array(reply, reply->root, "cells", 'B', chunk->cells, st_chunk_count(chunk));
}

void st_serve_terrain(st_fields *arguments, st_reply *reply) {
    st_cell origin = st_take_cell(arguments);
    st_chunk chunk = st_chunk_new(reply->arena, origin, st_take_cell(arguments));
    st_terrain_options options = {.seed = st_take_index(arguments, ST_NONE)};
    options.scale = st_take_number(arguments);
    options.threshold = st_take_number(arguments);
    options.has_floor = st_take_flag(arguments);
    chunks others = take_chunks(reply->arena, arguments);
    st_generate_terrain(reply->arena, &chunk, options, others.items, others.count);
    reply_chunk(reply, &chunk);
}

void st_serve_paint(st_fields *arguments, st_reply *reply) {
    st_chunk chunk = st_take_chunk(reply->arena, arguments);
    st_cell origin = st_take_cell(arguments), size = st_take_cell(arguments);
    chunk = st_chunk_paint(reply->arena, &chunk, origin, size, st_take_flag(arguments));
    reply_chunk(reply, &chunk);
}

static void take_tiles(st_arena *arena, st_fields *arguments, st_tile_set *tiles) {
    size_t material_count = st_take_index(arguments, INT16_MAX);
    for (st_fields list = st_take_list(arguments); list.left;) {
        st_model_mesh *tile = ST_NEW(arena, st_model_mesh);
        *tile = st_take_mesh(arena, &list, material_count);
        for (unsigned mask = 0; mask < ST_ENCLOSED; mask++)
            if (st_equal(st_without_number(arena, tile->name), st_mask_name(arena, mask)))
                tiles->by_mask[mask] = tile;
    }
}

void st_serve_mesh_blocks(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    st_chunk chunk = st_take_chunk(arena, arguments);
    chunks others = take_chunks(arena, arguments);
    st_tile_set tiles = {.block_size = st_take_number(arguments)};
    take_tiles(arena, arguments, &tiles);
    st_chunk around = st_chunk_surround(arena, &chunk, others.items, others.count);
    st_block_mesh mesh = st_mesh_blocks(arena, &chunk, &around, &tiles);
    size_t count = mesh.triangles.triangle_count;
    st_reply_array(reply, reply->root, "positions", 'f', mesh.triangles.vertices,
                   mesh.triangles.vertex_count * sizeof(vec3s));
    st_reply_array(reply, reply->root, "corners", 'i', mesh.triangles.indices,
                   3 * count * sizeof(uint32_t));
    st_reply_array(reply, reply->root, "normals", 'f', mesh.normals.items,
                   3 * count * sizeof(vec3s));
    st_reply_array(reply, reply->root, "uvs", 'f', mesh.uvs.items, 3 * count * sizeof(vec2s));
    st_reply_array(reply, reply->root, "slots", 'i', mesh.slots.items, count * sizeof(uint32_t));
    cJSON *built_in = st_json_array(reply->root, "built_in");
    for (unsigned mask = 0; mask < ST_ENCLOSED; mask++)
        if (mesh.uses_built_in[mask])
            st_json_string(arena, built_in, NULL, st_mask_name(arena, mask));
}
