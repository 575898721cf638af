// Plays a level on the game's model, with a scripted player.
#pragma once

#include "game/journey.h"

typedef enum { ST_IDLE, ST_STAND, ST_KITE } st_pilot;

// As the command line spells them, NULL last.
extern const char *const st_pilot_names[];

typedef struct {
    st_pilot pilot;
    float range;       // within which the player casts, in metres
    st_spell_id spell; // that a standing player casts
} st_playtest_options;

#define ST_PLAYTEST_DEFAULTS ((st_playtest_options){ST_STAND, .range = 8, ST_FIRE})

// Times are in seconds, and INFINITY for never.
typedef struct {
    const st_node *node;
    const st_enemy_kind *kind;
    double due, spawns, dies, vanishes;
    const st_journey *alone; // NULL until it has spawned
    st_trail trail;
    bool has_reached; // the player, in this run
    bool has_no_way;  // at the end
    // Of this run; but of its journey alone if it was killed, or the player was, on its way.
    double arrives, metres;
    st_trespass trespass;
    vec3s stall; // where it stays if it never arrives
    int damage;  // that it deals
} st_enemy_record;

static inline bool st_has_stalled(const st_enemy_record *enemy) {
    return enemy->alone && isinf(enemy->arrives) && !enemy->has_no_way;
}

typedef struct {
    const st_enemy_record *first;
    size_t count, spawned, killed, never_arrive, through_obstacles;
    size_t most_alive;    // of any wave, while one of these is
    double longest_delay; // in the queue
    double shortest_travel, longest_travel;
    double cleared;
    int damage;
} st_wave_record;

typedef struct {
    double from, to;
} st_stretch;

typedef enum { ST_UNDECIDED, ST_WON, ST_LOST } st_outcome;

extern const char *const st_outcome_names[3];

typedef struct {
    st_playtest_options options;
    st_field *field;
    st_outcome outcome;
    bool is_cut_short; // by a limit, and so undecided
    double end;
    int health;                       // of the player, at the end
    size_t casts, hits;               // a hit is one that hurt
    st_trail trail;                   // of the player
    ST_LIST(st_enemy_record) enemies; // in the order that they come
    ST_LIST(st_wave_record) waves;
    st_wave_record total;
    ST_LIST(st_stretch) idle;
    double peak; // when the most are first alive
} st_playtest;

typedef enum {
    ST_PLAYABLE,
    ST_UNREADABLE_SCENE,
    ST_WITHOUT_PLAYER,
    ST_WITHOUT_NAVMESH,
    ST_ENDLESS_NAVMESH,
    ST_UNTIMED_ENEMY,
} st_hindrance;

st_hindrance st_hindrance_of(const st_level *level);

// The same in words, or NULL.
const char *st_why_unplayable(const st_level *level);

const st_playtest *st_run_playtest(st_arena *arena, const st_level *level,
                                   st_playtest_options options);

// Negative if the first level was the easier.
int st_compare_difficulty(const st_playtest *a, const st_playtest *b);
