// What a team's rules may ask the game's model. Nothing here knows of Python.
#pragma once

#include "game/ground.h"

// Start with the arena and the level; the rest is made when it is first needed.
typedef struct {
    st_arena *arena, *scratch;
    const st_level *level;
    st_field *field;
    const st_ground *ground;
    bool is_surveyed;
} st_questions;

// Each answer is INFINITY where there is none.
typedef struct {
    st_questions *about;
    const char *kind;
    vec3s start, goal;
    double seconds, metres;
    bool is_so;
    const st_node *obstacle;
} st_question;

// These take an st_question, and may fail.

// `metres` along the path from `start` to `goal`.
void st_answer_distance(void *question);
// An enemy's run from the marker `start` to a player whose marker is `goal`. `is_so` if it stalls,
// and then `goal` is where.
void st_answer_journey(void *question);
// `is_so` if the player can get to `goal`.
void st_answer_walkable(void *question);
