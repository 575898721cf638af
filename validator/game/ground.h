// Where the player's centre can be. Only obstacles hold the player, so this is the field's area
// less each obstacle, widened by the player's half width and cut off at its reach. It is kept as
// rows of strips along x, so its cost goes with the obstacles' outlines and not with the area.
#pragma once

#include "game/field.h"

typedef struct {
    float low, high;
    uint32_t row;
    uint32_t region; // strips of one region are joined
} st_strip;

typedef struct {
    st_bounds area;
    float row_depth;
    size_t row_count;
    const uint32_t *first_of_row; // and one more, for the end of the last
    ST_LIST(st_strip) strips;
    uint32_t region_count;
    uint32_t home; // the region that the player starts in
    bool is_open;  // it reaches the area's edge
} st_ground;

// With `extra` obstacles besides the field's. NULL if the player starts in an obstacle, the area is
// over 10 km across, or the effort runs out.
const st_ground *st_survey_ground(st_arena *arena, st_field *field, st_obstacle_list extra);

// ST_NONE where the player does not fit.
uint32_t st_ground_region(const st_ground *ground, vec3s point);

static inline bool st_is_walkable(const st_ground *ground, vec3s point) {
    return st_ground_region(ground, point) == ground->home;
}

// A way between two points, or with `to` NULL a way to the area's edge. Empty if there is none.
st_points st_ground_way(st_arena *arena, const st_ground *ground, vec3s from, const vec3s *to);

// The `number`th of `count` walkable points, spread over the home region.
vec3s st_ground_sample(const st_ground *ground, size_t number, size_t count);

typedef ST_LIST(st_bounds) st_patches;

// The home region, as rectangles.
st_patches st_ground_patches(st_arena *arena, const st_ground *ground);
