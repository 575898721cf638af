// Facts about Sion Tower 1.0. Metres and seconds.
#pragma once

#include "geometry/shape.h"

#include "base/text.h"

typedef struct {
    const char *name;
    float speed, health, damage, seconds_between_attacks;
} st_enemy_kind;

enum {
    ST_MOST_ENEMIES_ALIVE = 5,
    ST_ATTACK_RANGE = 2,
    ST_PLAYER_HEALTH = 100,
    ST_BRISK_NAVMESH_TRIANGLES = 500, // loading time is cubic in the count
};

// How far above the floor the shipped levels put the player's marker.
#define ST_PLAYER_MARKER_HEIGHT 0.79F

extern const st_enemy_kind st_enemy_kinds[3];

// The game takes these two names too, and makes golems of them in play.
bool st_is_stand_in_kind(const char *name);

// What the game makes of a kind's name, known or not.
const st_enemy_kind *st_enemy_kind_in_play(const char *name);

// The scenes behind the menus, which need no player, relic, waves or navmesh.
bool st_is_backdrop(const char *id);

// A song and the particle templates that come with the game. A level that is built outside the
// game's folder may count on them.
#define ST_STOCK_SONG "Sion tower - 03 Nivel 01.ogg"
extern const st_strings st_stock_particles;

// Materials that Ogre defines itself.
bool st_is_builtin_material(const char *name);

// The player's collider at the start.
st_shape st_player_box(vec3s marker);
