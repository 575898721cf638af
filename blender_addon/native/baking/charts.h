// Cuts a surface into charts: patches flat enough to be projected onto a plane.
#pragma once

#include "base/arena.h"
#include "geometry/vector.h"

typedef struct {
    ST_LIST(vec2s) sizes; // of each chart, which is at least as wide as it is tall
    uint32_t *chart_of;   // each triangle's; ST_NONE for one that is not wanted
    vec2s *points;        // of each triangle's corners, from its chart's corner
} st_charts;

// Triangles of one face are next to each other, and stay together. `starts_face` and `is_wanted`
// may be NULL, for all.
st_charts st_cut_charts(st_arena *arena, st_triangles mesh, const bool *starts_face,
                        const bool *is_wanted);
