// One enemy's run to a player who stands still, with nobody else about.
#pragma once

#include "game/field.h"

// Where a character was at a time, from the start of a run or of the level's clock.
typedef struct {
    float seconds;
    vec3s position;
} st_footstep;

typedef struct {
    ST_LIST(st_footstep) steps; // a stride apart
    double metres;
    vec3s latest;
} st_trail;

// To be called each frame.
void st_trail_extend(st_arena *arena, st_trail *trail, double seconds, vec3s position);

typedef struct {
    const st_obstacle *obstacle; // NULL if there is none
    vec3s position;
} st_trespass;

// The first obstacle that a trail goes through, up to a time.
st_trespass st_trail_trespass(st_field *field, const st_trail *trail, double until);

typedef enum {
    ST_ARRIVES,
    ST_STALLS, // it stands or circles until the player moves 2 m
    ST_HAS_NO_WAY,
    ST_NOT_FOLLOWED, // the effort ran out
} st_journey_end;

// An enemy that gets no further for this long is taken to be stuck.
enum { ST_PATIENCE_SECONDS = 120 };

typedef struct {
    st_journey_end end;
    double seconds; // until it is within attack range; INFINITY unless it arrives
    st_trail trail; // up to there, or to where it stalls
    vec3s aim;      // what it was making for at the end
    st_trespass trespass;
} st_journey;

// To a player whose body is at `goal`. The field must have routes.
st_journey st_travel(st_arena *arena, st_field *field, const st_enemy_kind *kind, vec3s marker,
                     vec3s goal);

// To the player's start. The field keeps it for other enemies of that kind and place.
const st_journey *st_journey_of(st_field *field, const st_node *enemy);
