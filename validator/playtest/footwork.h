// How a scripted player gets about: away from enemies or to a spot, and never into a wall.
#pragma once

#include "game/ground.h"
#include "game/world.h"

typedef struct {
    const st_ground *ground; // NULL if it is not known: the player then feels its way
    st_arena *arena;         // of the way
    st_points way;           // what is left of it; none unless it is heading for a spot
    vec3s heading;           // zero while it stands
} st_footwork;

st_footwork st_footwork_new(st_world *world);

void st_halt(st_footwork *feet);
void st_run_away(st_footwork *feet, st_world *world);
// Needs the ground.
void st_head_for(st_footwork *feet, st_world *world, vec3s spot);

// Tells the player what to do in this frame.
void st_take_step(st_footwork *feet, st_world *world);
