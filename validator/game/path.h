// The dotted curve that an enemy follows.
#pragma once

#include "game/effort.h"
#include "game/routes.h"

// Start with `{.arena = arena}`. It can be laid again and again.
typedef struct {
    st_arena *arena;
    st_points dots;
    st_points knots;
    uint16_t *stops;
    // From anywhere near `anchor`, the nearest dot is one of `first_near` to `last_near`.
    vec3s anchor;
    size_t first_near, last_near;
} st_path;

// Returns false, and leaves the path as it was, if there is no way or the effort runs out.
bool st_path_lay(st_path *path, const st_routes *routes, vec3s from, vec3s to, st_effort *effort);

// The first of the dots that are nearest, in three dimensions.
size_t st_path_nearest(st_path *path, vec3s point, st_effort *effort);

// On the ground plan.
float st_path_length(const st_path *path);
