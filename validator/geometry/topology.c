#include "geometry/topology.h"

st_triangles st_weld(st_arena *arena, st_triangles mesh) {
    st_triangles welded = {.vertices = ST_ARRAY(arena, vec3s, mesh.vertex_count),
                           .indices = ST_ARRAY(arena, uint32_t, 3 * mesh.triangle_count),
                           .triangle_count = mesh.triangle_count};
    // Adding zero turns -0 into 0, whose bytes differ.
    for (size_t i = 0; i < mesh.vertex_count; i++)
        welded.vertices[i] = glms_vec3_adds(mesh.vertices[i], 0.0F);
    const uint32_t *numbers = st_number_distinct(arena, welded.vertices, mesh.vertex_count,
                                                 sizeof(vec3s), &welded.vertex_count);
    for (size_t i = 0; i < mesh.vertex_count; i++)
        welded.vertices[numbers[i]] = welded.vertices[i];
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++)
        welded.indices[i] = numbers[mesh.indices[i]];
    return welded;
}

static uint32_t lower_end(const st_triangles *mesh, uint32_t side) {
    uint32_t from = mesh->indices[side], to = mesh->indices[st_next_side(side)];
    return from < to ? from : to;
}

// Sides are listed by their lower vertex. Within one list, the higher vertex tells which are twins.
uint32_t *st_link_sides(st_arena *arena, const st_triangles *mesh) {
    uint32_t side_count = (uint32_t)(3 * mesh->triangle_count);
    uint32_t *ring = ST_ARRAY(arena, uint32_t, side_count);
    st_arena *scratch = st_subarena(arena);
    uint32_t *first = ST_ARRAY(scratch, uint32_t, mesh->vertex_count);
    uint32_t *seen_to = ST_ARRAY(scratch, uint32_t, mesh->vertex_count);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        first[vertex] = seen_to[vertex] = ST_NONE;
    for (uint32_t side = side_count; side-- > 0;) {
        uint32_t lower = lower_end(mesh, side);
        ring[side] = first[lower];
        first[lower] = side;
    }
    for (uint32_t lower = 0; lower < mesh->vertex_count; lower++) {
        for (uint32_t side = first[lower], next; side != ST_NONE; side = next) {
            next = ring[side];
            uint32_t higher = mesh->indices[side] ^ mesh->indices[st_next_side(side)] ^ lower;
            uint32_t twin = seen_to[higher];
            ring[side] = side;
            if (twin != ST_NONE && lower_end(mesh, twin) == lower) {
                ring[side] = ring[twin];
                ring[twin] = side;
            }
            seen_to[higher] = side;
        }
    }
    st_arena_clear(scratch);
    return ring;
}

st_triangles st_weld_editable(st_arena *arena, st_triangles loose) {
    st_triangles mesh = st_weld(arena, loose);
    ST_LIST(vec3s) vertices = {0};
    for (size_t i = 0; i < mesh.vertex_count; i++)
        ST_PUSH(arena, vertices, mesh.vertices[i]);
    for (uint32_t *corners = mesh.indices; corners < mesh.indices + 3 * mesh.triangle_count;
         corners += 3) {
        bool repeats =
            corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0];
        for (int i = 0; i < 3 && repeats; i++) {
            ST_PUSH(arena, vertices, mesh.vertices[corners[i]]);
            corners[i] = (uint32_t)vertices.count - 1;
        }
    }
    return (st_triangles){.vertices = vertices.items,
                          .indices = mesh.indices,
                          .vertex_count = vertices.count,
                          .triangle_count = mesh.triangle_count};
}
