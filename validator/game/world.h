// A small fixed-step game core. Actors are moved by components, which run in order of priority. A
// component may look at any actor, and tells the others what happened through messages.
#pragma once

#include "game/field.h"

typedef enum { ST_STANDING, ST_RUNNING, ST_ATTACKING, ST_HURT, ST_DYING, ST_GONE } st_activity;

typedef struct {
    const st_enemy_kind *kind; // NULL for the player
    size_t number;             // an enemy's place among the level's spawns
    vec3s position, velocity, facing;
    st_activity activity;
    float elapsed; // of the activity's animation
    int health;
    union {
        struct {
            int mana;
            vec3s stepped_from; // the origin, until the player has walked
        };
        struct {
            size_t ready_frame; // from which an enemy may strike
            size_t dots_passed; // on its path
            vec3s aim;          // the dot that it makes for
            bool has_no_way, touches_player;
        };
    };
} st_actor;

// A spell on its way.
typedef struct {
    const st_spell *spell;
    st_shape ball;
    vec3s velocity;
} st_flight;

typedef enum {
    // To the player.
    ST_TOLD_TO_WALK, // along `vector`, for this frame
    ST_TOLD_TO_CAST, // `spell`, at the point `vector`
    ST_CAST,         // `spell` has left along `vector`
    // About a spell.
    ST_BURST, // `spell` has ended at the point `vector`, on an obstacle or an enemy
    // About an enemy.
    ST_SPAWNED,
    ST_SWUNG,     // its blow falls, with the player in range
    ST_STRUCK,    // and has hurt the player
    ST_SPELL_HIT, // by `spell`
    ST_WOUNDED,   // the spell has hurt it
    ST_VANISHED,  // its corpse is gone
} st_message_type;

#define ST_HEARS(type) (1U << (type))

typedef struct {
    st_message_type type;
    const st_actor *actor;
    const st_spell *spell;
    vec3s vector;
} st_message;

// The order of the game's frame.
typedef enum {
    ST_PILOT_PRIORITY,
    ST_PLAYER_PRIORITY,
    ST_ENEMY_PRIORITY,
    ST_CONTACT_PRIORITY,
    ST_SPELL_PRIORITY,
    ST_SPAWNER_PRIORITY,
    ST_WATCHER_PRIORITY,
} st_priority;

typedef struct st_world st_world;
typedef struct st_component st_component;

// Embedded first in each kind of component.
struct st_component {
    st_priority priority;
    void (*update)(st_component *self, st_world *world);
    unsigned hears;
    void (*receive)(st_component *self, st_world *world, const st_message *message);
    bool is_done;
};

struct st_world {
    st_arena *arena;
    st_field *field;
    size_t frame; // the one that is being played; the clock starts at 0
    st_actor player;
    st_actor *enemies[ST_MOST_ENEMIES_ALIVE]; // in the order that they came
    size_t enemy_count;
    size_t enemies_to_come;
    ST_LIST(st_flight) flights;
    ST_LIST(st_component *) components, joining;
    bool has_finished_component;
};

// With the player's actor at `start`, and no components.
st_world *st_world_new(st_arena *arena, st_field *field, vec3s start);

// It runs, and hears, from the next frame on.
void st_world_add(st_world *world, st_component *component);
void st_world_retire(st_world *world, st_component *component);

// Delivered at once, since the game's events take effect within their frame.
void st_world_send(st_world *world, st_message message);

// Plays one frame. Returns false once the field's effort is spent.
bool st_world_step(st_world *world);

static inline double st_seconds(size_t frames) {
    return (double)frames / ST_FRAMES_A_SECOND;
}

static inline void st_begin(st_actor *actor, st_activity activity) {
    actor->activity = activity;
    actor->elapsed = 0;
}

static inline bool st_is_in_attack_range(const st_actor *enemy, const st_actor *player) {
    return glms_vec3_distance(enemy->position, player->position) <= ST_ATTACK_RANGE;
}

static inline st_shape st_actor_box(const st_actor *actor) {
    return st_character_box(
        actor->position, actor->kind ? actor->kind->half_size : ST_PLAYER_HALF_SIZE, actor->facing);
}
