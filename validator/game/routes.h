// The routes that the game works out between all pairs of a navmesh's triangles, when it loads.
#pragma once

#include "geometry/surface.h"

typedef enum { ST_LOADS, ST_LOADS_FOR_MINUTES, ST_LOADS_FOR_EVER } st_loading;

typedef struct {
    const st_surface *surface;
    st_loading loading; // there are routes only if it is ST_LOADS
    uint32_t hang;      // the triangle at which loading for ever goes round in circles
    size_t count;
    uint16_t *between; // for each pair, one triangle on the route
} st_routes;

const st_routes *st_routes_build(st_arena *arena, const st_surface *surface);

// The game's choice of a point's triangle: the first that it projects into, else the one with the
// nearest centre. ST_NONE from far away.
uint32_t st_routes_locate(const st_routes *routes, vec3s point);

bool st_routes_join(const st_routes *routes, uint32_t from, uint32_t to);

// Fills `stops`, which has room for every triangle, with those that an enemy visits between two
// that are joined. Returns how many there are.
size_t st_route_stops(const st_routes *routes, uint32_t from, uint32_t to, uint16_t *stops);
