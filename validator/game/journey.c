#include "game/journey.h"

#include "game/components.h"

static const float STRIDE = 0.3F;

static void add_step(st_arena *arena, st_trail *trail, double seconds) {
    ST_PUSH(arena, trail->steps, (st_footstep){(float)seconds, trail->latest});
}

void st_trail_extend(st_arena *arena, st_trail *trail, double seconds, vec3s position) {
    if (trail->steps.count)
        trail->metres += st_flat_distance(trail->latest, position);
    trail->latest = st_flat(position);
    if (!trail->steps.count ||
        glms_vec3_distance2(ST_LAST(trail->steps)->position, trail->latest) > STRIDE * STRIDE)
        add_step(arena, trail, seconds);
}

st_trespass st_trail_trespass(st_field *field, const st_trail *trail, double until) {
    for (size_t i = 1; i < trail->steps.count && trail->steps.items[i].seconds <= (float)until;
         i++) {
        vec3s to = trail->steps.items[i].position;
        st_shape stride = st_stride(trail->steps.items[i - 1].position, to);
        const st_obstacle *obstacle =
            st_obstacle_entered(&field->obstacles, field->level, &stride, &field->effort);
        if (obstacle)
            return (st_trespass){obstacle, to};
    }
    return (st_trespass){0};
}

// Alone and out of range, an enemy that is as it was a frame ago stays so.
static bool is_unchanged(const st_actor *now, const st_actor *before) {
    return glms_vec3_eqv(now->position, before->position) &&
           glms_vec3_eqv(now->velocity, before->velocity) && now->activity == before->activity;
}

static st_journey_end follow(st_arena *arena, st_world *world, const st_actor *enemy,
                             st_trail *trail) {
    size_t most_passed = 0, last_gain = 0;
    st_trail gained = *trail;
    for (st_actor before = *enemy;
         world->frame - last_gain < (size_t)ST_PATIENCE_SECONDS * ST_FRAMES_A_SECOND;
         before = *enemy) {
        if (!st_world_step(world))
            return ST_NOT_FOLLOWED;
        st_trail_extend(arena, trail, st_seconds(world->frame), enemy->position);
        if (st_is_in_attack_range(enemy, &world->player))
            return ST_ARRIVES;
        if (is_unchanged(enemy, &before))
            return enemy->has_no_way ? ST_HAS_NO_WAY : ST_STALLS;
        if (enemy->dots_passed > most_passed) {
            most_passed = enemy->dots_passed;
            last_gain = world->frame;
            gained = *trail;
        }
    }
    // Its circling is left out.
    trail->steps.count = gained.steps.count;
    trail->metres = gained.metres;
    return ST_STALLS;
}

st_journey st_travel(st_arena *arena, st_field *field, const st_enemy_kind *kind, vec3s marker,
                     vec3s goal) {
    st_arena *scratch = st_subarena(arena);
    st_world *world = st_world_new(scratch, field, goal);
    const st_actor *enemy = st_add_enemy(world, kind, marker);
    st_journey journey = {0};
    st_trail_extend(arena, &journey.trail, 0, marker);
    journey.end = follow(arena, world, enemy, &journey.trail);
    journey.seconds = journey.end == ST_ARRIVES ? st_seconds(world->frame) : INFINITY;
    journey.aim = enemy->aim;
    add_step(arena, &journey.trail, st_seconds(world->frame));
    st_arena_clear(scratch);
    journey.trespass = st_trail_trespass(field, &journey.trail, INFINITY);
    return journey;
}

const st_journey *st_journey_of(st_field *field, const st_node *enemy) {
    const st_enemy_kind *kind = st_kind_of(enemy);
    vec3s marker = enemy->transform.position;
    float key[] = {ST_XYZ(marker), (float)(kind - st_enemy_kinds)};
    st_journey *journey = st_map_ensure(field->arena, &field->journeys,
                                        (st_span){(const char *)key, sizeof key}, sizeof *journey);
    if (!journey->trail.steps.count) {
        field->journey_count++;
        *journey = st_travel(field->arena, field, kind, marker, field->start);
    }
    return journey;
}
