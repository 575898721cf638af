// What the game needs in order to start, and to show its menus.
#pragma once

#include "formats/scene.h"

// The types that the game's Ogre has for an "emitter", an "affector" or a "renderer".
st_strings st_particle_part_types(const char *keyword);

// The scenes behind the menus, which need no player, relic, waves or navmesh.
extern const st_strings st_backdrops;

// No level's export writes this, so it marks a media folder as the game's own.
#define ST_PLAYER_MESH "personaje.mesh"

// The meshes and sounds that the game's code asks for by name, whatever its levels hold.
extern const st_strings st_files_in_code;

// The meshes of the player and the enemies, and what the game asks each one's skeleton for.
extern const st_strings st_character_meshes, st_character_animations;

// Those of the meshes that the game loads for a scene's markers.
st_strings st_characters_of(st_arena *arena, const st_scene *scene);
