// Bakes a navmesh that suits the game from a level's floors and obstacles.
#pragma once

#include "level/catalog.h"
#include "native/export/plan.h"

// In metres.
typedef struct {
    float agent_radius, agent_height;
    float cell_size; // 0 to choose one
} st_bake_options;

// Welded and facing up, less the parts where nobody starts. Adds notes to the plan on the spawns
// that it fails, and on its size. Types that the catalog lacks count as obstacles.
st_triangles st_bake_navmesh(st_plan *plan, const st_catalog *catalog, st_bake_options options);
