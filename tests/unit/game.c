// The model's short cuts, each against the long way round.
#include "game/facts.h"
#include "game/ground.h"
#include "game/path.h"
#include "unit/suite.h"

enum { SIDE = 7, MOST_TRIANGLES = 2 * SIDE * SIDE, FAR = 1000 };

// Squares of 2 m with some left out, in a shuffled order. They face down, where the game's sight
// test sees nothing and so shortens no route.
static const st_surface *random_navmesh(st_arena *arena) {
    st_points corners = {0};
    ST_LIST(uint32_t) indices = {0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        int square = i * 19 % (SIDE * SIDE), column = square % SIDE, row = square / SIDE;
        bool is_kept = !i || random_between(0, 1) > 0.2F;
        for (int j = 0; j < 6 && is_kept; j++) {
            int corner = (int[]){0, 1, 3, 0, 3, 2}[j], x = column + corner % 2,
                z = row + corner / 2;
            ST_PUSH(arena, indices, (uint32_t)corners.count);
            ST_PUSH(arena, corners, st_vec3(2 * (float)x, 0, 2 * (float)z));
        }
    }
    st_surface *surface = ST_NEW(arena, st_surface);
    *surface = st_surface_build(arena, (st_triangles){.vertices = corners.items,
                                                      .indices = indices.items,
                                                      .vertex_count = corners.count,
                                                      .triangle_count = corners.count / 3});
    return surface;
}

typedef struct {
    int links[MOST_TRIANGLES][MOST_TRIANGLES], between[MOST_TRIANGLES][MOST_TRIANGLES];
} all_pairs;

static void floyd_warshall(all_pairs *table, const st_surface *surface) {
    int count = (int)surface->mesh.triangle_count;
    for (int i = 0; i < MOST_TRIANGLES * MOST_TRIANGLES; i++) {
        table->links[i / MOST_TRIANGLES][i % MOST_TRIANGLES] = FAR;
        table->between[i / MOST_TRIANGLES][i % MOST_TRIANGLES] = -1;
    }
    for (int side = 0; side < 3 * count; side++)
        table->links[side / 3][surface->ring[side] / 3] = 1;
    for (int i = 0; i < count; i++)
        table->links[i][i] = 0;
    for (int middle = 0; middle < count; middle++) {
        for (int i = 0; i < count * count; i++) {
            int from = i / count, to = i % count;
            int links = table->links[from][middle] + table->links[middle][to];
            if (links < table->links[from][to]) {
                table->links[from][to] = links;
                table->between[from][to] = middle;
            }
        }
    }
}

TEST(go_betweens_are_those_of_floyd_warshall) {
    all_pairs *table = ST_NEW(arena, all_pairs);
    for (int trial = 0; trial < 10; trial++) {
        const st_surface *surface = random_navmesh(arena);
        const st_routes *routes = st_routes_build(arena, surface);
        floyd_warshall(table, surface);
        size_t wrong = 0;
        for (uint32_t i = 0; i < routes->count * routes->count; i++) {
            uint32_t from = i / routes->count, to = i % routes->count;
            wrong += st_routes_join(routes, from, to) != (table->links[from][to] < FAR);
            wrong +=
                table->between[from][to] >= 0 && routes->between[i] != table->between[from][to];
        }
        ck_assert_uint_eq(wrong, 0);
    }
}

static vec3s random_spot(float least, float most) {
    float x = random_between(least, most);
    return st_vec3(x, 0, random_between(least, most));
}

TEST(the_nearest_dot_is_found_without_looking_at_all) {
    size_t tried = 0, wrong = 0;
    for (int trial = 0; trial < 50; trial++) {
        const st_routes *routes = st_routes_build(arena, random_navmesh(arena));
        st_path path = {.arena = arena};
        st_effort effort = ST_CHECK_EFFORT;
        vec3s point = random_spot(0, 2 * SIDE);
        if (!st_path_lay(&path, routes, point, random_spot(0, 2 * SIDE), &effort))
            continue;
        for (int step = 0; step < 500; step++, tried++) {
            point = glms_vec3_add(point, random_spot(-0.2F, 0.2F));
            vec3s nearest = path.dots.items[st_path_nearest(&path, point, &effort)];
            ST_EACH (dot, path.dots)
                wrong += glms_vec3_distance2(*dot, point) < glms_vec3_distance2(nearest, point);
        }
    }
    ck_assert_uint_gt(tried, 10000);
    ck_assert_uint_eq(wrong, 0);
}

static st_obstacle random_obstacle(void) {
    st_shape shape = {.kind = random_between(0, 1) < 0.2F ? ST_SPHERE : ST_OBB,
                      .centre = random_spot(-12, 12),
                      .extent = glms_vec3_one(),
                      .axes = glms_mat3_identity()};
    for (int axis = 0; axis < 3 && shape.kind == ST_OBB; axis++)
        shape.extent.raw[axis] = random_between(0.1F, axis ? 1 : 7);
    vec3s tilt = glms_vec3_add(GLMS_YUP, random_spot(-0.3F, 0.3F));
    if (shape.kind == ST_OBB)
        shape.axes = glms_quat_mat3(glms_quatv(random_between(0, 6), glms_vec3_normalize(tilt)));
    shape.centre.y = random_between(0, 1.5F);
    return (st_obstacle){.shape = shape, .origin = shape.centre};
}

static bool is_stopped(st_field *field, vec3s spot, float half_width) {
    st_shape box = st_character_box(spot, st_vec3(half_width, ST_PLAYER_HALF_SIZE.y, half_width),
                                    glms_vec3_zero());
    return st_obstacle_stopping(&field->obstacles, &box, &field->effort);
}

// Between a box that fits inside the player and one that holds it.
TEST(the_ground_is_where_no_obstacle_stops_the_player) {
    size_t blocked = 0, wrong = 0;
    for (int trial = 0; trial < 20; trial++) {
        st_obstacle_list list = {0};
        for (int i = 0; i < 12; i++)
            ST_PUSH(arena, list, random_obstacle());
        st_field field = {.arena = arena,
                          .obstacles = st_index_obstacles(arena, list),
                          .start = st_vec3(24, 0.09F, 24),
                          .area = {glms_vec3_fill(-25), glms_vec3_fill(25)},
                          .effort = ST_CHECK_EFFORT};
        const st_ground *ground = st_survey_ground(arena, &field, (st_obstacle_list){0});
        ck_assert(ground->is_open);
        for (int i = 0; i < 1000; i++) {
            vec3s spot = random_spot(-15, 15);
            // In the middle of a row.
            spot.z = (floorf(spot.z / ground->row_depth) + 0.5F) * ground->row_depth;
            spot.y = field.start.y;
            bool is_blocked = st_ground_region(ground, spot) == ST_NONE;
            blocked += is_blocked;
            wrong += is_blocked ? !is_stopped(&field, spot, 0.4F) : is_stopped(&field, spot, 0.24F);
        }
    }
    ck_assert_uint_gt(blocked, 1000);
    ck_assert_uint_eq(wrong, 0);
}
