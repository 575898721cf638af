// Levels in order of difficulty, for people and for programs.
#pragma once

#include "playtest/ranking.h"

void st_ranking_table(st_text *out, const st_ranking *ranking, st_playtest_options options);
void st_ranking_json(st_text *out, const st_ranking *ranking);
