// Each adds one component to the world.
#pragma once

#include "playtest/playtest.h"
#include "playtest/world.h"

enum { ST_SPAWNER_PRIORITY, ST_FOLLOWER_PRIORITY, ST_COMBAT_PRIORITY, ST_RECORDER_PRIORITY };

// What is fixed before the first tick.
typedef struct {
    st_spawns spawns;
    const st_node *player, *target;
    const st_routes *routes;
    st_playtest_options options;
} st_scenario;

static inline const st_enemy_kind *st_kind_of(const st_node *enemy) {
    return st_enemy_kind_in_play(enemy->subject->text);
}

void st_add_spawner(st_world *world, const st_scenario *scenario);
void st_add_follower(st_world *world, const st_scenario *scenario, st_actor enemy);
void st_add_attacker(st_world *world, st_actor enemy);
void st_add_defender(st_world *world, const st_scenario *scenario);
void st_add_recorder(st_world *world, st_playtest *results);
