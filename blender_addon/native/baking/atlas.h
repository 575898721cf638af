// Gives each chart its own part of one picture.
#pragma once

#include "base/arena.h"
#include "geometry/vector.h"

typedef struct {
    uint32_t x, y, width, height;
} st_texels;

typedef struct {
    uint32_t width, height;
    const vec2s *sizes;
    st_texels *parts;
} st_atlas;

// The smallest picture that has them at this many texels to the unit, or failing that the finest
// that one of `most_side` allows. Its width is 0 if even one of the largest size cannot hold them.
st_atlas st_pack_atlas(st_arena *arena, const vec2s *sizes, size_t count, float density,
                       uint32_t most_side);

// For a point of a chart. A chart's edges go through the middles of texels, so that two tiles that
// meet have the same samples along the joint.
vec2s st_atlas_uv(const st_atlas *atlas, size_t chart, vec2s point);
