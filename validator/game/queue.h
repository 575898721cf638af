// The order in which a level's enemies come.
#pragma once

#include "level/level.h"

// By time, and those of one time as the game's sort leaves them.
st_spawns st_spawn_queue(st_arena *arena, const st_level *level);
