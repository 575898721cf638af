// A mesh's edge list: the triangles and edges that Ogre builds its shadow from.
#pragma once

#include "base/arena.h"
#include "geometry/vector.h"

typedef struct {
    size_t triangle_count, edge_count;
    size_t group_count;   // one for each set of vertices
    size_t most_vertices; // in one set
} st_edge_list_size;

// The triangles on an edge's two sides. The second is ST_NONE if the edge is open.
typedef struct {
    uint32_t triangles[2];
} st_edge;

typedef struct {
    st_edge_list_size size;
    vec4s *planes; // of each triangle
    st_edge *edges;
} st_edge_list;

// An edge joins two sides that run opposite ways. Returns each side's partner, or ST_NONE.
uint32_t *st_pair_sides(st_arena *arena, const st_triangles *welded);

// The edge list of these triangles, as one group.
st_edge_list st_edge_list_of(st_arena *arena, const st_triangles *welded, const uint32_t *partners);
