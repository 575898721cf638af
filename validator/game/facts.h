// Facts about Sion Tower 1.0. Metres and seconds.
#pragma once

#include "geometry/shape.h"

#include "base/text.h"

enum {
    ST_FRAMES_A_SECOND = 60,
    ST_SECONDS_TO_GET_READY = 4, // in which the player can walk, before the clock starts
    ST_MOST_ENEMIES_ALIVE = 5,   // corpses count
    ST_ATTACK_RANGE = 2,
    ST_COLLIDER_REACH = 5, // two bodies meet only while their nodes' origins are this near
    ST_PLAYER_HEALTH = 100,
    ST_PLAYER_MANA = 100,
    ST_PLAYER_SPEED = 5,
    ST_SPELL_SPEED = 8,
    // Loading time is cubic in the count: under a second at the first, about a minute at the
    // second.
    ST_BRISK_NAVMESH_TRIANGLES = 500,
    ST_MOST_NAVMESH_TRIANGLES = 3000,
};

#define ST_FRAME (1.0F / ST_FRAMES_A_SECOND)

// The world is flat: these heights hold whatever is drawn.
#define ST_ENEMY_HEIGHT (-0.03F)
#define ST_PLAYER_MARKER_HEIGHT 0.79F // as the shipped levels have it
#define ST_PLAYER_DROP 0.7F           // from the marker to the player
#define ST_SPELL_LIFT 0.9F            // from the player to its spells

#define ST_PLAYER_HALF_SIZE ((vec3s){{0.35F, 0.7F, 0.3F}})
#define ST_SPELL_RADIUS 0.2F
#define ST_BLOW_MOMENT 0.3F // the part of an attack that is over when its blow lands

// The player's animations run this much faster than their lengths say.
#define ST_PLAYER_PACE 1.75F
#define ST_CAST_LENGTH (70 / 30.0F)
#define ST_STUN_LENGTH (41 / 30.0F)

typedef struct {
    const char *name;
    float speed;
    int health, damage, seconds_between_blows;
    vec3s half_size;
    float attack_length, flinch_length, death_length;
} st_enemy_kind;

extern const st_enemy_kind st_enemy_kinds[3];

typedef struct {
    int damage, mana;
} st_spell;

typedef enum { ST_FIRE, ST_GEA, ST_BLIZZARD, ST_SPELLS } st_spell_id;

extern const st_spell st_spells[ST_SPELLS];
// NULL last.
extern const char *const st_spell_names[ST_SPELLS + 1];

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

static inline vec3s st_player_start(vec3s marker) {
    return st_vec3(marker.x, marker.y - ST_PLAYER_DROP, marker.z);
}

// A character's collider. Like every box, it turns the opposite way from `facing`.
st_shape st_character_box(vec3s position, vec3s half_size, vec3s facing);

// The highest and the lowest marker from which the player's spells hit a kind.
float st_highest_marker(const st_enemy_kind *kind);
float st_lowest_marker(const st_enemy_kind *kind);
