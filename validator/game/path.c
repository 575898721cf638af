#include "game/path.h"

#include "base/fail.h"

enum { DOTS_A_METRE = 2, MOST_DOTS = 200000, DOT_COST = 20, TRIANGLE_COST = 6 };

// How far an enemy may stray from the anchor before the near dots are listed again.
static const float SLACK = 0.5F;

// A uniform Catmull-Rom spline from knots[1] to knots[2]. Whether an enemy stalls can hang on the
// last bit, so the terms are summed in the game's order.
static vec3s on_spline(const vec3s *knots, float t) {
    vec3s dot;
    for (int axis = 0; axis < 3; axis++) {
        float a = knots[0].raw[axis], b = knots[1].raw[axis], c = knots[2].raw[axis],
              d = knots[3].raw[axis];
        float square = 2 * a - 5 * b + 4 * c - d, cube = 3 * b - a - 3 * c + d;
        dot.raw[axis] = (2 * b + (c - a) * t + square * (t * t) + cube * (t * t * t)) / 2;
    }
    return dot;
}

// The outer knots are meant to carry the end legs on, but the game shifts the ends by half of a
// leg's length along every axis. That is why long legs bulge sideways and upwards.
static void place_knots(st_path *path, const st_routes *routes, size_t stop_count, vec3s from,
                        vec3s to) {
    path->knots.count = 0;
    ST_ASSERT(stop_count <= routes->count);
    ST_PUSH(path->arena, path->knots, from);
    ST_PUSH(path->arena, path->knots, from);
    for (size_t i = 0; i < stop_count; i++)
        ST_PUSH(path->arena, path->knots, routes->surface->centres[path->stops[i]]);
    float last_leg = glms_vec3_distance(*ST_LAST(path->knots), to);
    ST_PUSH(path->arena, path->knots, to);
    ST_PUSH(path->arena, path->knots, glms_vec3_adds(to, last_leg / 2));
    path->knots.items[0] = glms_vec3_subs(from, glms_vec3_distance(from, path->knots.items[2]) / 2);
}

static float pieces_in(const vec3s *knots) {
    return floorf(glms_vec3_distance(knots[1], knots[2]) * DOTS_A_METRE);
}

bool st_path_lay(st_path *path, const st_routes *routes, vec3s from, vec3s to, st_effort *effort) {
    uint32_t first = st_routes_locate(routes, from), last = st_routes_locate(routes, to);
    if (!st_spend(effort, routes->count * TRIANGLE_COST) || !st_routes_join(routes, first, last))
        return false;
    if (!path->stops)
        path->stops = ST_ARRAY(path->arena, uint16_t, routes->count);
    place_knots(path, routes, st_route_stops(routes, first, last, path->stops), from, to);
    const vec3s *legs = path->knots.items, *end = legs + path->knots.count - 3;
    float count = 0;
    for (const vec3s *leg = legs; leg < end; leg++)
        count += pieces_in(leg);
    if (!st_spend(effort, count < MOST_DOTS ? (size_t)count * DOT_COST : SIZE_MAX))
        return false;
    path->dots.count = 0;
    for (const vec3s *leg = legs; leg < end; leg++) {
        int pieces = (int)pieces_in(leg);
        float t = 0;
        ST_PUSH(path->arena, path->dots, leg[1]);
        for (int i = 1; i < pieces; i++) {
            t += 1 / (float)pieces;
            ST_PUSH(path->arena, path->dots, on_spline(leg, t));
        }
    }
    ST_PUSH(path->arena, path->dots, to);
    path->anchor = glms_vec3_fill(INFINITY);
    return true;
}

static size_t nearest_among(const vec3s *dots, size_t first, size_t last, vec3s point) {
    size_t nearest = first;
    float least = INFINITY;
    for (size_t i = first; i <= last; i++) {
        float distance2 = glms_vec3_norm2(glms_vec3_sub(point, dots[i]));
        nearest = distance2 < least ? i : nearest;
        least = distance2 < least ? distance2 : least;
    }
    return nearest;
}

// By the triangle inequality, a dot can become the nearest within the slack only if it is less than
// twice the slack further than the nearest is now. The rest of the margin covers rounding.
static void list_near_dots(st_path *path, vec3s point) {
    ST_ASSERT(path->dots.count); // the path has been laid
    const vec3s *dots = path->dots.items;
    size_t first = 0, last = path->dots.count - 1,
           nearest = nearest_among(dots, first, last, point);
    float radius = glms_vec3_distance(point, dots[nearest]) * 1.001F + 2.1F * SLACK;
    while (first < nearest && glms_vec3_distance2(point, dots[first]) > radius * radius)
        first++;
    while (last > nearest && glms_vec3_distance2(point, dots[last]) > radius * radius)
        last--;
    path->anchor = point;
    path->first_near = first;
    path->last_near = last;
}

size_t st_path_nearest(st_path *path, vec3s point, st_effort *effort) {
    if (!(glms_vec3_distance2(point, path->anchor) < SLACK * SLACK)) {
        list_near_dots(path, point);
        st_spend(effort, 3 * path->dots.count);
    }
    st_spend(effort, 2 * (path->last_near - path->first_near));
    return nearest_among(path->dots.items, path->first_near, path->last_near, point);
}

float st_path_length(const st_path *path) {
    float length = 0;
    for (size_t i = 1; i < path->dots.count; i++)
        length += st_flat_distance(path->dots.items[i - 1], path->dots.items[i]);
    return length;
}
