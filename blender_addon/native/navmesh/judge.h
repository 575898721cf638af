// Tries a navmesh on the game's model.
#pragma once

#include "native/navmesh/area.h"

// How a baked navmesh is written. Across triangles that face down the game's sight test sees
// nothing, so it cuts no corners and leaves no long legs to stall on.
#define ST_BAKED_FACES_UP false

typedef struct {
    size_t runs, failures; // between random spots that the player can get to
    size_t failed_spawns;  // of the level's own enemies to its player's start
    size_t lost_spawns;    // of those, the ones that do not arrive at all
    st_points spots;       // where any of them stalled, or touched an obstacle
} st_verdict;

static inline bool st_is_sound(const st_verdict *verdict) {
    enum { TOLERATED_ONE_IN = 100 };
    return verdict->failures * TOLERATED_ONE_IN <= verdict->runs;
}

// The mesh is at y = 0. The same runs are tried on every mesh of an area.
st_verdict st_judge_navmesh(st_arena *arena, const st_site *site, const st_area *area,
                            st_triangles mesh);
