// How a running enemy moves. Steering is an acceleration, and none at all stops it dead.
#pragma once

#include "game/world.h"

// Away from the other enemies, corpses too. Zero if none is in the way.
vec3s st_steer_clear(const st_actor *self, const st_world *world);

vec3s st_steer_to(const st_actor *self, vec3s dot);

// Plays one frame.
void st_accelerate(st_actor *self, vec3s steering);
