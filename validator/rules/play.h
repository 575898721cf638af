// What the rules of play share.
#pragma once

#include "game/ground.h"
#include "geometry/spot.h"
#include "rules/families.h"

// Enemies that differ in kind or place. The game's levels have under 30.
enum { ST_MOST_JOURNEYS = 1000 };

typedef struct {
    st_check *check;
    const st_level *level;
    st_field *field;
    const st_ground *ground; // NULL if where the player can walk is not known
    st_map on_navmesh;       // a set of the names of obstacles that the navmesh runs through
    bool is_partial;
} st_play;

// A finding on a node's line that shows somewhere else.
st_at st_at_spot(const st_level *level, const st_node *node, const vec3s *spot);

// These two return whether the level can be played on.
bool st_check_player_height(st_play *play);
bool st_check_player_is_clear(st_play *play);
void st_check_collider_reach(st_play *play);

// These need the field's routes.
void st_check_navmesh_is_clear(st_play *play);
void st_check_floors(st_play *play);
void st_check_journeys(st_play *play);
// And the ground.
void st_check_enclosure(st_play *play);
