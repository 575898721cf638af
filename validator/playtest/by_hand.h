// A game that a person plays, a frame at a time, on the same components as a playtest.
#pragma once

#include "game/orbit.h"
#include "game/world.h"
#include "playtest/playtest.h"

// What the person does in one frame.
typedef struct {
    bool forward, back, left, right;
    const st_spell *cast; // or NULL
    vec3s mark;           // that it is cast at
} st_hands;

typedef struct {
    st_world *world;
    st_orbit orbit;
    st_spawns spawns;      // of the waves that are played
    size_t frames_to_wait; // before the clock starts
    float first_second;    // on the clock
    size_t frames_played;  // from then until it is decided
    size_t killed;
    st_outcome outcome;
    struct st_hand_pilot *pilot;
} st_hand_game;

// Leaves out the enemies that are due before `first_second`.
st_hand_game st_hand_game_new(st_arena *arena, st_field *field, vec3s start, float first_second);

// A winner can walk on. Returns false if the frame was more work than any real level's is.
bool st_hand_game_step(st_hand_game *game, st_hands hands);

// The time of the frame that was last played, as a playtest gives it.
double st_hand_game_clock(const st_hand_game *game);
