// What a navmesh is baked from. In metres, with y up.
#pragma once

#include "game/field.h"

typedef struct {
    st_triangles floors; // what may be walked on
    st_triangles solids; // what must be walked round
    float floor_height;
    st_field *field; // for the colliders and the player's start
    bool has_player;
    st_points spawns;
    const st_enemy_kind *widest; // of the level's enemies
    float agent_radius, agent_height;
    float cell_size; // 0 to choose one
} st_site;

// What is this low is stepped over.
#define ST_CLIMB 0.3F
