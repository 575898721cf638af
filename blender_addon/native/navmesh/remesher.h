// A flat mesh that is being reworked. It is changed in passes: each pass starts by indexing it, and
// leaves alone what it has touched, so no change has to keep the index right.
#pragma once

#include "geometry/topology.h"
#include "native/navmesh/remesh.h"

typedef struct {
    st_arena *arena, *scratch;
    const st_remeshing *how;
    st_points vertices;
    ST_LIST(uint32_t) indices; // a triangle that is gone starts with ST_NONE
    // Of the pass:
    uint32_t side_count;
    const uint32_t *ring;        // see st_link_sides
    const uint32_t *first_side;  // that starts at each vertex
    const uint32_t *next_around; // the next side that starts at the same vertex, or ST_NONE
    const uint8_t *open_sides;   // how many start at each vertex: 0 inside the mesh
    bool *is_touched;            // for each triangle
} st_remesher;

static inline uint32_t st_previous_side(uint32_t side) {
    return st_next_side(st_next_side(side));
}

static inline vec3s st_side_start(const st_remesher *self, uint32_t side) {
    return self->vertices.items[self->indices.items[side]];
}

static inline vec3s st_side_end(const st_remesher *self, uint32_t side) {
    return st_side_start(self, st_next_side(side));
}

// 1 for an equilateral triangle that faces up, 0 for a flat one, negative for one that faces down.
static inline float st_fairness(vec3s a, vec3s b, vec3s c) {
    const float twice_root_three = 3.4641016F;
    float squares =
        glms_vec3_distance2(a, b) + glms_vec3_distance2(b, c) + glms_vec3_distance2(c, a);
    return squares > 0 ? twice_root_three * (float)st_flat_area(a, b, c) / squares : 0;
}

// How long a side is, against the length that is wanted there.
float st_stretch_of(const st_remesher *self, vec3s from, vec3s to);

#define ST_LONGEST_STRETCH 1.4F

// Merges the ends of a side, if that leaves a sound mesh. Returns whether it did.
bool st_try_collapse(st_remesher *self, uint32_t side);
