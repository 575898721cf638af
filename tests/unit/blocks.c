#include "geometry/topology.h"
#include "native/blocks/terrain.h"
#include "native/blocks/tiles.h"
#include "unit/suite.h"

static const st_tile_set built_in = {.block_size = 1};

static st_block_mesh mesh_among(st_arena *arena, const st_chunk *chunk, const st_chunk *other) {
    st_chunk around = st_chunk_widen(arena, chunk, 1, other, other != NULL);
    return st_mesh_blocks(arena, chunk, &around, &built_in);
}

static size_t count_blocks(const st_chunk *chunk) {
    size_t count = 0;
    for (size_t i = 0; i < st_chunk_count(chunk); i++)
        count += chunk->cells[i];
    return count;
}

// No gaps: along every edge, as many sides run one way as the other. Returns the volume.
static float assert_closed(st_arena *arena, const st_triangles *mesh) {
    const uint32_t *ring = st_link_sides(arena, mesh);
    double volume = 0;
    for (uint32_t side = 0; side < 3 * mesh->triangle_count; side++) {
        int balance = 1;
        for (uint32_t other = ring[side]; other != side; other = ring[other])
            balance += mesh->indices[other] == mesh->indices[side] ? 1 : -1;
        ck_assert_int_eq(balance, 0);
        volume +=
            glms_vec3_dot(st_triangle_normal(mesh, side / 3), st_corner(mesh, side / 3, 0)) / 18;
    }
    return (float)volume;
}

TEST(each_of_the_64_masks_shows_just_its_open_sides_and_leaves_no_gap) {
    for (unsigned mask = 0; mask <= ST_ENCLOSED; mask++) {
        st_chunk middle = st_chunk_new(arena, (st_cell){0}, (st_cell){{1, 1, 1}});
        st_chunk all = st_chunk_new(arena, (st_cell){{-1, -1, -1}}, (st_cell){{3, 3, 3}});
        middle.cells[0] = *st_chunk_at(&all, middle.origin) = 1;
        for (int side = 0; side < ST_SIDES; side++)
            *st_chunk_at(&all, st_side_steps[side]) = mask >> side & 1;
        ck_assert_uint_eq(st_chunk_mask(&all, middle.origin), mask);
        st_block_mesh tile = mesh_among(arena, &middle, &all),
                      whole = mesh_among(arena, &all, NULL);
        unsigned shown = 0;
        ST_EACH (normal, tile.normals)
            for (int side = 0; side < ST_SIDES; side++)
                shown |= (unsigned)(glms_vec3_dot(*normal, st_cell_point(st_side_steps[side])) == 1)
                         << side;
        ck_assert_uint_eq(shown, ~mask & ST_ENCLOSED);
        ck_assert((tile.triangles.triangle_count == 0) == (mask == ST_ENCLOSED));
        ck_assert_float_eq_tol(assert_closed(arena, &whole.triangles) / (float)count_blocks(&all),
                               0.95F, 0.05F);
    }
}

TEST(masks_are_named_in_the_order_lrdubf) {
    st_chunk chunk = st_chunk_new(arena, (st_cell){{-1, -1, 0}}, (st_cell){{3, 2, 2}});
    memset(chunk.cells, 1, st_chunk_count(&chunk));
    ck_assert_str_eq(st_mask_name(arena, st_chunk_mask(&chunk, (st_cell){0})), "LR0U0F");
}

static bool is_open(const st_chunk *chunk, st_cell cell) {
    return st_chunk_at(chunk, cell) && !st_chunk_has(chunk, cell);
}

// Fills the open ground that a walker reaches, and returns how much there was.
static size_t walk_from(st_arena *arena, st_chunk *chunk, st_cell start) {
    static const st_cell steps[] = {{{1, 0, 0}}, {{-1, 0, 0}}, {{0, 1, 0}}, {{0, -1, 0}}};
    ST_LIST(st_cell) ahead = {0};
    size_t count = 0;
    for (ST_PUSH(arena, ahead, start); ahead.count;) {
        st_cell cell = ahead.items[--ahead.count];
        if (!st_chunk_at(chunk, cell))
            ck_abort_msg("the terrain has a gap in its wall");
        if (!is_open(chunk, cell))
            continue;
        *st_chunk_at(chunk, cell) = 1;
        count++;
        for (size_t i = 0; i < ST_COUNT(steps); i++)
            ST_PUSH(arena, ahead, st_cell_add(cell, steps[i]));
    }
    return count;
}

TEST(terrain_with_a_floor_is_one_walled_area_under_the_sky) {
    for (uint32_t seed = 0; seed < 300; seed++) {
        int width = (int)random_between(4, 49), depth = (int)random_between(4, 49);
        st_chunk chunk = st_chunk_new(arena, (st_cell){{-width / 2, -depth / 2, -1}},
                                      (st_cell){{width, depth, 4}});
        st_generate_terrain(
            arena, &chunk,
            (st_terrain_options){.seed = seed, .scale = 6, .threshold = 0.15F, .has_floor = true},
            NULL, 0);
        size_t area = (size_t)width * (size_t)depth, floating = 0;
        for (size_t i = area; i < st_chunk_count(&chunk); i++)
            floating += chunk.cells[i] && !chunk.cells[i - area];
        ck_assert_uint_eq(floating, 0);
        ck_assert(is_open(&chunk, (st_cell){{-1, -1, 0}}) && is_open(&chunk, (st_cell){0}));
        size_t walked = walk_from(arena, &chunk, (st_cell){0});
        ck_assert(walked >= 64 || 3 * walked >= (size_t)(width - 2) * (size_t)(depth - 2));
        ck_assert_ptr_null(memchr(chunk.cells, 0, 2 * area));
    }
}

static st_chunk terrain(st_arena *arena, int x, int width, uint32_t seed, float scale) {
    st_chunk chunk = st_chunk_new(arena, (st_cell){{x, -3, -4}}, (st_cell){{width, 9, 8}});
    st_generate_terrain(
        arena, &chunk,
        (st_terrain_options){.seed = seed, .scale = scale, .threshold = 0.05F, .has_floor = false},
        NULL, 0);
    return chunk;
}

TEST(neighbouring_chunks_join_without_a_seam) {
    for (uint32_t seed = 0; seed < 12; seed++) {
        st_chunk halves[] = {terrain(arena, -8, 8, seed, 1.5F + (float)seed),
                             terrain(arena, 0, 8, seed, 1.5F + (float)seed)};
        ST_LIST(vec3s) corners = {0};
        ST_LIST(uint32_t) indices = {0};
        for (int i = 0; i < 2; i++) {
            st_triangles part = mesh_among(arena, &halves[i], &halves[1 - i]).triangles;
            for (size_t j = 0; j < 3 * part.triangle_count; j++) {
                ST_PUSH(arena, indices, (uint32_t)corners.count);
                ST_PUSH(
                    arena, corners,
                    glms_vec3_add(part.vertices[part.indices[j]], st_cell_point(halves[i].origin)));
            }
        }
        st_triangles joined = st_weld(arena, (st_triangles){.vertices = corners.items,
                                                            .indices = indices.items,
                                                            .vertex_count = corners.count,
                                                            .triangle_count = corners.count / 3});
        ck_assert_float_gt(assert_closed(arena, &joined), 0);
    }
}

TEST(terrain_is_seeded_three_dimensional_and_has_no_lone_blocks) {
    st_chunk wide = terrain(arena, -8, 16, 7, 3), again = terrain(arena, -4, 12, 7, 3),
             other = terrain(arena, -8, 16, 7 + 256, 3);
    size_t overhangs = 0;
    for (size_t i = 0; i < st_chunk_count(&wide); i++) {
        st_cell cell = st_chunk_cell(&wide, i);
        ck_assert(!wide.cells[i] || st_chunk_mask(&wide, cell));
        ck_assert(cell.at[0] <= -4 || wide.cells[i] == st_chunk_has(&again, cell));
        overhangs += wide.cells[i] && cell.at[2] > -4 &&
                     !st_chunk_has(&wide, st_cell_add(cell, (st_cell){{0, 0, -1}}));
    }
    ck_assert_uint_gt(overhangs, 10);
    ck_assert_mem_ne(wide.cells, other.cells, st_chunk_count(&wide));
}
