// The part of a level's floor that the navmesh should cover.
#pragma once

#include "native/navmesh/mask.h"
#include "native/navmesh/scenery.h"

typedef struct {
    st_grid grid;
    const float *clearance; // from the nearest obstacle, or the floor's edge
    st_mask trodden;        // where the player can be
    float wanted_clearance; // for the widest enemy; passages have less
    st_mask covered;
    const float *depth; // inside `covered`
} st_area;

// Fills in the first three.
st_area st_measure_area(st_arena *arena, const st_navmesh_input *input);

// Fills in the rest. `sway` is the room, in metres, that enemies get to stray from their paths.
void st_choose_covered(st_arena *arena, st_area *area, const st_navmesh_input *input, float sway);

// Triangles of any shape, which face up.
st_triangles st_cover_area(st_arena *arena, const st_area *area);
