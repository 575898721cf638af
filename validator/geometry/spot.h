// A place on the ground, in words.
#pragma once

#include "base/text.h"
#include "geometry/vector.h"

// "x = 3.5, z = -2", to a tenth of a metre.
static inline const char *st_spot_text(st_arena *arena, vec3s spot) {
    // Adding zero turns -0 into 0.
    return st_format(arena, "x = %g, z = %g", rint(spot.x * 10.0) / 10 + 0.0,
                     rint(spot.z * 10.0) / 10 + 0.0);
}
