#include "playtest/footwork.h"

enum { DIRECTIONS = 16, PROBES = 16, CHOICE_COST = 20000, STRIP_COST = 30 };

static const float PROBE = 0.25F; // metres apart

st_footwork st_footwork_new(st_world *world) {
    return (st_footwork){.ground =
                             st_survey_ground(world->arena, world->field, (st_obstacle_list){0}),
                         .arena = st_subarena(world->arena)};
}

void st_halt(st_footwork *feet) {
    feet->way.count = 0;
    feet->heading = glms_vec3_zero();
}

static bool can_step(st_world *world, vec3s direction) {
    st_shape box =
        st_character_box(st_moved(world->player.position, direction, ST_PLAYER_SPEED * ST_FRAME),
                         ST_PLAYER_HALF_SIZE, direction);
    return !st_obstacle_stopping(&world->field->obstacles, &box, &world->field->effort);
}

static bool looks_free(const st_ground *ground, vec3s spot) {
    return !ground || st_is_walkable(ground, spot);
}

static float clear_run(const st_ground *ground, vec3s from, vec3s direction) {
    int count = 0;
    while (count < PROBES &&
           looks_free(ground, st_moved(from, direction, (float)(count + 1) * PROBE)))
        count++;
    return (float)count * PROBE;
}

static float danger_at(const st_world *world, vec3s spot) {
    float danger = 0;
    for (size_t i = 0; i < world->enemy_count; i++) {
        float distance = st_flat_distance(spot, world->enemies[i]->position) / ST_ATTACK_RANGE;
        danger += world->enemies[i]->health ? 1 / (1 + distance * distance) : 0;
    }
    return danger;
}

// The part of the ground around a spot that can be run to: low in a corner.
static float room_at(const st_ground *ground, vec3s spot) {
    static const vec3s around[] = {{{2, 0, 0}},        {{-2, 0, 0}},       {{0, 0, 2}},
                                   {{0, 0, -2}},       {{2.5F, 0, 2.5F}},  {{-2.5F, 0, 2.5F}},
                                   {{2.5F, 0, -2.5F}}, {{-2.5F, 0, -2.5F}}};
    float room = 0;
    for (size_t i = 0; i < ST_COUNT(around); i++)
        room +=
            looks_free(ground, glms_vec3_add(spot, around[i])) ? 1.0F / (int)ST_COUNT(around) : 0;
    return room;
}

// Mostly safety, then room to go on. It stays where the level is, and does not dither.
static float appeal_of(const st_footwork *feet, const st_world *world, vec3s direction) {
    const float length_worth = 0.3F, room_worth = 0.25F, steadiness_worth = 0.05F,
                straying_cost = 0.15F;
    vec3s from = world->player.position;
    float run = clear_run(feet->ground, from, direction);
    vec3s end = st_moved(from, direction, run);
    bool strays = st_surface_under(world->field->routes->surface, end) == ST_NONE;
    return length_worth * run / (PROBES * PROBE) + room_worth * room_at(feet->ground, end) +
           steadiness_worth * glms_vec3_dot(direction, feet->heading) -
           (strays ? straying_cost : 0) - danger_at(world, end) -
           danger_at(world, glms_vec3_center(from, end)) / 2;
}

void st_run_away(st_footwork *feet, st_world *world) {
    vec3s best = glms_vec3_zero();
    float most = -INFINITY;
    for (int i = 0; i < DIRECTIONS; i++) {
        vec3s direction = st_compass(i, DIRECTIONS);
        float appeal = appeal_of(feet, world, direction);
        if (appeal > most && can_step(world, direction)) {
            most = appeal;
            best = direction;
        }
    }
    st_spend(&world->field->effort, CHOICE_COST);
    feet->way.count = 0;
    feet->heading = best;
}

void st_head_for(st_footwork *feet, st_world *world, vec3s spot) {
    st_arena_clear(feet->arena);
    // From the spot, so that the next corner is always the last in the list.
    feet->way = st_ground_way(feet->arena, feet->ground, spot, &world->player.position);
    st_spend(&world->field->effort, feet->ground->strips.count * STRIP_COST);
}

// The free direction nearest to the wanted one, which slides along walls as a person does.
static vec3s round_walls(st_world *world, vec3s wanted) {
    for (int i = 0; i < DIRECTIONS * 3 / 4; i++) {
        vec3s turn = st_compass(i % 2 ? (i + 1) / 2 : -i / 2, DIRECTIONS);
        vec3s direction =
            st_moved(glms_vec3_scale(wanted, turn.x), glms_vec3_cross(wanted, GLMS_YUP), turn.z);
        if (can_step(world, direction))
            return direction;
    }
    return glms_vec3_zero();
}

static void follow_way(st_footwork *feet, st_world *world) {
    vec3s here = st_flat(world->player.position);
    while (feet->way.count && glms_vec3_distance(here, *ST_LAST(feet->way)) < PROBE)
        feet->way.count--;
    feet->heading = feet->way.count ? st_direction(here, *ST_LAST(feet->way)) : glms_vec3_zero();
}

void st_take_step(st_footwork *feet, st_world *world) {
    if (feet->way.count)
        follow_way(feet, world);
    if (!glms_vec3_eq(feet->heading, 0))
        st_world_send(world, (st_message){.type = ST_TOLD_TO_WALK,
                                          .actor = &world->player,
                                          .vector = round_walls(world, feet->heading)});
}
