// Convex outlines on the ground plan.
#pragma once

#include "geometry/shape.h"

enum { ST_MOST_OUTLINE_CORNERS = 32 };

typedef struct {
    vec3s corners[ST_MOST_OUTLINE_CORNERS];
    size_t count;
} st_outline;

// Sorts `points`, of which there is at least one; `hull` has room for twice as many.
size_t st_convex_hull(vec3s *points, size_t count, vec3s *hull);

// What a box or sphere covers between two heights. It has no corners if that is nothing.
st_outline st_shape_slice(const st_shape *shape, float low, float high);

bool st_outlines_overlap(const st_outline *a, const st_outline *b);
