// Openings between obstacles: those that let the player out, and those that let only enemies by.
#pragma once

#include "game/ground.h"

typedef struct {
    vec3s position;
    float width; // INFINITY where there are no walls to speak of
} st_gap;

typedef ST_LIST(st_gap) st_gaps;

// None if the ground is closed. Else the gaps that would close it, or failing that one place where
// the player walks off the navmesh for good. The field must have routes.
st_gaps st_find_ways_out(st_arena *arena, st_field *field, const st_ground *ground);

typedef struct {
    st_gap gap;
    uint32_t beyond; // the ground's region on its far side, which may be the player's own
} st_doorway;

typedef ST_LIST(st_doorway) st_doorways;

// Where the navmesh leads from the player's ground between obstacles that the player cannot pass.
st_doorways st_find_narrow_doorways(st_arena *arena, st_field *field, const st_ground *ground);
