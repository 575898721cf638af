// Bakes a navmesh that the game's enemies can follow.
#pragma once

#include "native/navmesh/judge.h"

typedef struct {
    st_triangles mesh; // welded, at y = 0
    st_verdict verdict;
} st_baked;

// It covers the parts of the floor where somebody starts. Fails if nothing is left.
st_baked st_bake_navmesh(st_arena *arena, const st_site *site);
