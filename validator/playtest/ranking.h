// Several levels, played by one player and put in order of difficulty.
#pragma once

#include "playtest/playtest.h"

typedef struct {
    const char *path, *id;
    const st_playtest *results; // NULL if the level cannot be played
    const char *trouble;        // why not
} st_ranked_level;

// The easiest first, and those that cannot be played last.
typedef ST_LIST(st_ranked_level) st_ranking;

// `media` is as in st_layout_around.
st_ranking st_rank_levels(st_arena *arena, const st_strings *scenes, const char *media,
                          st_playtest_options options);
