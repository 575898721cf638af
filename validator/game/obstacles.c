#include "game/obstacles.h"

#include "game/facts.h"
#include "geometry/outline.h"

enum { PLACING_COST = 1000, SEARCH_COST = 50, TEST_COST = 100 };

const st_body *st_blocking_body(const st_level *level, const st_node *node) {
    const st_body *body = st_level_body(level, node);
    bool is_sound = body && body->is_obstacle && !body->is_flawed && !node->is_flawed &&
                    glms_vec3_min(node->transform.scale) > 0 &&
                    fabsf(glms_quat_norm(node->transform.rotation) - 1) <= 0.01F;
    return is_sound ? body : NULL;
}

static st_obstacle place_obstacle(const st_shape *shape, const st_node *node) {
    st_obstacle placed = {st_shape_in_game(shape, &node->transform), node->transform.position,
                          node};
    if (shape->kind != ST_PLANE)
        return placed;
    vec3s normal = placed.shape.axes.col[1];
    vec3s across = glms_vec3_crossn(normal, fabsf(normal.y) < 0.9F ? GLMS_YUP : GLMS_XUP);
    float offset = glms_vec3_dot(shape->centre, normal);
    placed.shape = (st_shape){.kind = ST_OBB,
                              .centre = st_moved(placed.origin, normal, offset),
                              .extent = st_vec3(ST_COLLIDER_REACH + 1, 0, ST_COLLIDER_REACH + 1),
                              .axes = {.col = {across, normal, glms_vec3_cross(across, normal)}}};
    return placed;
}

st_obstacle_list st_obstacles_in(st_arena *arena, const st_level *level, st_bounds area,
                                 st_effort *effort) {
    st_obstacle_list list = {0};
    area = st_column(st_bounds_grow(area, ST_COLLIDER_REACH));
    ST_EACH (node, level->scene->nodes) {
        const st_body *body = st_bounds_meet(area, st_bounds_of(&node->transform.position, 1))
                                  ? st_blocking_body(level, node)
                                  : NULL;
        if (body && st_spend(effort, body->shapes.count * PLACING_COST))
            ST_EACH (shape, body->shapes)
                ST_PUSH(arena, list, place_obstacle(shape, node));
    }
    return list;
}

st_obstacles st_index_obstacles(st_arena *arena, st_obstacle_list list) {
    st_bounds *boxes = ST_ARRAY(arena, st_bounds, list.count);
    for (size_t i = 0; i < list.count; i++)
        boxes[i] = st_shape_bounds(&list.items[i].shape);
    return (st_obstacles){list, st_spatial_build(arena, boxes, list.count)};
}

float st_obstacle_reach(const st_obstacle *obstacle, float height) {
    float rise = height - obstacle->origin.y;
    return sqrtf(glm_max(ST_COLLIDER_REACH * ST_COLLIDER_REACH - rise * rise, 0));
}

st_obstacle_use st_obstacle_use_at(const st_obstacle *obstacle, float height) {
    float low = height - ST_PLAYER_HALF_SIZE.y, high = height + ST_SPELL_LIFT + ST_SPELL_RADIUS;
    st_bounds bounds = st_shape_bounds(&obstacle->shape);
    st_obstacle_use use = {.is_in_play = bounds.max.y >= low && bounds.min.y <= high,
                           .reach = st_obstacle_reach(obstacle, height)};
    if (st_flat_distance(obstacle->shape.centre, obstacle->origin) +
            st_flat_distance(bounds.min, bounds.max) / 2 <=
        use.reach)
        return use;
    st_outline outline = st_shape_slice(&obstacle->shape, low, high);
    for (size_t i = 0; i < outline.count; i++) {
        float excess = st_flat_distance(outline.corners[i], obstacle->origin) - use.reach;
        if (excess > use.excess) {
            use.excess = excess;
            use.furthest = outline.corners[i];
        }
    }
    return use;
}

typedef struct {
    const st_obstacle *list;
    const st_shape *body;
    const st_level *level;
    st_effort *effort;
} probe;

static const st_obstacle *find(const st_obstacles *obstacles, probe asked,
                               bool (*accept)(void *context, uint32_t item)) {
    if (!st_spend(asked.effort, SEARCH_COST))
        return NULL;
    asked.list = obstacles->list.items;
    uint32_t item = st_spatial_find(obstacles->index, st_shape_bounds(asked.body), accept, &asked);
    return item == ST_NONE ? NULL : &asked.list[item];
}

static bool is_stopped_by(void *context, uint32_t item) {
    const probe *asked = context;
    st_spend(asked->effort, TEST_COST);
    const st_obstacle *obstacle = &asked->list[item];
    return glms_vec3_distance2(obstacle->origin, asked->body->centre) <=
               ST_COLLIDER_REACH * ST_COLLIDER_REACH &&
           st_shapes_meet(&obstacle->shape, asked->body);
}

const st_obstacle *st_obstacle_stopping(const st_obstacles *obstacles, const st_shape *body,
                                        st_effort *effort) {
    return find(obstacles, (probe){.body = body, .effort = effort}, is_stopped_by);
}

st_shape st_stride(vec3s from, vec3s to) {
    from.y = to.y = (ST_SHIN_HEIGHT + ST_WAIST_HEIGHT) / 2;
    return st_box_along(from, to, (ST_WAIST_HEIGHT - ST_SHIN_HEIGHT) / 2, 0);
}

static bool enters(const st_shape *stride, st_shape shape) {
    const float graze = 0.1F;
    shape = st_shape_shrunk(shape, graze);
    return st_shapes_meet(&shape, stride);
}

static bool is_entered(void *context, uint32_t item) {
    const probe *asked = context;
    const st_obstacle *obstacle = &asked->list[item];
    st_spend(asked->effort, TEST_COST);
    if (!enters(asked->body, obstacle->shape))
        return false;
    const st_mesh *mesh = asked->level ? st_level_mesh(asked->level, obstacle->node) : NULL;
    return !mesh || enters(asked->body, st_drawn_box(mesh, obstacle->node));
}

const st_obstacle *st_obstacle_entered(const st_obstacles *obstacles, const st_level *level,
                                       const st_shape *stride, st_effort *effort) {
    return find(obstacles, (probe){.body = stride, .level = level, .effort = effort}, is_entered);
}
