// Wears a mask away from its edges without cutting it apart: distance-ordered homotopic thinning.
#pragma once

#include "native/navmesh/mask.h"

// Takes cells away in order of `clearance`, but none of `is_kept`. A passage ends up one cell wide,
// unless it only leads round something small, and then it is closed.
void st_thin(st_arena *arena, const st_grid *grid, st_mask mask, const uint8_t *is_kept,
             const float *clearance);
