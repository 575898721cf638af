#include "ogre/edge_list.h"

#include "geometry/topology.h"

uint32_t *st_pair_sides(st_arena *arena, const st_triangles *welded) {
    const uint32_t *ring = st_link_sides(arena, welded);
    size_t count = 3 * welded->triangle_count;
    uint32_t *partners = memset(ST_ARRAY(arena, uint32_t, count), 0xFF, count * sizeof *partners);
    for (uint32_t side = 0; side < count; side++) {
        uint32_t other = ring[side];
        if (partners[side] == ST_NONE && partners[other] == ST_NONE &&
            welded->indices[side] != welded->indices[other]) {
            partners[side] = other;
            partners[other] = side;
        }
    }
    return partners;
}

st_edge_list st_edge_list_of(st_arena *arena, const st_triangles *welded,
                             const uint32_t *partners) {
    size_t count = welded->triangle_count;
    st_edge_list list = {
        {.triangle_count = count, .group_count = 1, .most_vertices = welded->vertex_count},
        ST_ARRAY(arena, vec4s, count),
        ST_ARRAY(arena, st_edge, 3 * count)};
    for (size_t i = 0; i < count; i++) {
        vec3s normal = st_triangle_normal(welded, i);
        list.planes[i] = glms_vec4(normal, -glms_vec3_dot(normal, st_corner(welded, i, 0)));
    }
    for (uint32_t side = 0; side < 3 * count; side++)
        if (partners[side] > side)
            list.edges[list.size.edge_count++] =
                (st_edge){{side / 3, partners[side] == ST_NONE ? ST_NONE : partners[side] / 3}};
    return list;
}
