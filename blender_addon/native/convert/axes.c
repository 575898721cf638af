#include "native/convert/axes.h"

static const mat3s from_blender = {{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}};

// Takes a node's own axes to its Blender object's.
static mat3s own_axes(st_frame frame) {
    static const mat3s half_turn = {{{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}};
    return frame == ST_FRAME_MESH   ? glms_mat3_transpose(from_blender)
           : frame == ST_FRAME_VIEW ? glms_mat3_identity()
                                    : half_turn;
}

// Gram-Schmidt from z, which is where a light or camera points. A mirror ends up in x.
static bool square_up(mat3s linear, mat3s *turn) {
    vec3s z = glms_vec3_normalize(linear.col[2]);
    vec3s x = glms_vec3_normalize(glms_vec3_cross(glms_vec3_normalize(linear.col[1]), z));
    *turn = (mat3s){.col = {x, glms_vec3_cross(z, x), z}};
    return glms_vec3_norm2(x) > 0.5F;
}

bool st_is_a_rest(mat3s rest) {
    for (int i = 0; i < 9; i++)
        if (rest.raw[i / 3][i % 3] != (i % 4 == 0 ? 1.0F : 0.0F))
            return true;
    return false;
}

// Rounded, so that copies with one mirror or shear share a mesh.
static void tidy_rest(st_placement *placement) {
    for (int i = 0; i < 9; i++) {
        float *value = &placement->rest.raw[i / 3][i % 3];
        if (fabsf(*value - roundf(*value)) < 1e-5F)
            *value = roundf(*value) + 0.0F;
    }
    placement->has_rest = st_is_a_rest(placement->rest);
}

st_placement st_place_object(mat4s world, st_frame frame, float metres_per_unit) {
    mat3s linear =
        glms_mat3_mul(from_blender, glms_mat3_mul(glms_mat4_pick3(world), own_axes(frame)));
    st_placement placement = {.node = st_no_transform(), .rest = linear};
    placement.node.position =
        glms_vec3_scale(st_from_blender(glms_vec3(world.col[3])), metres_per_unit);
    vec3s scale = st_vec3(glms_vec3_norm(linear.col[0]), glms_vec3_norm(linear.col[1]),
                          glms_vec3_norm(linear.col[2]));
    mat3s turn;
    // A scale near zero would not survive six decimals, so it stays in the rest.
    if (square_up(linear, &turn)) {
        versors rotation = glms_quat_normalize(glms_mat3_quat(turn));
        if (rotation.w < 0)
            glm_vec4_negate(rotation.raw);
        placement.node.rotation = rotation;
        placement.node.scale = glms_vec3_min(scale) >= 0.005F ? scale : glms_vec3_one();
        placement.rest = glms_mat3_mul(glms_mat3_transpose(turn), linear);
        for (int i = 0; i < 3; i++)
            placement.rest.col[i] = glms_vec3_div(placement.rest.col[i], placement.node.scale);
    }
    tidy_rest(&placement);
    return placement;
}

void st_placement_unscale(st_placement *placement) {
    for (int i = 0; i < 3; i++)
        placement->rest.col[i] = glms_vec3_mul(placement->rest.col[i], placement->node.scale);
    placement->node.scale = glms_vec3_one();
    tidy_rest(placement);
}

mat4s st_blender_matrix(const st_transform *node, st_frame frame) {
    mat3s linear = st_turn_and_scale(glms_quat_normalize(node->rotation), node->scale);
    linear = glms_mat3_mul(glms_mat3_transpose(from_blender),
                           glms_mat3_mul(linear, glms_mat3_transpose(own_axes(frame))));
    mat4s world;
    for (int i = 0; i < 3; i++)
        world.col[i] = glms_vec4(linear.col[i], 0);
    world.col[3] = glms_vec4(st_to_blender(node->position), 1);
    return world;
}
