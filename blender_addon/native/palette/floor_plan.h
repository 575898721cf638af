// The walls and floors that a scene has, on the ground plan, and the grid that they keep to.
#pragma once

#include "native/records/records.h"

// In the game's levels, walls run along lines this far apart, and floors end at them. It is also
// the length of a wall.
#define ST_GRID 4.0F

typedef struct {
    vec2s centre, along; // `along` is of length 1
    float half_length, half_thickness;
    const st_solid_piece *source;
} st_wall;

typedef struct {
    vec2s low, high;
} st_floor_patch;

typedef struct {
    ST_LIST(st_wall) walls;
    ST_LIST(st_floor_patch) floors;
} st_floor_plan;

// By a mesh's own bounds.
st_piece_shape st_shape_of_piece(vec3s low, vec3s high);

st_wall st_wall_of(const st_solid_piece *piece);
st_floor_plan st_floor_plan_of(st_arena *arena, const st_solid_piece *pieces, size_t count);
bool st_has_floor_at(const st_floor_plan *floor_plan, vec2s point);

// Whether a door can take its place without being stretched out of shape.
bool st_suits_a_door(const st_wall *wall);

// Adds tiles under an outline whose corners are on the grid, wherever there is no floor yet.
void st_lay_floors(st_arena *arena, st_building_reply *reply, const st_floor_plan *floor_plan,
                   const vec2s *corners, size_t count);

static inline vec2s st_on_plan(float x, float y) {
    return (vec2s){{x, y}};
}

static inline vec2s st_step_along(vec2s from, vec2s along, float amount) {
    return glms_vec2_add(from, glms_vec2_scale(along, amount));
}

static inline vec2s st_left_of(vec2s along) {
    return st_on_plan(-along.y, along.x);
}

// A point as x along a line, and y to its left.
static inline vec2s st_seen_along(vec2s point, vec2s from, vec2s along) {
    vec2s offset = glms_vec2_sub(point, from);
    return st_on_plan(glms_vec2_dot(offset, along), glms_vec2_dot(offset, st_left_of(along)));
}

static inline float st_on_grid(float value) {
    return floorf(value / ST_GRID + 0.5F) * ST_GRID;
}

static inline vec2s st_grid_corner(vec2s point) {
    return st_on_plan(st_on_grid(point.x), st_on_grid(point.y));
}
