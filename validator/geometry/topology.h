// How triangles join. Side `s` runs from indices[s] to indices[st_next_side(s)], in triangle s / 3.
#pragma once

#include "base/distinct.h"
#include "geometry/vector.h"

static inline uint32_t st_next_side(uint32_t side) {
    return side % 3 == 2 ? side - 2 : side + 1;
}

// The same triangles, with vertices that are equal as floats made one.
st_triangles st_weld(st_arena *arena, st_triangles mesh);

// The same, but a triangle that would use a vertex twice, which Blender forbids, gets three of its
// own.
st_triangles st_weld_editable(st_arena *arena, st_triangles loose);

// For each side, the next one between the same two vertices, as a ring. An open side is its own.
uint32_t *st_link_sides(st_arena *arena, const st_triangles *mesh);
