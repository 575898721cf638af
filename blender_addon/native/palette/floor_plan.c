#include "native/palette/floor_plan.h"

// What is further than this from the height of 0 is on another storey.
static const float NEAR_GROUND = 0.5F;

static bool is_floor_sized(vec3s size) {
    const float narrowest = 2, thickest = 0.5F;
    return size.x >= narrowest && size.y >= narrowest && size.z <= thickest;
}

st_piece_shape st_shape_of_piece(vec3s low, vec3s high) {
    const float shortest = 3.5F, thickest = 1, lowest = 2;
    vec3s size = glms_vec3_sub(high, low);
    if (size.x >= shortest && size.y <= thickest && size.z >= lowest)
        return ST_WALL_SHAPE;
    return is_floor_sized(size) ? ST_FLOOR_SHAPE : ST_FREE_SHAPE;
}

st_wall st_wall_of(const st_solid_piece *piece) {
    vec3s size = glms_vec3_sub(piece->high, piece->low),
          centre = glms_mat4_mulv3(piece->world, glms_vec3_center(piece->low, piece->high), 1);
    vec2s x = st_on_plan(piece->world.m00, piece->world.m01),
          y = st_on_plan(piece->world.m10, piece->world.m11);
    return (st_wall){.centre = st_on_plan(centre.x, centre.y),
                     .along = glms_vec2_normalize(x),
                     .half_length = glms_vec2_norm(x) * size.x / 2,
                     .half_thickness = glms_vec2_norm(y) * size.y / 2,
                     .source = piece};
}

st_floor_plan st_floor_plan_of(st_arena *arena, const st_solid_piece *pieces, size_t count) {
    st_floor_plan floor_plan = {0};
    for (size_t i = 0; i < count; i++) {
        vec3s own[] = {pieces[i].low, pieces[i].high}, placed[2];
        glms_aabb_transform(own, pieces[i].world, placed);
        st_bounds box = {placed[0], placed[1]};
        st_piece_shape shape = st_shape_of_piece(own[0], own[1]);
        st_wall wall = st_wall_of(&pieces[i]);
        if (box.min.z > NEAR_GROUND || box.max.z < -NEAR_GROUND)
            continue;
        if (shape == ST_WALL_SHAPE && wall.half_length > 0)
            ST_PUSH(arena, floor_plan.walls, wall);
        else if (box.max.z < NEAR_GROUND &&
                 (shape == ST_FLOOR_SHAPE || is_floor_sized(st_bounds_size(box))))
            ST_PUSH(arena, floor_plan.floors,
                    (st_floor_patch){st_on_plan(box.min.x, box.min.y),
                                     st_on_plan(box.max.x, box.max.y)});
    }
    return floor_plan;
}

bool st_has_floor_at(const st_floor_plan *floor_plan, vec2s point) {
    ST_EACH (floor, floor_plan->floors)
        if (point.x >= floor->low.x && point.x <= floor->high.x && point.y >= floor->low.y &&
            point.y <= floor->high.y)
            return true;
    return false;
}

bool st_suits_a_door(const st_wall *wall) {
    const float least = 0.7F, most = 1.55F;
    float stretch = 2 * wall->half_length / ST_GRID;
    return stretch >= least && stretch <= most;
}
