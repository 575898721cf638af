// Collision shapes, and where the game puts them.
#pragma once

#include "geometry/vector.h"

typedef enum { ST_PLANE, ST_SPHERE, ST_AABB, ST_OBB } st_shape_kind;

// Every kind is held as a box: a sphere's radius is each of its extents, a plane's normal is its
// second axis.
typedef struct {
    st_shape_kind kind;
    vec3s centre;
    vec3s extent; // half sizes
    mat3s axes;   // one in each column
} st_shape;

// As bodyCatalog.xml spells them.
extern const char *const st_shape_names[4];

// An unturned shape that fills `bounds`.
st_shape st_shape_filling(st_shape_kind kind, st_bounds bounds);

// The box along these axes that holds some points, with a margin all round.
st_shape st_box_round(const vec3s *points, size_t count, mat3s axes, float margin);

// Under a linear map, which may leave its axes askew.
st_shape st_shape_mapped(const st_shape *shape, mat3s map);

// Where the game puts a shape, with its quirks: offsets are neither turned nor scaled, an oriented
// box turns the opposite way, and an axis-aligned one is scaled about the world's origin.
st_shape st_shape_in_game(const st_shape *shape, const st_transform *node);

// The inverse, for a box: what a node of this turn and scale needs, to get one at an offset from
// it.
st_shape st_box_for_game(const st_shape *wanted, versors rotation, vec3s scale);

// Where the shape would be if it followed its mesh.
st_shape st_shape_as_drawn(const st_shape *shape, const st_transform *node);

// Corner 0 to 7: bit i chooses the side along axis i.
vec3s st_shape_corner(const st_shape *shape, int corner);

st_bounds st_shape_bounds(const st_shape *shape);

// How far a point lies outside the shape; 0 inside.
float st_shape_distance(const st_shape *shape, vec3s point);

// The furthest that any part of either shape lies outside the other. Up to `negligible`, it may
// be overstated.
float st_shape_difference(const st_shape *a, const st_shape *b, float negligible);

// Whether the game puts a shape within `tolerance` of where its mesh would take it.
bool st_shape_follows(const st_shape *shape, const st_transform *node, float tolerance);

// By `margin` on every side, but to no less than nothing.
st_shape st_shape_shrunk(st_shape shape, float margin);

// Each is a box or a sphere.
bool st_shapes_meet(const st_shape *shape, const st_shape *body);

// A box that stands on the line from `from` to `to`, which are level, with these half sizes upwards
// and across.
st_shape st_box_along(vec3s from, vec3s to, float half_height, float half_width);
