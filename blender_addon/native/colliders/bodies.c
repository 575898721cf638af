#include "native/colliders/bodies.h"

typedef struct {
    const char *name;
    const st_planned_node *fitted_to; // the one that it is fitted to
    ST_LIST(st_transform) uses;
} body_type;

static bool is_named(const st_planned_node *node, const char *name) {
    return name && st_equal(node->name, name);
}

static int preference(const st_planned_node *node, const char *refitted) {
    enum { IS_UNMIRRORED = 1, BRINGS_BODY = 2, HAS_BOXES = 4, IS_REFITTED = 8 };
    const st_blender_body *own = node->object->body;
    return IS_REFITTED * is_named(node, refitted) + HAS_BOXES * (own && own->boxes.count) +
           BRINGS_BODY * (own != NULL) + IS_UNMIRRORED * !node->mesh->has_rest;
}

st_shape st_hand_placed_box(const st_planned_node *node, mat4s box) {
    st_shape cube = {.kind = ST_OBB,
                     .centre = glms_vec3(box.col[3]),
                     .extent = glms_vec3_one(),
                     .axes = glms_mat3_identity()};
    // Its own axes go by the game's names too, so that an unturned box has the plainest.
    for (int i = 0; i < 3; i++)
        cube.axes.col[i] = glms_mat3_mulv(glms_mat4_pick3(box), st_to_blender(cube.axes.col[i]));
    return st_shape_mapped(&cube, node->mesh->to_game);
}

// The catalog takes only boxes with square corners.
static st_shape squared(st_shape box) {
    vec3s corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = st_shape_corner(&box, i);
    vec3s x = box.axes.col[0], z = glms_vec3_crossn(x, box.axes.col[1]);
    mat3s axes = {.col = {x, glms_vec3_cross(z, x), z}};
    return st_box_round(corners, ST_COUNT(corners),
                        glms_vec3_norm2(z) > 0 ? axes : glms_mat3_identity(), 0);
}

static st_body make_body(const st_plan *plan, const body_type *type) {
    const st_planned_node *node = type->fitted_to;
    const st_blender_body *own = node->object->body;
    if (own && own->boxes.count) {
        st_body body = {.name = type->name, .is_obstacle = true, .is_partial = true};
        ST_EACH (box, own->boxes)
            ST_PUSH(plan->arena, body.shapes, squared(st_hand_placed_box(node, *box)));
        return body;
    }
    st_triangles mesh = st_drawn_triangles(plan->arena, node->mesh);
    return st_fit_body(plan->arena, type->name, &mesh, own ? own->method : ST_FIT_BEST,
                       type->uses.items, type->uses.count);
}

st_bodies st_planned_bodies(const st_plan *plan, const st_catalog *catalog, const char *refitted) {
    st_arena *arena = plan->arena;
    ST_LIST(body_type *) types = {0};
    st_map by_name = {0};
    ST_EACH (each, plan->nodes) {
        const st_planned_node *node = *each;
        if (node->parsed.role != ST_ROLE_BODY || !node->mesh || st_is_chunk(node->object))
            continue;
        body_type *type = st_map_ensure(arena, &by_name, node->parsed.subject, sizeof *type);
        if (!type->name) {
            *type = (body_type){.name = st_copy(arena, node->parsed.subject), .fitted_to = node};
            ST_PUSH(arena, types, type);
        }
        if (preference(node, refitted) > preference(type->fitted_to, refitted))
            type->fitted_to = node;
        if (!node->object->body || !node->object->body->has_own_type || is_named(node, refitted))
            ST_PUSH(arena, type->uses, node->placement.node);
    }
    st_bodies bodies = {0};
    ST_EACH (each, types) {
        const body_type *type = *each;
        if (is_named(type->fitted_to, refitted) ||
            (catalog->document.is_missing && !type->fitted_to->object->body))
            ST_PUSH(arena, bodies, make_body(plan, type));
    }
    return bodies;
}
