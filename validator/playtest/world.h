// A small fixed-step game core. Actors are made of components, which run in order of priority and
// know of each other only through messages, delivered on the next tick.
#pragma once

#include "geometry/spatial.h"
#include "level/level.h"

#define ST_TICK 0.02

typedef enum {
    ST_SPAWNED,
    ST_ROUTED, // it has found its way, and whether an obstacle is on it
    ST_MOVED,
    ST_ARRIVED, // it is within attack range
    ST_STRUCK,  // it has attacked
    ST_DIED,
} st_message_type;

#define ST_HEARS(type) (1U << (type))

// About one enemy. `at` is when it truly happened, between ticks, so delivery adds no delay.
typedef struct {
    st_message_type type;
    uint32_t enemy;
    double at;
    union {
        vec3s position;                   // moved
        const struct st_journey *journey; // routed
    };
} st_message;

typedef struct {
    const st_node *node;
    uint32_t enemy;        // its number, or ST_NONE
    const st_shape *shape; // of a static actor; NULL for a dynamic one
} st_actor;

typedef struct st_world st_world;
typedef struct st_component st_component;

// Embedded first in each kind of component. An enemy's hears only of that enemy.
struct st_component {
    int priority; // lowest first
    unsigned hears;
    void (*receive)(st_component *self, st_world *world, const st_message *message);
    // Returns when it next has work of its own: now, later, or INFINITY. May be NULL.
    double (*update)(st_component *self, st_world *world);
    st_actor actor;
    bool is_done;
};

struct st_world {
    st_arena *arena;
    double now;
    ST_LIST(st_actor) statics;
    const st_spatial *index; // of the statics
    ST_LIST(st_component *) components, joining;
    ST_LIST(st_message) inbox, outbox;
};

// With a static actor for each of the level's obstacles.
st_world *st_world_new(st_arena *arena, const st_level *level);

// It runs from the next tick on.
void st_world_add(st_world *world, st_component *component);
void st_world_send(st_world *world, st_message message);

// A static actor that meets the box, other than those of `ignored`, or NULL.
const st_actor *st_world_hit(const st_world *world, const st_shape *box, const st_node *ignored);

// Ticks until no component has anything left to do.
void st_world_run(st_world *world);
