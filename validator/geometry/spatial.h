// A spatial index: a bounding volume hierarchy over numbered boxes.
#pragma once

#include "base/arena.h"
#include "geometry/vector.h"

typedef struct st_spatial st_spatial;

// `boxes` must outlive the index.
const st_spatial *st_spatial_build(st_arena *arena, const st_bounds *boxes, size_t count);

// Offers each box that meets `area` to `accept`, and returns the first accepted, or ST_NONE.
uint32_t st_spatial_find(const st_spatial *index, st_bounds area,
                         bool (*accept)(void *context, uint32_t item), void *context);

// The box whose entry in `points`, which lies inside it, is nearest. ST_NONE if there are none.
uint32_t st_spatial_nearest(const st_spatial *index, const vec3s *points, vec3s point);
