// Tries a navmesh on the game's model.
#pragma once

#include "native/navmesh/area.h"

// How a navmesh that the add-on has made is written. Across triangles that face down the game's
// sight test sees nothing, so it cuts no corners and leaves no long legs to stall on.
#define ST_NAVMESH_FACES_UP false

typedef struct {
    size_t runs, failures; // between random spots that the player can get to
    size_t failed_spawns;  // of the level's own enemies to its player's start
    size_t lost_spawns;    // of those, the ones that do not arrive at all
    st_points spots;       // where any of them stalled, or touched an obstacle
} st_trial_result;

static inline bool st_is_sound(const st_trial_result *result) {
    enum { TOLERATED_ONE_IN = 100 };
    return result->failures * TOLERATED_ONE_IN <= result->runs;
}

// The mesh is at y = 0. The same runs are tried on every mesh of an area.
st_trial_result st_try_navmesh(st_arena *arena, const st_navmesh_input *input, const st_area *area,
                               st_triangles mesh);
