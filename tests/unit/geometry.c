#include "geometry/fit.h"
#include "geometry/surface.h"
#include "unit/suite.h"

static vec3s random_point(float reach) {
    vec3s point;
    for (int i = 0; i < 3; i++)
        point.raw[i] = random_between(-reach, reach);
    return point;
}

TEST(the_game_turns_a_box_the_opposite_way) {
    st_shape wall =
        st_shape_filling(ST_OBB, (st_bounds){st_vec3(-2, -1, -0.1F), st_vec3(2, 1, 0.1F)});
    st_transform node = {st_vec3(10, 0, 0), glms_quatv(GLM_PI_4f, GLMS_YUP), glms_vec3_one()};
    st_shape in_game = st_shape_in_game(&wall, &node), as_drawn = st_shape_as_drawn(&wall, &node);
    ck_assert(st_shape_distance(&as_drawn, st_vec3(11, 0, -1)) == 0);
    ck_assert(st_shape_distance(&in_game, st_vec3(11, 0, 1)) == 0);
    ck_assert(st_shape_distance(&in_game, st_vec3(11, 0, -1)) > 1);
}

TEST(the_game_scales_an_aabb_about_the_world_origin) {
    st_shape box = st_shape_filling(ST_AABB, (st_bounds){glms_vec3_zero(), glms_vec3_one()});
    st_shape placed = st_shape_in_game(
        &box, &(st_transform){st_vec3(5, 0, 0), glms_quat_identity(), glms_vec3_fill(2)});
    ck_assert(st_shape_bounds(&placed).min.x == 10 && st_shape_bounds(&placed).max.x == 12);
}

static bool count_item(void *count, uint32_t item) {
    ++*(size_t *)count;
    return false;
}

TEST(the_spatial_index_agrees_with_a_plain_search) {
    enum { COUNT = 500 };
    st_bounds boxes[COUNT];
    vec3s points[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        points[i] = i % 5 ? random_point(20) : glms_vec3_one();
        boxes[i] = st_bounds_grow(st_bounds_of(&points[i], 1), random_between(0, 3));
    }
    const st_spatial *index = st_spatial_build(arena, boxes, COUNT);
    for (int trial = 0; trial < 200; trial++) {
        vec3s at = random_point(25);
        st_bounds area = st_bounds_grow(st_bounds_of(&at, 1), 4);
        size_t found = 0, expected = 0;
        float nearest = FLT_MAX;
        st_spatial_find(index, area, count_item, &found);
        for (size_t i = 0; i < COUNT; i++) {
            expected += st_bounds_meet(boxes[i], area);
            nearest = glm_min(nearest, glms_vec3_distance(points[i], at));
        }
        ck_assert_uint_eq(found, expected);
        ck_assert(glms_vec3_distance(points[st_spatial_nearest(index, points, at)], at) == nearest);
    }
}

TEST(every_fit_holds_every_vertex) {
    for (int trial = 0; trial < 400; trial++) {
        vec3s points[40], stretch = random_point(3);
        st_triangles mesh = {.vertices = points,
                             .indices = (uint32_t[]){0, 0, 0},
                             .vertex_count = 1 + (size_t)trial % ST_COUNT(points),
                             .triangle_count = 1};
        for (size_t i = 0; i < mesh.vertex_count; i++)
            points[i] = glms_vec3_mul(trial % 7 ? random_point(2) : st_vec3((float)i, 0, (float)i),
                                      stretch);
        for (st_fit_method method = ST_FIT_BEST; method <= ST_FIT_SPHERE; method++) {
            st_shape shape = st_fit_shape(arena, &mesh, method, NULL, 0);
            for (size_t i = 0; i < mesh.vertex_count && method != ST_FIT_PLANE; i++)
                ck_assert(st_shape_distance(&shape, points[i]) == 0);
        }
    }
}

TEST(a_tilted_box_is_fitted_exactly_unless_the_game_would_misplace_it) {
    for (int trial = 0; trial < 50; trial++) {
        st_shape box = {.kind = ST_OBB,
                        .centre = glms_vec3_zero(),
                        .extent = st_vec3(3, 0.5F, 0.2F),
                        .axes = glms_quat_mat3(glms_quatv(random_between(0, 3), random_point(1)))};
        vec3s corners[8];
        for (int i = 0; i < 8; i++)
            corners[i] = st_shape_corner(&box, i);
        st_triangles mesh = {.vertices = corners,
                             .indices = (uint32_t[]){0, 1, 2},
                             .vertex_count = 8,
                             .triangle_count = 1};
        st_shape fitted = st_fit_shape(arena, &mesh, ST_FIT_ORIENTED, NULL, 0);
        ck_assert_float_eq_tol(fitted.extent.x * fitted.extent.y * fitted.extent.z, 0.3F, 0.005F);
        st_transform use = {.rotation = glms_quatv(GLM_PI_2f, GLMS_YUP), .scale = glms_vec3_one()};
        fitted = st_fit_shape(arena, &mesh, ST_FIT_BEST, &use, 1);
        st_shape in_game = st_shape_in_game(&fitted, &use),
                 as_drawn = st_shape_as_drawn(&fitted, &use);
        ck_assert(st_shape_difference(&in_game, &as_drawn, 0) <= 0.25F);
    }
}
