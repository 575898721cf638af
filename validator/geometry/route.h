// Shortest ways over a surface, as a taut string runs: straight, and turning only at corners.
#pragma once

#include "geometry/surface.h"

typedef struct st_routes st_routes;

typedef struct {
    ST_LIST(vec3s) points; // on the surface, from the start to the goal; none if there is no way
    float length;
} st_route;

// The ways to one goal from anywhere. Fails past ST_MAX_ROUTE_CORNERS.
const st_routes *st_routes_to(st_arena *arena, const st_surface *surface, vec3s goal);

// A start or goal off the surface is joined straight to the triangle that the game gives it.
st_route st_route_from(st_arena *arena, const st_routes *routes, vec3s start);

// The work is quadratic in the corners. A navmesh that the game can load has under a thousand.
enum { ST_MAX_ROUTE_CORNERS = 10000 };
