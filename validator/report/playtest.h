// A playtest's results, for people and for programs.
#pragma once

#include "base/json.h"
#include "playtest/ranking.h"

void st_playtest_table(st_text *out, const st_playtest *results);
void st_playtest_json(st_arena *arena, cJSON *root, const st_playtest *results);

// The opening of a table.
void st_describe_pilot(st_text *out, st_playtest_options options);

// What goes wrong on an enemy's way, to follow its name, or NULL.
const char *st_trouble_of(st_arena *arena, const st_enemy_record *enemy);

// The totals, a sentence each.
st_strings st_playtest_summary(st_arena *arena, const st_playtest *results);

// Levels in order of difficulty.
void st_ranking_table(st_text *out, const st_ranking *ranking, st_playtest_options options);
void st_ranking_json(st_text *out, const st_ranking *ranking);
