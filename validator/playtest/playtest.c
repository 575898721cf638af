// Sets a playtest up, runs it, and sums it up.
#include "playtest/components.h"

// A week.
enum { LATEST_SPAWN = 604800 };

const char *st_why_unplayable(const st_level *level, st_playtest_options options) {
    if (!level->scene->document.is_readable)
        return "the scene cannot be read";
    if (!level->player)
        return "the level has no player";
    if (options.targets_relic && !level->relic)
        return "the level has no relic";
    if (!st_level_surface(level))
        return "the level has no navmesh that can be read";
    ST_EACH (node, level->scene->nodes) {
        float seconds;
        if (node->role == ST_ROLE_ENEMY &&
            (!st_node_seconds(node, &seconds) || seconds > LATEST_SPAWN))
            return "an enemy's time is not a number, or is past the limit of a week";
    }
    return NULL;
}

static st_wave_record sum_up(const st_enemy_record *first, size_t count) {
    st_wave_record wave = {first, count, .shortest_travel = INFINITY, .longest_travel = -INFINITY};
    for (size_t i = 0; i < count; i++) {
        const st_enemy_record *enemy = &first[i];
        wave.longest_delay = fmax(wave.longest_delay, enemy->spawns - enemy->due);
        wave.cleared = fmax(wave.cleared, enemy->dies);
        wave.damage += enemy->damage;
        wave.never_arrive += isinf(enemy->journey.arrives) != 0;
        wave.through_obstacles += enemy->journey.obstacle != NULL;
        if (!isinf(enemy->journey.arrives)) {
            wave.shortest_travel =
                fmin(wave.shortest_travel, enemy->journey.arrives - enemy->spawns);
            wave.longest_travel = fmax(wave.longest_travel, enemy->journey.arrives - enemy->spawns);
        }
    }
    return wave;
}

// The count alive rises only at a spawn, and enemies spawn in order.
static void find_pressure(st_arena *arena, st_playtest *results) {
    ST_LIST(struct {
        st_wave_record *wave;
        double dies;
    }) alive = {0};
    double busy_until = 0;
    ST_EACH (wave, results->waves) {
        for (const st_enemy_record *enemy = wave->first;
             enemy < wave->first + wave->count && !isinf(enemy->spawns); enemy++) {
            if (enemy->spawns > busy_until)
                ST_PUSH(arena, results->idle, (st_stretch){busy_until, enemy->spawns});
            busy_until = fmax(busy_until, enemy->dies);
            size_t kept = 0;
            ST_EACH (other, alive)
                if (other->dies > enemy->spawns)
                    alive.items[kept++] = *other;
            alive.count = kept;
            ST_PUSH(arena, alive, (__typeof__(*alive.items)){wave, enemy->dies});
            ST_EACH (other, alive)
                other->wave->most_alive =
                    alive.count > other->wave->most_alive ? alive.count : other->wave->most_alive;
            if (alive.count > results->total.most_alive) {
                results->total.most_alive = alive.count;
                results->peak = enemy->spawns;
            }
        }
    }
}

static void summarise(st_arena *arena, st_playtest *results) {
    const st_enemy_record *enemies = results->enemies.items;
    for (size_t first = 0, end = 0; first < results->enemies.count; first = end) {
        while (end < results->enemies.count && enemies[end].due == enemies[first].due)
            end++;
        ST_PUSH(arena, results->waves, sum_up(&enemies[first], end - first));
    }
    results->total = sum_up(enemies, results->enemies.count);
    find_pressure(arena, results);
}

const st_playtest *st_run_playtest(st_arena *arena, const st_level *level,
                                   st_playtest_options options) {
    if (st_why_unplayable(level, options))
        st_fail("cannot playtest: %s; check it with stvalidate", st_why_unplayable(level, options));
    const st_node *target = options.targets_relic ? level->relic : level->player;
    st_scenario scenario = {
        st_level_spawns(arena, level), level->player, target,
        st_routes_to(arena, st_level_surface(level), target->transform.position), options};
    st_playtest *results = ST_NEW(arena, st_playtest);
    *results = (st_playtest){options, target, .peak = INFINITY, .falls = INFINITY};
    ST_EACH (spawn, scenario.spawns)
        ST_PUSH(arena, results->enemies,
                (st_enemy_record){spawn->node, st_kind_of(spawn->node), spawn->seconds, INFINITY,
                                  INFINITY, .journey.arrives = INFINITY});
    st_world *world = st_world_new(arena, level);
    st_add_spawner(world, &scenario);
    st_add_defender(world, &scenario);
    st_add_recorder(world, results);
    st_world_run(world);
    summarise(arena, results);
    return results;
}
