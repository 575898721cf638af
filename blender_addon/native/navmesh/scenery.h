// What a navmesh is made from: its floors, and what stands on them.
#pragma once

#include "game/field.h"
#include "native/plan/plan.h"

// In metres, with y up.
typedef struct {
    st_triangles floors; // what may be walked on
    st_triangles solids; // what must be walked round
    float floor_height;  // under the player
    st_field *field;     // for the colliders and the player's start
    bool has_player;
    st_points spawns;
    st_points markers;           // the spawns and the player's start, at y = 0
    const st_enemy_kind *widest; // of the level's enemies
    const st_navmesh_recipe *recipe;
} st_navmesh_input;

// What is this low is stepped over.
#define ST_CLIMB 0.3F

// Fills in the first three. Fails if there is no floor. Types that the catalog lacks count as
// obstacles.
st_navmesh_input st_gather_scenery(const st_plan *plan, const st_catalog *catalog);

// Of all that a navmesh is made from, as text.
const char *st_fingerprint_scenery(const st_plan *plan, const st_catalog *catalog,
                                   const st_navmesh_recipe *recipe);
