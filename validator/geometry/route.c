// Dijkstra's algorithm over the visibility graph of the corners that jut into the surface.
#include "geometry/route.h"

#include "base/fail.h"

#include <stdlib.h>

// Lines of sight run this far inside the surface, so that one along a wall is clear.
static const float INSET = 5e-4F;

typedef struct {
    vec3s position, inset;
    uint32_t triangle;
    vec3s walls[2]; // the outline's directions from a corner; zero otherwise
    float to_goal;
    uint32_t next; // towards the goal
    bool is_settled;
} waypoint;

struct st_routes {
    const st_surface *surface;
    vec3s goal;
    ST_LIST(waypoint) waypoints; // the goal's first
};

static vec3s nearest_in_triangle(const st_triangles *mesh, uint32_t triangle, vec3s point) {
    vec3s nearest = st_flat(st_corner(mesh, triangle, 0));
    for (size_t i = 0; i < 3; i++) {
        vec3s tried = st_nearest_on_segment(point, st_flat(st_corner(mesh, triangle, i)),
                                            st_flat(st_corner(mesh, triangle, (i + 1) % 3)));
        if (glms_vec3_distance2(tried, point) < glms_vec3_distance2(nearest, point))
            nearest = tried;
    }
    return nearest;
}

static waypoint waypoint_at(const st_surface *surface, vec3s point) {
    bool is_on;
    uint32_t triangle = st_surface_locate(surface, point, &is_on);
    if (!is_on)
        point = nearest_in_triangle(&surface->mesh, triangle, st_flat(point));
    point.y = st_surface_height(surface, triangle, point);
    vec3s inward = glms_vec3_normalize(glms_vec3_sub(surface->centres[triangle], point));
    return (waypoint){point, glms_vec3_add(point, glms_vec3_scale(inward, INSET)), triangle,
                      .next = ST_NONE};
}

static vec3s direction_along(const st_triangles *mesh, uint32_t side, uint32_t from) {
    uint32_t to = mesh->indices[side] ^ mesh->indices[st_next_side(side)] ^ from;
    return glms_vec3_normalize(st_flat(glms_vec3_sub(mesh->vertices[to], mesh->vertices[from])));
}

// The other side of the same triangle that has this vertex.
static uint32_t other_side_at(const st_triangles *mesh, uint32_t side, uint32_t vertex) {
    return mesh->indices[side] == vertex ? st_next_side(st_next_side(side)) : st_next_side(side);
}

// Turns about a vertex from an open side until `limit` is passed, or another open side is reached.
// Returns the angle, and in `last` the side that it stopped at.
static float sweep(const st_surface *surface, uint32_t side, uint32_t vertex, float limit,
                   uint32_t *last) {
    enum { MOST_TRIANGLES = 1000 };
    const st_triangles *mesh = &surface->mesh;
    float angle = 0;
    for (int step = 0; step < MOST_TRIANGLES; step++, side = surface->ring[*last]) {
        *last = other_side_at(mesh, side, vertex);
        vec3s from = direction_along(mesh, side, vertex), to = direction_along(mesh, *last, vertex);
        angle += atan2f(fabsf(glms_vec3_cross(from, to).y), glms_vec3_dot(from, to));
        if (angle >= limit || surface->ring[*last] == *last)
            break;
    }
    return angle;
}

static void add_if_corner(st_arena *arena, st_routes *routes, uint32_t side, uint32_t vertex) {
    const st_triangles *mesh = &routes->surface->mesh;
    uint32_t far_side, middle;
    float angle = sweep(routes->surface, side, vertex, FLT_MAX, &far_side);
    // Each corner is met from both of its sides.
    if (angle < GLM_PIf + 1e-5F || far_side < side)
        return;
    sweep(routes->surface, side, vertex, angle / 2, &middle);
    waypoint corner = {
        mesh->vertices[vertex], .triangle = middle / 3,
        .walls = {direction_along(mesh, side, vertex), direction_along(mesh, far_side, vertex)},
        .to_goal = INFINITY, .next = ST_NONE};
    vec3s inward = glms_vec3_normalize(
        glms_vec3_sub(routes->surface->centres[corner.triangle], corner.position));
    corner.inset = glms_vec3_add(corner.position, glms_vec3_scale(inward, INSET));
    ST_PUSH(arena, routes->waypoints, corner);
}

// The side by which the line from `from` to `to` leaves a triangle, or ST_NONE if it ends inside.
static uint32_t way_out(const st_triangles *mesh, uint32_t triangle, uint32_t way_in, vec3s from,
                        vec3s to) {
    uint32_t out = ST_NONE;
    double furthest = -DBL_MAX;
    for (uint32_t side = 3 * triangle; side < 3 * triangle + 3; side++) {
        vec3s a = mesh->vertices[mesh->indices[side]],
              b = mesh->vertices[mesh->indices[st_next_side(side)]];
        double at_a = st_flat_area(from, to, a), at_b = st_flat_area(from, to, b);
        if (side == way_in || (at_a >= 0) == (at_b >= 0))
            continue;
        // How far along the line the side crosses it: 0 at `from`, 1 at `to`.
        double part = st_flat_area(a, b, from) / (at_b - at_a);
        if (part > furthest) {
            furthest = part;
            out = side;
        }
    }
    return furthest < 1 ? out : ST_NONE;
}

static bool sees(const st_surface *surface, const waypoint *from, const waypoint *to) {
    uint32_t triangle = from->triangle, way_in = ST_NONE;
    for (size_t step = 0; step < surface->mesh.triangle_count && triangle != to->triangle; step++) {
        uint32_t out = way_out(&surface->mesh, triangle, way_in, from->inset, to->inset);
        if (out == ST_NONE) // another storey may lie over the same spot
            return fabsf(st_surface_height(surface, triangle, to->inset) - to->position.y) < 0.1F;
        if (surface->ring[out] == out)
            return false;
        way_in = surface->ring[out];
        triangle = way_in / 3;
    }
    return triangle == to->triangle;
}

// A taut string only brushes a corner: both walls lie on one side of it.
static bool brushes(const waypoint *corner, vec3s other) {
    vec3s line = glms_vec3_sub(other, corner->position);
    float first = glms_vec3_cross(line, corner->walls[0]).y,
          second = glms_vec3_cross(line, corner->walls[1]).y;
    return first * second >= -1e-4F * glms_vec3_norm2(line);
}

// Returns the nearest waypoint that is not yet settled, or ST_NONE.
static uint32_t settle(st_routes *routes, uint32_t number) {
    waypoint *all = routes->waypoints.items, *settled = &all[number];
    uint32_t nearest = ST_NONE;
    settled->is_settled = true;
    for (uint32_t i = 0; i < routes->waypoints.count; i++) {
        waypoint *other = &all[i];
        if (other->is_settled)
            continue;
        float length = settled->to_goal + glms_vec3_distance(settled->position, other->position);
        if (length < other->to_goal - 1e-4F && brushes(settled, other->position) &&
            brushes(other, settled->position) && sees(routes->surface, other, settled)) {
            other->to_goal = length;
            other->next = number;
        }
        if (other->to_goal < (nearest == ST_NONE ? INFINITY : all[nearest].to_goal))
            nearest = i;
    }
    return nearest;
}

const st_routes *st_routes_to(st_arena *arena, const st_surface *surface, vec3s goal) {
    st_routes *routes = ST_NEW(arena, st_routes);
    *routes = (st_routes){surface, .goal = goal};
    ST_PUSH(arena, routes->waypoints, waypoint_at(surface, goal));
    uint32_t island = surface->island_of[routes->waypoints.items[0].triangle];
    for (uint32_t side = 0; side < 3 * surface->mesh.triangle_count; side++) {
        if (surface->ring[side] == side && surface->island_of[side / 3] == island) {
            add_if_corner(arena, routes, side, surface->mesh.indices[side]);
            add_if_corner(arena, routes, side, surface->mesh.indices[st_next_side(side)]);
        }
    }
    if (routes->waypoints.count > ST_MAX_ROUTE_CORNERS)
        st_fail("the navmesh is past the limit of %d corners for finding ways",
                ST_MAX_ROUTE_CORNERS);
    for (uint32_t next = 0; next != ST_NONE;)
        next = settle(routes, next);
    return routes;
}

typedef struct {
    float length;
    uint32_t waypoint;
} candidate;

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    return a->length != b->length ? ST_ORDER(a->length, b->length)
                                  : ST_ORDER(a->waypoint, b->waypoint);
}

static uint32_t first_waypoint(st_arena *scratch, const st_routes *routes, const waypoint *start) {
    const waypoint *all = routes->waypoints.items;
    if (sees(routes->surface, start, &all[0]))
        return 0;
    ST_LIST(candidate) candidates = {0};
    for (uint32_t i = 1; i < routes->waypoints.count; i++)
        if (all[i].is_settled && brushes(&all[i], start->position))
            ST_PUSH(scratch, candidates,
                    (candidate){
                        all[i].to_goal + glms_vec3_distance(all[i].position, start->position), i});
    ST_SORT(candidates, compare_candidates);
    ST_EACH (each, candidates)
        if (sees(routes->surface, start, &all[each->waypoint]))
            return each->waypoint;
    // Rounding has hidden every corner of a sliver. The two are joined, so go straight.
    return 0;
}

static void extend(st_arena *arena, st_route *route, vec3s point) {
    float step = route->points.count ? glms_vec3_distance(*ST_LAST(route->points), point) : 0;
    if (!route->points.count || step > 0)
        ST_PUSH(arena, route->points, point);
    route->length += step;
}

st_route st_route_from(st_arena *arena, const st_routes *routes, vec3s start) {
    const waypoint *all = routes->waypoints.items, from = waypoint_at(routes->surface, start);
    st_route route = {0};
    if (routes->surface->island_of[from.triangle] != routes->surface->island_of[all[0].triangle])
        return route;
    st_arena *scratch = st_subarena(arena);
    uint32_t first = first_waypoint(scratch, routes, &from);
    st_arena_clear(scratch);
    extend(arena, &route, st_vec3(start.x, from.position.y, start.z));
    extend(arena, &route, from.position);
    for (uint32_t at = first; at != ST_NONE; at = all[at].next)
        extend(arena, &route, all[at].position);
    extend(arena, &route, st_vec3(routes->goal.x, all[0].position.y, routes->goal.z));
    return route;
}
