#include "native/export/bodies.h"

typedef struct {
    const char *name;
    const st_planned_node *model; // the one that it is fitted to
    ST_LIST(st_transform) uses;
} body_type;

static bool is_named(const st_planned_node *node, const char *name) {
    return name && st_equal(node->name, name);
}

static int preference(const st_planned_node *node, const char *refitted) {
    const st_model_body *own = node->object->body;
    return 8 * is_named(node, refitted) + 4 * (own && own->boxes.count) + 2 * (own != NULL) +
           !node->mesh->has_rest;
}

// A box as the node's mesh sees it.
static st_shape hand_placed_box(const st_plan *plan, const st_planned_node *node, mat4s world) {
    float unit = plan->model->metres_per_unit;
    st_transform box = st_place_object(world, ST_FRAME_MESH, unit).node;
    st_transform local = st_relative_transform(&node->placement.node, box);
    st_shape shape = {ST_OBB, local.position, .axes = glms_quat_mat3(local.rotation)};
    for (int i = 0; i < 3; i++) {
        vec3s half_side = glms_vec3_scale(shape.axes.col[i], box.scale.raw[i] * unit);
        shape.extent.raw[i] = glms_vec3_norm(glms_vec3_div(half_side, node->placement.node.scale));
    }
    return shape;
}

// The game has no jumping, so only the blocks from the floor up to head height can stop the player.
// Those of the floor must not: the player's box reaches into it.
static st_body chunk_body(const st_plan *plan, const st_planned_node *node, const char *name) {
    const float step = 0.3F, head = 2;
    st_arena *arena = plan->arena;
    const st_model_body *own = node->object->body;
    st_chunk walls = st_chunk_new(arena, (st_cell){0}, own->chunk.size);
    float floor = st_floor_height(plan), size = own->block_size;
    for (size_t i = 0; i < st_chunk_count(&walls); i++) {
        float bottom = node->placement.node.position.y + (float)st_chunk_cell(&walls, i).at[2] *
                                                             size * plan->model->metres_per_unit *
                                                             node->placement.node.scale.y;
        float top = bottom + size * plan->model->metres_per_unit * node->placement.node.scale.y;
        walls.cells[i] = own->chunk.cells[i] && top > floor + step && bottom < floor + head;
    }
    st_boxes boxes = st_chunk_boxes(arena, &walls);
    st_body body = {name, .is_obstacle = boxes.count > 0, .is_partial = true};
    ST_EACH (box, boxes) {
        vec3s ends[] = {glms_mat3_mulv(node->mesh->to_game, glms_vec3_scale(box->min, size)),
                        glms_mat3_mulv(node->mesh->to_game, glms_vec3_scale(box->max, size))};
        ST_PUSH(arena, body.shapes, st_shape_filling(ST_OBB, st_bounds_of(ends, 2)));
    }
    if (!boxes.count)
        ST_PUSH(arena, body.shapes,
                (st_shape){ST_PLANE, st_vec3(0, floor - node->placement.node.position.y, 0),
                           .axes = glms_mat3_identity()});
    return body;
}

static st_body make_body(const st_plan *plan, const body_type *type) {
    const st_planned_node *node = type->model;
    const st_model_body *own = node->object->body;
    if (st_is_chunk(node->object))
        return chunk_body(plan, node, type->name);
    if (own && own->boxes.count) {
        st_body body = {type->name, .is_obstacle = true, .is_partial = true};
        ST_EACH (box, own->boxes)
            ST_PUSH(plan->arena, body.shapes, hand_placed_box(plan, node, *box));
        return body;
    }
    st_triangles mesh =
        st_mapped_triangles(plan->arena, node->mesh->source, node->mesh->to_game, glms_vec3_zero());
    return st_fit_body(plan->arena, type->name, &mesh, own ? own->method : ST_FIT_BEST,
                       type->uses.items, type->uses.count);
}

st_bodies st_planned_bodies(const st_plan *plan, const st_catalog *catalog, const char *refitted) {
    st_arena *arena = plan->arena;
    ST_LIST(body_type *) types = {0};
    st_map by_name = {0};
    ST_EACH (each, plan->nodes) {
        const st_planned_node *node = *each;
        if (node->parsed.role != ST_ROLE_BODY || !node->mesh)
            continue;
        void **slot = st_map_slot(arena, &by_name, node->parsed.subject);
        body_type *type = *slot;
        if (!type) {
            type = *slot = ST_NEW(arena, body_type);
            *type = (body_type){st_copy(arena, node->parsed.subject), .model = node};
            ST_PUSH(arena, types, type);
        }
        if (preference(node, refitted) > preference(type->model, refitted))
            type->model = node;
        ST_PUSH(arena, type->uses, node->placement.node);
    }
    st_bodies bodies = {0};
    ST_EACH (each, types) {
        const body_type *type = *each;
        if (catalog->document.is_missing || is_named(type->model, refitted) ||
            st_is_chunk(type->model->object) ||
            (type->model->object->body && !st_catalog_find(catalog, type->name)))
            ST_PUSH(arena, bodies, make_body(plan, type));
    }
    return bodies;
}
