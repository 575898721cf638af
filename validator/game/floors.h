// Tells a floor, which stops nothing in the game, from an obstacle.
#pragma once

#include "geometry/vector.h"

// By a body type's name, and the size of its mesh in metres.
bool st_looks_like_floor(const char *name, vec3s size);
