// Makes a plan's navmesh, and keeps one that it has made up to date.
#pragma once

#include "level/level.h"
#include "native/plan/plan.h"

typedef struct {
    st_triangles mesh;
    const char *sources; // see st_navmesh_recipe
} st_plan_navmesh;

// `level` is the plan as the game would load it, for its colliders. Adds notes to the plan on what
// the navmesh cannot do.
st_plan_navmesh st_make_navmesh(st_plan *plan, const st_level *level,
                                const st_navmesh_recipe *recipe);

// Makes it again if the plan's navmesh was made here, has not been edited, and is out of date.
// Returns no triangles otherwise. The catalog must be staged already.
st_plan_navmesh st_follow_level(st_plan *plan, st_layout layout, st_overlay *staged, st_xml *xml,
                                const char *scene_path);
