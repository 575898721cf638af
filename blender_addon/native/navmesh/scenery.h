// What a bake sees of a plan: its floors, and what stands on them.
#pragma once

#include "formats/catalog.h"
#include "native/plan/plan.h"

typedef struct {
    st_triangles floors, solids;
    float floor_height; // under the player
} st_scenery;

// Fails if there is no floor. Types that the catalog lacks count as obstacles.
st_scenery st_gather_scenery(const st_plan *plan, const st_catalog *catalog);

// Of all that a bake looks at, as text.
const char *st_fingerprint_scenery(const st_plan *plan, const st_catalog *catalog,
                                   const st_navmesh_recipe *recipe);
