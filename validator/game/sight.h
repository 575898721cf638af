// Whether the game thinks that one triangle's centre can be seen from another's.
#pragma once

#include "geometry/surface.h"

typedef struct st_sight st_sight;

typedef enum {
    ST_OUT_OF_SIGHT,
    ST_IN_SIGHT,
    ST_ENDLESS_SIGHT, // the test goes round in circles, so the game hangs
} st_sight_result;

// `beyond` has the triangle across each side, or ST_NONE.
const st_sight *st_sight_new(st_arena *arena, const st_surface *surface, const uint32_t *beyond);

// Adds the triangles that it walks through to `steps`, and leaves the last of them in `stop`.
st_sight_result st_sight_test(const st_sight *sight, uint32_t from, uint32_t to, size_t *steps,
                              uint32_t *stop);
