// Searches for a navmesh that the game's enemies can follow.
#pragma once

#include "native/navmesh/trial.h"

typedef struct {
    st_triangles mesh; // welded, at y = 0
    st_trial_result result;
} st_tried_navmesh;

// It covers the parts of the floor where somebody starts. Fails if nothing is left.
st_tried_navmesh st_search_navmesh(st_arena *arena, const st_navmesh_input *input);
