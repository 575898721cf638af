// A level from above, as SVG.
#pragma once

#include "playtest/playtest.h"
#include "rules/finding.h"

typedef struct {
    const st_level *level;
    const st_playtest *playtest; // NULL if the level cannot be played
    const st_report *report;
    bool is_animated;
} st_map_subject;

void st_draw_map(st_text *out, const st_map_subject *subject);

// Whether a file is a map as it was drawn, with no change since.
bool st_is_map(st_arena *arena, st_span file);
