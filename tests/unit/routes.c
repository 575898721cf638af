#include "geometry/route.h"
#include "unit/suite.h"

enum { SIDE = 9, POINTS = (SIDE + 1) * (SIDE + 1) + 2 };

typedef struct {
    bool is_open[SIDE][SIDE];
} maze;

static bool is_walkable(const maze *grid, vec3s at) {
    for (int i = 0; i < 4; i++) {
        int x = (int)floorf(at.x + (i & 1 ? 1e-4F : -1e-4F)),
            z = (int)floorf(at.z + (i & 2 ? 1e-4F : -1e-4F));
        if (x >= 0 && z >= 0 && x < SIDE && z < SIDE && grid->is_open[x][z])
            return true;
    }
    return false;
}

static bool is_clear(const maze *grid, vec3s from, vec3s to, int samples) {
    for (int i = 0; i <= samples; i++)
        if (!is_walkable(grid, glms_vec3_lerp(from, to, (float)i / (float)samples)))
            return false;
    return true;
}

// Dijkstra's algorithm over every corner of the grid, with sight found by sampling.
static float slow_distance(const maze *grid, vec3s start, vec3s goal) {
    vec3s points[POINTS] = {start, goal};
    float best[POINTS];
    bool is_settled[POINTS] = {0};
    for (int i = 0; i < POINTS; i++) {
        best[i] = i ? INFINITY : 0;
        if (i >= 2)
            points[i] =
                st_vec3((float)((i - 2) % (SIDE + 1)), 0, floorf((float)(i - 2) / (SIDE + 1)));
    }
    for (int at = 0; at != 1;) {
        int next = 1;
        is_settled[at] = true;
        for (int i = 0; i < POINTS; i++) {
            float length = best[at] + glms_vec3_distance(points[at], points[i]);
            if (length < best[i] && is_clear(grid, points[at], points[i], 499))
                best[i] = length;
            next = !is_settled[i] && best[i] < best[next] ? i : next;
        }
        at = next;
    }
    return best[1];
}

// Pillars stand only on odd squares, so no two touch at a corner; walls join some of them.
static st_surface random_maze(st_arena *arena, maze *grid) {
    ST_LIST(vec3s) corners = {0};
    ST_LIST(uint32_t) indices = {0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, z = i / SIDE;
        bool is_flipped = random_between(0, 1) < 0.2F;
        grid->is_open[x][z] = x % 2 == z % 2 ? x % 2 == 0 : random_between(0, 1) > 0.3F;
        for (int j = 0; j < 6 && grid->is_open[x][z]; j++) {
            int corner = (is_flipped ? (int[]){0, 1, 2, 1, 2, 3} : (int[]){0, 3, 1, 0, 2, 3})[j];
            ST_PUSH(arena, indices, (uint32_t)corners.count);
            ST_PUSH(arena, corners,
                    st_vec3((float)(x + (corner & 1)), 0, (float)(z + (corner >> 1))));
        }
    }
    return st_surface_build(
        arena, (st_triangles){corners.items, indices.items, corners.count, corners.count / 3});
}

static vec3s random_spot(bool is_centred) {
    vec3s spot = {0};
    for (int axis = 0; axis < 3; axis += 2)
        spot.raw[axis] = 2 * floorf(random_between(0, 4.99F)) +
                         (is_centred ? 0.5F : random_between(0.05F, 0.95F));
    return spot;
}

TEST(routes_are_the_shortest_that_stay_on_the_surface) {
    for (int trial = 0; trial < 150; trial++) {
        maze grid;
        st_surface surface = random_maze(arena, &grid);
        vec3s start = random_spot(trial % 2), goal = random_spot(trial % 2);
        st_route route = st_route_from(arena, st_routes_to(arena, &surface, goal), start);
        float expected = slow_distance(&grid, start, goal);
        ck_assert((route.points.count == 0) == (isinf(expected) != 0));
        if (route.points.count)
            ck_assert_float_eq_tol(route.length, expected, 0.01F);
        for (size_t i = 1; i < route.points.count; i++)
            ck_assert(is_clear(&grid, route.points.items[i - 1], route.points.items[i], 97));
    }
}
