// A level as the game plays it: what is fixed before the first frame.
#pragma once

#include "game/facts.h"
#include "game/obstacles.h"
#include "game/routes.h"

typedef struct {
    st_arena *arena;
    const st_level *level;   // NULL for a navmesh that is tried by itself
    const st_routes *routes; // NULL unless there is a navmesh that the game loads
    st_obstacles obstacles;
    vec3s start;    // of the player's body
    st_bounds area; // whoever gets outside it has left the level
    st_effort effort;
    st_map journeys;
    size_t journey_count;
} st_field;

// In units of effort: some tenths of a second for a check, and some seconds for a playtest. The
// game's own levels need a few thousandths of that.
#define ST_CHECK_EFFORT ((st_effort){300000000})
#define ST_PLAYTEST_EFFORT ((st_effort){4000000000})

// Worked out once for each navmesh of a project.
const st_routes *st_project_routes(st_project *project, st_xml *xml, const char *navmesh_path);

// NULL unless the level has a navmesh that the game loads.
const st_routes *st_level_routes(const st_level *level);

// With the obstacles in and around `core`, and no routes.
st_field *st_field_around(st_arena *arena, const st_level *level, st_bounds core, st_effort effort);

// The same around its navmesh, with that one's routes.
st_field *st_field_of(st_arena *arena, const st_level *level, st_effort effort);

static inline const st_enemy_kind *st_kind_of(const st_node *enemy) {
    return st_enemy_kind_in_play(enemy->subject->text);
}
