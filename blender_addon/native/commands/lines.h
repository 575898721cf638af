// What the overlay draws, as pairs of points.
#pragma once

#include "geometry/shape.h"
#include "native/records/records.h"

void st_add_line(st_arena *arena, st_points *lines, vec3s from, vec3s to);
void st_add_mark(st_arena *arena, st_points *lines, vec3s centre, float radius); // a sphere
void st_add_wireframe(st_arena *arena, st_points *lines, const st_shape *shape);

// From the game's axes, in place.
void st_turn_to_blender(st_points *points);
