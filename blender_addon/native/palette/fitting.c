// Snaps walls and floors to the grid, and hangs torches.
#include "native/palette/floor_plan.h"

static const float QUARTER_TURN = GLM_PI_2f;

vec2s st_do_grid_point(st_arena *arena, const st_grid_point_call *call) {
    return st_grid_corner(call->point);
}

st_piece_shape st_do_piece_shape(st_arena *arena, const st_piece_shape_call *call) {
    return st_shape_of_piece(call->low, call->high);
}

bool st_do_takes_a_door(st_arena *arena, const st_takes_a_door_call *call) {
    st_floor_plan floor_plan = st_floor_plan_of(arena, &call->piece, 1);
    return floor_plan.walls.count && st_suits_a_door(floor_plan.walls.items);
}

static float distance_to(const st_wall *wall, vec2s point) {
    vec2s seen = st_seen_along(point, wall->centre, wall->along);
    return glms_vec2_norm(st_on_plan(glm_max(fabsf(seen.x) - wall->half_length, 0), seen.y));
}

static const st_wall *nearest_wall(const st_floor_plan *floor_plan, vec2s point) {
    const st_wall *nearest = NULL;
    ST_EACH (wall, floor_plan->walls)
        if (!nearest || distance_to(wall, point) < distance_to(nearest, point))
            nearest = wall;
    return nearest;
}

// A torch's back is towards its own +y.
static void hang(st_piece_place *torch, const st_wall *wall, const st_floor_plan *floor_plan) {
    // The game's wall has a pilaster in its middle, which stands out from the face.
    const float face = 0.2F, pilaster = 0.3F, back = 0.09F, slight = 0.01F;
    const float clear_of_pilaster = 0.4F, clear_of_corner = 0.5F, clear_of_door = 0.65F;
    vec2s seen = st_seen_along(torch->at, wall->centre, wall->along),
          left = st_left_of(wall->along);
    bool is_left = fabsf(seen.y) > slight
                       ? seen.y > 0
                       : st_has_floor_at(floor_plan, st_step_along(torch->at, left, 1));
    float least = wall->source->has_door ? clear_of_door * wall->half_length : clear_of_pilaster,
          aside = glm_max(glm_min(fabsf(seen.x), wall->half_length - clear_of_corner), least),
          depth = fabsf(wall->half_thickness - pilaster) < slight ? face : wall->half_thickness;
    vec2s out = is_left ? left : glms_vec2_negate(left);
    torch->at = st_step_along(st_step_along(wall->centre, wall->along, copysignf(aside, seen.x)),
                              out, depth + back);
    torch->heading = atan2f(out.x, -out.y);
}

// So that its lower end is on a line.
static float between_lines(float centre, float half_size) {
    return st_on_grid(centre - half_size) + half_size;
}

// Returns false for a wall that is meant to be diagonal.
static bool snap(st_piece_place *place, const st_solid_piece *piece, bool is_wall, bool is_new) {
    const float askew = glm_rad(20), slight = 0.01F;
    st_wall shape = st_wall_of(piece);
    vec2s centre = shape.centre, off_grid = glms_vec2_sub(centre, st_grid_corner(centre));
    float quarters = roundf(place->heading / QUARTER_TURN),
          turn = quarters * QUARTER_TURN - place->heading;
    bool is_stretched = fabsf(2 * shape.half_length - st_on_grid(2 * shape.half_length)) > slight;
    if (is_wall && fabsf(turn) > (is_stretched ? slight : askew))
        return false;
    if (is_wall && is_new && fabsf(off_grid.x) < fabsf(off_grid.y))
        quarters++;
    int along = fmodf(quarters, 2) != 0, across = !along;
    vec2s wanted;
    wanted.raw[along] = between_lines(centre.raw[along], shape.half_length);
    wanted.raw[across] = between_lines(centre.raw[across], is_wall ? 0 : shape.half_thickness);
    // The origin may be off the middle of the mesh.
    vec2s origin = st_seen_along(place->at, centre, shape.along), axis = {0};
    axis.raw[along] = fmodf(quarters + 4, 4) < 2 ? 1 : -1;
    place->at = st_step_along(st_step_along(wanted, axis, origin.x), st_left_of(axis), origin.y);
    place->heading = quarters * QUARTER_TURN;
    return true;
}

st_fitting_reply st_do_fit_piece(st_arena *arena, const st_fit_piece_call *call) {
    const float door_reach = ST_GRID / 2;
    const st_solid_piece *piece = &call->piece;
    st_fitting_reply reply = {.place = {"", st_on_plan(piece->world.m30, piece->world.m31),
                                        atan2f(piece->world.m01, piece->world.m00),
                                        st_on_plan(1, 1)},
                              .replaced = ST_NONE};
    st_floor_plan floor_plan = st_floor_plan_of(arena, call->others.items, call->others.count);
    const st_wall *wall = nearest_wall(&floor_plan, reply.place.at);
    st_piece_shape shape = st_shape_of_piece(piece->low, piece->high);
    if (call->hangs) {
        reply.is_fitted = wall != NULL;
        if (wall)
            hang(&reply.place, wall, &floor_plan);
    } else if (call->is_new && piece->has_door && wall && st_suits_a_door(wall) &&
               distance_to(wall, reply.place.at) < door_reach) {
        reply.replaced = (uint32_t)(wall->source - call->others.items);
    } else if (shape != ST_FREE_SHAPE) {
        reply.is_fitted = snap(&reply.place, piece, shape == ST_WALL_SHAPE, call->is_new);
    }
    return reply;
}
