// What a playtest adds to the game's own components.
#pragma once

#include "game/world.h"
#include "playtest/playtest.h"

// How the game stands, once its spawner is there.
st_outcome st_outcome_in(const st_world *world);

// Stays where it is, and casts straight at the nearest living enemy in range whenever it is free.
void st_add_standing_pilot(st_world *world, st_playtest_options options);

// Plays as a decent person would.
void st_add_kiting_pilot(st_world *world, st_playtest_options options);

// Fills in `results`, and moves `deadline`, in seconds, on with each piece of news.
void st_add_recorder(st_world *world, st_playtest *results, double *deadline);

// Adds the waves and the totals to what was recorded.
void st_summarise_playtest(st_arena *arena, st_playtest *results);
