// Bakes a plan's navmesh.
#pragma once

#include "level/level.h"
#include "native/export/plan.h"

typedef struct {
    st_triangles mesh;
    const char *sources; // see st_bake_recipe
} st_plan_navmesh;

// `level` is the plan as the game would load it, for its colliders. Adds notes to the plan on what
// the navmesh cannot do.
st_plan_navmesh st_bake_plan(st_plan *plan, const st_level *level, const st_bake_recipe *recipe);
