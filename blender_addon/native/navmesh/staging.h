// Stages the navmesh as the game wants it: in world space, welded, and facing one way.
#pragma once

#include "native/assets/assets.h"

// Returns the navmesh's meshFile, or NULL if the level has no navMesh with a mesh. If `new_navmesh`
// has triangles, it takes that mesh's place.
const char *st_stage_navmesh(st_assets *assets, st_triangles new_navmesh);
