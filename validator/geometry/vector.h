// cglm's vectors, and the few types built on them. Metres, with y up.
#pragma once

#include "base/arena.h"

// cglm's SSE and NEON code each round in their own way. Its plain C gives one result everywhere.
#undef __SSE__
#undef __SSE2__
#undef __ARM_NEON
#define CGLM_ALL_UNALIGNED
#include <cglm/struct.h>
#include <stdint.h>

typedef struct {
    vec3s position;
    versors rotation;
    vec3s scale;
} st_transform;

typedef struct {
    vec3s min, max;
} st_bounds;

typedef ST_LIST(vec3s) st_points;

// Three indices a triangle.
typedef struct {
    vec3s *vertices;
    uint32_t *indices;
    size_t vertex_count, triangle_count;
} st_triangles;

#define ST_NONE UINT32_MAX

// The three arguments of a "%g %g %g".
#define ST_XYZ(vector) (double)(vector).x, (double)(vector).y, (double)(vector).z

static inline vec3s st_vec3(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

// To the nearest of `steps` in each unit, and never -0.
static inline float st_rounded(float value, int steps) {
    return (float)(rint((double)value * steps) / steps) + 0.0F;
}

static inline vec3s st_rounded_vector(vec3s vector, int steps) {
    return st_vec3(st_rounded(vector.x, steps), st_rounded(vector.y, steps),
                   st_rounded(vector.z, steps));
}

// The same point on the ground plan.
static inline vec3s st_flat(vec3s point) {
    return st_vec3(point.x, 0, point.z);
}

// Twice the signed area of a triangle on the ground plan: positive if it faces up.
static inline double st_flat_area(vec3s a, vec3s b, vec3s c) {
    return ((double)b.z - a.z) * ((double)c.x - a.x) - ((double)b.x - a.x) * ((double)c.z - a.z);
}

static inline vec3s st_nearest_on_segment(vec3s point, vec3s from, vec3s to) {
    vec3s along = glms_vec3_sub(to, from);
    float length2 = glms_vec3_norm2(along);
    float part = length2 > 0 ? glms_vec3_dot(glms_vec3_sub(point, from), along) / length2 : 0;
    return glms_vec3_lerpc(from, to, part);
}

static inline float st_flat_distance(vec3s a, vec3s b) {
    return glms_vec3_distance(st_flat(a), st_flat(b));
}

// `from`, moved by `amount` times `along`.
static inline vec3s st_moved(vec3s from, vec3s along, float amount) {
    return glms_vec3_add(from, glms_vec3_scale(along, amount));
}

// Of length 1, or zero if the points are one.
static inline vec3s st_direction(vec3s from, vec3s to) {
    return glms_vec3_normalize(glms_vec3_sub(to, from));
}

// The `step`th of `steps` directions on the ground plan, evenly spread.
static inline vec3s st_compass(int step, int steps) {
    float angle = 2 * GLM_PIf * (float)step / (float)steps;
    return st_vec3(cosf(angle), 0, sinf(angle));
}

static inline st_transform st_no_transform(void) {
    return (st_transform){.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}};
}

static inline vec3s st_transform_point(const st_transform *transform, vec3s point) {
    vec3s turned = glms_quat_rotatev(transform->rotation, glms_vec3_mul(point, transform->scale));
    return glms_vec3_add(turned, transform->position);
}

static inline mat3s st_turn_and_scale(versors rotation, vec3s scale) {
    mat3s linear = glms_quat_mat3(rotation);
    for (int i = 0; i < 3; i++)
        linear.col[i] = glms_vec3_scale(linear.col[i], scale.raw[i]);
    return linear;
}

// The transform that a child of `parent` needs to end up at `world`.
static inline st_transform st_relative_transform(const st_transform *parent, st_transform world) {
    versors back = glms_quat_conjugate(parent->rotation);
    return (st_transform){
        glms_vec3_div(glms_quat_rotatev(back, glms_vec3_sub(world.position, parent->position)),
                      parent->scale),
        glms_quat_mul(back, world.rotation), glms_vec3_div(world.scale, parent->scale)};
}

static inline st_bounds st_no_bounds(void) {
    return (st_bounds){glms_vec3_fill(FLT_MAX), glms_vec3_fill(-FLT_MAX)};
}

static inline st_bounds st_bounds_join(st_bounds a, st_bounds b) {
    return (st_bounds){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static inline st_bounds st_bounds_add(st_bounds bounds, vec3s point) {
    return st_bounds_join(bounds, (st_bounds){point, point});
}

static inline st_bounds st_bounds_grow(st_bounds bounds, float margin) {
    return (st_bounds){glms_vec3_subs(bounds.min, margin), glms_vec3_adds(bounds.max, margin)};
}

// The same ground, at every height.
static inline st_bounds st_column(st_bounds bounds) {
    bounds.min.y = -FLT_MAX;
    bounds.max.y = FLT_MAX;
    return bounds;
}

static inline st_bounds st_bounds_of(const vec3s *points, size_t count) {
    st_bounds bounds = st_no_bounds();
    for (size_t i = 0; i < count; i++)
        bounds = st_bounds_add(bounds, points[i]);
    return bounds;
}

static inline vec3s st_bounds_centre(st_bounds bounds) {
    return glms_vec3_center(bounds.min, bounds.max);
}

static inline vec3s st_bounds_size(st_bounds bounds) {
    return glms_vec3_sub(bounds.max, bounds.min);
}

static inline bool st_bounds_meet(st_bounds a, st_bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

// The largest distance between like sides of two boxes.
static inline float st_bounds_difference(st_bounds a, st_bounds b) {
    return glms_vec3_max(glms_vec3_maxv(glms_vec3_abs(glms_vec3_sub(a.min, b.min)),
                                        glms_vec3_abs(glms_vec3_sub(a.max, b.max))));
}

// Corner 0, 1 or 2 of a triangle.
static inline vec3s st_corner(const st_triangles *mesh, size_t triangle, size_t corner) {
    return mesh->vertices[mesh->indices[3 * triangle + corner]];
}

static inline vec3s st_triangle_centre(const st_triangles *mesh, size_t triangle) {
    vec3s sum = glms_vec3_add(st_corner(mesh, triangle, 0), st_corner(mesh, triangle, 1));
    return glms_vec3_divs(glms_vec3_add(sum, st_corner(mesh, triangle, 2)), 3);
}

// Its length is twice the triangle's area.
static inline vec3s st_triangle_normal(const st_triangles *mesh, size_t triangle) {
    vec3s first = st_corner(mesh, triangle, 0);
    return glms_vec3_cross(glms_vec3_sub(st_corner(mesh, triangle, 1), first),
                           glms_vec3_sub(st_corner(mesh, triangle, 2), first));
}
