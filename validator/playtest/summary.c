// Sums a playtest up, by enemy, by wave and in all.
#include "playtest/components.h"

static void find_arrival(const st_playtest *results, st_enemy_record *enemy) {
    bool was_stopped = !isinf(enemy->dies) || results->outcome == ST_LOST || results->is_cut_short;
    if (enemy->has_reached || !was_stopped) {
        enemy->trespass = st_trail_trespass(results->field, &enemy->trail, enemy->arrives);
        enemy->stall = enemy->trail.latest;
        return;
    }
    enemy->arrives = enemy->spawns + enemy->alone->seconds;
    enemy->metres = enemy->alone->trail.metres;
    enemy->trespass = enemy->alone->trespass;
    enemy->stall = enemy->alone->trail.latest;
    enemy->has_no_way = enemy->alone->end == ST_HAS_NO_WAY;
}

static st_wave_record sum_up(const st_enemy_record *first, size_t count) {
    st_wave_record wave = {
        .first = first, .count = count, .shortest_travel = INFINITY, .longest_travel = -INFINITY};
    for (size_t i = 0; i < count; i++) {
        const st_enemy_record *enemy = &first[i];
        wave.longest_delay = fmax(wave.longest_delay, enemy->spawns - enemy->due);
        wave.cleared = fmax(wave.cleared, enemy->vanishes);
        wave.damage += enemy->damage;
        wave.spawned += enemy->alone != NULL;
        wave.killed += !isinf(enemy->dies);
        wave.never_arrive += enemy->alone && isinf(enemy->arrives);
        wave.through_obstacles += enemy->trespass.obstacle != NULL;
        if (!isinf(enemy->arrives)) {
            wave.shortest_travel = fmin(wave.shortest_travel, enemy->arrives - enemy->spawns);
            wave.longest_travel = fmax(wave.longest_travel, enemy->arrives - enemy->spawns);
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
            busy_until = fmax(busy_until, enemy->vanishes);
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

void st_summarise_playtest(st_arena *arena, st_playtest *results) {
    ST_EACH (enemy, results->enemies)
        if (enemy->alone)
            find_arrival(results, enemy);
    const st_enemy_record *enemies = results->enemies.items;
    for (size_t first = 0, end = 0; first < results->enemies.count; first = end) {
        while (end < results->enemies.count && enemies[end].due == enemies[first].due)
            end++;
        ST_PUSH(arena, results->waves, sum_up(&enemies[first], end - first));
    }
    results->total = sum_up(enemies, results->enemies.count);
    find_pressure(arena, results);
}

static double part_killed(const st_playtest *results) {
    return results->total.count ? (double)results->total.killed / (double)results->total.count : 1;
}

// A level that is won is as hard as it hurts. One that is not is harder, the less of it is beaten.
int st_compare_difficulty(const st_playtest *a, const st_playtest *b) {
    if ((a->outcome == ST_WON) != (b->outcome == ST_WON))
        return a->outcome == ST_WON ? -1 : 1;
    if (part_killed(a) != part_killed(b))
        return ST_ORDER(part_killed(b), part_killed(a));
    if (a->total.damage != b->total.damage)
        return ST_ORDER(a->total.damage, b->total.damage);
    return a->outcome == ST_WON ? ST_ORDER(a->end, b->end) : ST_ORDER(b->end, a->end);
}
