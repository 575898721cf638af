#include "native/colliders/stock_pieces.h"

static const struct {
    const char *type, *meshes[3];
    bool is_turned_freely;
} pieces[] = {
    {.type = "bed", .meshes = {"bed.mesh"}},
    {.type = "candle", .meshes = {"candle.mesh"}},
    {.type = "chair", .meshes = {"chair.mesh"}, .is_turned_freely = true},
    {.type = "column", .meshes = {"column.mesh", "chair.mesh", "bed.mesh"}},
    {.type = "door", .meshes = {"door.mesh", "door2.mesh", "wall.mesh"}},
    {.type = "door2", .meshes = {"door2.mesh", "wall.mesh"}},
    {.type = "reliq", .meshes = {"reliq.mesh"}},
    {.type = "roundchair", .meshes = {"roundchair.mesh"}},
    {.type = "shelves", .meshes = {"shelves.mesh"}},
    {.type = "staircase", .meshes = {"staircase.mesh"}},
    {.type = "table", .meshes = {"table.mesh"}},
    {.type = "wall", .meshes = {"wall.mesh", "door.mesh", "door2.mesh"}},
    {.type = "woodenbox", .meshes = {"woodenbox.mesh"}, .is_turned_freely = true},
};

bool st_is_stock_piece(st_span type, const char *mesh_file) {
    for (size_t i = 0; i < ST_COUNT(pieces); i++)
        for (size_t j = 0; j < ST_COUNT(pieces[i].meshes) && pieces[i].meshes[j]; j++)
            if (st_span_is(type, pieces[i].type) && st_equal(mesh_file, pieces[i].meshes[j]))
                return true;
    return false;
}

static bool is_turned_freely(const char *type) {
    for (size_t i = 0; i < ST_COUNT(pieces); i++)
        if (st_equal(type, pieces[i].type))
            return pieces[i].is_turned_freely;
    return false;
}

bool st_stands_as_shipped(const st_body *body, const st_transform *node) {
    // As a sine, or a part of the size; and in metres.
    const float slight = 0.01F, unnoticed = 0.25F;
    mat3s turn = glms_quat_mat3(node->rotation);
    if (glms_vec3_max(glms_vec3_abs(glms_vec3_subs(node->scale, 1))) > slight || turn.m11 < 0 ||
        glms_vec3_norm(st_flat(turn.col[1])) > slight)
        return false;
    if (glm_min(fabsf(turn.m00), fabsf(turn.m02)) <= slight)
        return true;
    ST_EACH (shape, body->shapes)
        if (!st_shape_follows(shape, node, unnoticed))
            return false;
    return is_turned_freely(body->name);
}
