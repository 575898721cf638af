#include "geometry/shape.h"

const char *const st_shape_names[4] = {"plane", "sphere", "aabb", "obb"};

st_shape st_shape_filling(st_shape_kind kind, st_bounds bounds) {
    return (st_shape){.kind = kind,
                      .centre = st_bounds_centre(bounds),
                      .extent = glms_vec3_scale(st_bounds_size(bounds), 0.5F),
                      .axes = glms_mat3_identity()};
}

st_shape st_box_round(const vec3s *points, size_t count, mat3s axes, float margin) {
    mat3s into_box = glms_mat3_transpose(axes);
    st_bounds bounds = st_no_bounds();
    for (size_t i = 0; i < count; i++)
        bounds = st_bounds_add(bounds, glms_mat3_mulv(into_box, points[i]));
    st_shape box = st_shape_filling(ST_OBB, st_bounds_grow(bounds, margin));
    box.centre = glms_mat3_mulv(axes, box.centre);
    box.axes = axes;
    return box;
}

st_shape st_shape_mapped(const st_shape *shape, mat3s map) {
    st_shape mapped = {.kind = shape->kind,
                       .centre = glms_mat3_mulv(map, shape->centre),
                       .extent = shape->extent,
                       .axes = glms_mat3_mul(map, shape->axes)};
    for (int i = 0; i < 3; i++) {
        mapped.extent.raw[i] *= glms_vec3_norm(mapped.axes.col[i]);
        mapped.axes.col[i] = glms_vec3_normalize(mapped.axes.col[i]);
    }
    return mapped;
}

st_shape st_shape_in_game(const st_shape *shape, const st_transform *node) {
    st_shape placed = *shape;
    placed.centre = glms_vec3_add(shape->centre, node->position);
    placed.extent = glms_vec3_mul(shape->extent, node->scale);
    if (shape->kind == ST_PLANE)
        placed.axes = glms_mat3_mul(glms_quat_mat3(node->rotation), shape->axes);
    else if (shape->kind == ST_SPHERE)
        placed.extent = glms_vec3_fill(placed.extent.x);
    else if (shape->kind == ST_AABB)
        placed.centre = glms_vec3_mul(placed.centre, node->scale);
    else
        placed.axes = glms_mat3_mul(glms_quat_mat3t(node->rotation), shape->axes);
    return placed;
}

st_shape st_box_for_game(const st_shape *wanted, versors rotation, vec3s scale) {
    return (st_shape){.kind = ST_OBB,
                      .centre = wanted->centre,
                      .extent = glms_vec3_div(wanted->extent, scale),
                      .axes = glms_mat3_mul(glms_quat_mat3(rotation), wanted->axes)};
}

st_shape st_shape_as_drawn(const st_shape *shape, const st_transform *node) {
    st_shape placed = st_shape_mapped(shape, st_turn_and_scale(node->rotation, node->scale));
    placed.centre = glms_vec3_add(placed.centre, node->position);
    return placed;
}

vec3s st_shape_corner(const st_shape *shape, int corner) {
    vec3s side = st_vec3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    return glms_vec3_add(shape->centre,
                         glms_mat3_mulv(shape->axes, glms_vec3_mul(side, shape->extent)));
}

// How far the shape reaches from its centre along a direction.
static float reach(const st_shape *shape, vec3s direction) {
    if (shape->kind == ST_SPHERE)
        return fabsf(shape->extent.x) * glms_vec3_norm(direction);
    float sum = 0;
    for (int i = 0; i < 3; i++)
        sum += fabsf(shape->extent.raw[i] * glms_vec3_dot(shape->axes.col[i], direction));
    return sum;
}

st_bounds st_shape_bounds(const st_shape *shape) {
    vec3s half =
        st_vec3(reach(shape, GLMS_XUP), reach(shape, GLMS_YUP), reach(shape, st_vec3(0, 0, 1)));
    return (st_bounds){glms_vec3_sub(shape->centre, half), glms_vec3_add(shape->centre, half)};
}

float st_shape_distance(const st_shape *shape, vec3s point) {
    vec3s offset = glms_vec3_sub(point, shape->centre);
    if (shape->kind == ST_SPHERE)
        return glm_max(glms_vec3_norm(offset) - fabsf(shape->extent.x), 0);
    vec3s local = glms_vec3_abs(glms_mat3_mulv(glms_mat3_transpose(shape->axes), offset));
    if (shape->kind == ST_PLANE)
        return local.y;
    vec3s outside = glms_vec3_sub(local, glms_vec3_abs(shape->extent));
    return glms_vec3_norm(glms_vec3_maxv(outside, glms_vec3_zero()));
}

// No corner moves further than this from one box to the other.
static float corner_travel(const st_shape *a, const st_shape *b) {
    float travel = glms_vec3_distance(a->centre, b->centre);
    for (int i = 0; i < 3; i++) {
        vec3s from = glms_vec3_scale(a->axes.col[i], a->extent.raw[i]);
        vec3s to = glms_vec3_scale(b->axes.col[i], b->extent.raw[i]);
        travel += glms_vec3_distance(from, glms_vec3_dot(from, to) < 0 ? glms_vec3_negate(to) : to);
    }
    return travel;
}

float st_shape_difference(const st_shape *a, const st_shape *b, float negligible) {
    if (a->kind == ST_SPHERE)
        return glms_vec3_distance(a->centre, b->centre) +
               glms_vec3_max(glms_vec3_abs(
                   glms_vec3_sub(glms_vec3_abs(a->extent), glms_vec3_abs(b->extent))));
    float travel = corner_travel(a, b), furthest = 0;
    if (travel <= negligible)
        return travel;
    for (int corner = 0; corner < 8; corner++)
        furthest = glm_max(furthest, glm_max(st_shape_distance(a, st_shape_corner(b, corner)),
                                             st_shape_distance(b, st_shape_corner(a, corner))));
    return furthest;
}

bool st_shape_follows(const st_shape *shape, const st_transform *node, float tolerance) {
    st_shape in_game = st_shape_in_game(shape, node), as_drawn = st_shape_as_drawn(shape, node);
    return st_shape_difference(&in_game, &as_drawn, tolerance) <= tolerance;
}

static bool separates(vec3s axis, const st_shape *a, const st_shape *b) {
    float apart = fabsf(glms_vec3_dot(glms_vec3_sub(a->centre, b->centre), axis));
    return glms_vec3_norm2(axis) > 1e-8F && apart > reach(a, axis) + reach(b, axis);
}

// The separating axis test.
static bool meets_box(const st_shape *shape, const st_shape *box) {
    if (shape->kind == ST_SPHERE)
        return st_shape_distance(box, shape->centre) <= fabsf(shape->extent.x);
    for (int i = 0; i < 3; i++) {
        if (separates(box->axes.col[i], shape, box) || separates(shape->axes.col[i], shape, box))
            return false;
    }
    for (int i = 0; i < 9; i++)
        if (separates(glms_vec3_cross(shape->axes.col[i / 3], box->axes.col[i % 3]), shape, box))
            return false;
    return true;
}

bool st_shapes_meet(const st_shape *shape, const st_shape *body) {
    return body->kind == ST_SPHERE ? st_shape_distance(shape, body->centre) <= body->extent.x
                                   : meets_box(shape, body);
}

st_shape st_shape_shrunk(st_shape shape, float margin) {
    shape.extent = glms_vec3_maxv(glms_vec3_subs(shape.extent, margin), glms_vec3_zero());
    return shape;
}

st_shape st_box_along(vec3s from, vec3s to, float half_height, float half_width) {
    float length = st_flat_distance(from, to);
    vec3s along = length > 0 ? st_direction(st_flat(from), st_flat(to)) : GLMS_XUP;
    return (st_shape){.kind = ST_OBB,
                      .centre = glms_vec3_center(from, to),
                      .extent = st_vec3(length / 2, half_height, half_width),
                      .axes = {.col = {along, GLMS_YUP, glms_vec3_cross(along, GLMS_YUP)}}};
}
