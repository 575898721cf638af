// What stops the player and spells. Enemies collide with no scenery.
#pragma once

#include "game/effort.h"
#include "geometry/spatial.h"
#include "level/level.h"

// One shape of a body, where the game puts it. A plane has become a thin box.
typedef struct {
    st_shape shape;
    vec3s origin; // of its node
    const st_node *node;
} st_obstacle;

typedef ST_LIST(st_obstacle) st_obstacle_list;

typedef struct {
    st_obstacle_list list;
    const st_spatial *index;
} st_obstacles;

// The node's body, if it is an obstacle and the numbers of both can be trusted. Else NULL.
const st_body *st_blocking_body(const st_level *level, const st_node *node);

// Those of a level that stand in an area of the ground plan, or can act there.
st_obstacle_list st_obstacles_in(st_arena *arena, const st_level *level, st_bounds area,
                                 st_effort *effort);

st_obstacles st_index_obstacles(st_arena *arena, st_obstacle_list list);

// How far from its origin, on the ground plan, an obstacle acts on a body at this height. 0 if
// nowhere.
float st_obstacle_reach(const st_obstacle *obstacle, float height);

// What an obstacle does to a player at some height, and to its spells.
typedef struct {
    bool is_in_play; // it is not wholly above or below them
    float reach;
    float excess; // how far it goes on beyond that, or 0
    vec3s furthest;
} st_obstacle_use;

st_obstacle_use st_obstacle_use_at(const st_obstacle *obstacle, float height);

// One that stops a body, which is the player's box or a spell's sphere. NULL if none does.
const st_obstacle *st_obstacle_stopping(const st_obstacles *obstacles, const st_shape *body,
                                        st_effort *effort);

// An enemy is in the way of what lies between these heights: not of a kerb, nor of a lintel.
#define ST_SHIN_HEIGHT 0.3F
#define ST_WAIST_HEIGHT 0.9F

// That much of an enemy, as it walks from one spot to another: a thin, upright slab.
st_shape st_stride(vec3s from, vec3s to);

// An obstacle that a stride goes a hand's breadth into, or NULL. With a level, it must also enter
// the box around the obstacle's mesh, since a collider may be larger than what is drawn.
const st_obstacle *st_obstacle_entered(const st_obstacles *obstacles, const st_level *level,
                                       const st_shape *stride, st_effort *effort);
