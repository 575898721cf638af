// Playtest, with what the overlay draws of it.
#include "report/playtest.h"
#include "native/commands/lines.h"
#include "native/export/feedback.h"

static void add_arrivals(st_arena *arena, st_playtest_reply *reply, const st_level *level,
                         const st_playtest *results) {
    float *by_node = ST_ARRAY(arena, float, level->scene->nodes.count);
    ST_EACH (enemy, results->enemies)
        by_node[enemy->node - level->scene->nodes.items] = (float)enemy->arrives;
    st_spawns spawns = st_level_spawns(arena, level);
    ST_EACH (spawn, spawns)
        ST_PUSH(arena, reply->arrivals, by_node[spawn->node - level->scene->nodes.items]);
}

static void add_routes(st_arena *arena, st_playtest_reply *reply, const st_playtest *results) {
    for (size_t i = 0; i < ST_COUNT(st_enemy_kinds); i++)
        ST_PUSH(arena, reply->routes, (st_routes_of_kind){.kind = st_enemy_kinds[i].name});
    ST_EACH (enemy, results->enemies) {
        const st_journey *journey = st_journey_of(results->field, enemy->node);
        const st_footstep *steps = journey->trail.steps.items;
        for (size_t i = 1; i < journey->trail.steps.count; i++)
            st_add_line(arena, &reply->routes.items[enemy->kind - st_enemy_kinds].lines,
                        steps[i - 1].position, steps[i].position);
        if (journey->end == ST_STALLS)
            st_add_mark(arena, &reply->stalls, journey->trail.latest, 0.4F);
    }
    ST_EACH (routes, reply->routes)
        st_turn_to_blender(&routes->lines);
    st_turn_to_blender(&reply->stalls);
}

static void add_waves(st_arena *arena, st_playtest_reply *reply, const st_playtest *results) {
    ST_EACH (wave, results->waves)
        if (wave->spawned)
            ST_PUSH(arena, reply->waves,
                    (st_played_wave){(uint32_t)fmax(wave->first->due, 0),
                                     (float)wave->longest_travel, (uint32_t)wave->most_alive,
                                     (uint32_t)wave->damage, (float)wave->cleared});
}

static void add_troubles(st_playtest_reply *reply, const st_plan *plan,
                         const st_playtest *results) {
    st_map nodes = st_nodes_by_name(plan);
    ST_EACH (enemy, results->enemies) {
        const char *trouble = st_trouble_of(plan->arena, enemy);
        const st_planned_node *node = st_map_get(&nodes, st_span_of(enemy->node->name));
        if (trouble && node)
            ST_PUSH(plan->arena, reply->troubles,
                    (st_note){trouble, st_name_in_blender(node->object)});
    }
}

st_playtest_reply st_do_playtest(st_arena *arena, const st_playtest_call *call) {
    st_export export = st_dry_run(arena, &call->snapshot, &call->options);
    st_playtest_options options = ST_PLAYTEST_DEFAULTS;
    options.pilot = call->player;
    options.range = call->reach;
    const st_level *level = st_staged_level(&export);
    const st_playtest *results = st_run_playtest(arena, level, options);
    st_playtest_reply reply = {.summary = st_playtest_summary(arena, results)};
    add_arrivals(arena, &reply, level, results);
    add_routes(arena, &reply, results);
    add_waves(arena, &reply, results);
    add_troubles(&reply, export.plan, results);
    return reply;
}
