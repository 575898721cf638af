// Plays a level without a player's skill or a screen. docs/playtest.md says what it leaves out.
#pragma once

#include "game/facts.h"
#include "geometry/route.h"
#include "level/level.h"

typedef struct {
    float damage; // that the player deals each second, to the nearest enemy in range
    float range;  // in metres
    bool targets_relic;
} st_playtest_options;

#define ST_PLAYTEST_DEFAULTS ((st_playtest_options){.damage = 3, .range = 8})

typedef struct st_journey {
    st_route route; // as far as attack range; without points if there is no way
    double arrives;
    const st_node *obstacle; // the first that the route passes through, or NULL
} st_journey;

// Times are in seconds, and INFINITY for never.
typedef struct {
    const st_node *node;
    const st_enemy_kind *kind;
    double due, spawns, dies;
    st_journey journey; // `arrives` holds even if it is killed on the way
    float damage;       // that it deals
} st_enemy_record;

typedef struct {
    const st_enemy_record *first;
    size_t count, never_arrive, through_obstacles;
    size_t most_alive;    // of any wave, while one of these is
    double longest_delay; // in the queue
    double shortest_travel, longest_travel;
    double cleared;
    float damage;
} st_wave_record;

typedef struct {
    double from, to;
} st_stretch;

typedef struct {
    st_playtest_options options;
    const st_node *target;
    ST_LIST(st_enemy_record) enemies; // in the order that they are due
    ST_LIST(st_wave_record) waves;
    st_wave_record total; // `cleared` is the level's length
    ST_LIST(st_stretch) idle;
    double peak;  // when the most are first alive
    double falls; // when the damage reaches the player's health
    double end;   // of the last thing that happens
} st_playtest;

// Why a level cannot be played, or NULL.
const char *st_why_unplayable(const st_level *level, st_playtest_options options);

const st_playtest *st_run_playtest(st_arena *arena, const st_level *level,
                                   st_playtest_options options);
