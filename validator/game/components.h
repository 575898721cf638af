// The parts of the game. Each adds one component to a world.
#pragma once

#include "game/world.h"

// It walks and casts as it is told, takes blows, and regains mana.
void st_add_player(st_world *world, bool is_immortal);

// The world must have room for it.
st_actor *st_add_enemy(st_world *world, const st_enemy_kind *kind, vec3s marker);

// Keeps the player out of obstacles and of enemies.
void st_add_contacts(st_world *world);

void st_add_spells(st_world *world);

// `spawns` are from st_spawn_queue. The game's own `clock` starts at 0.
void st_add_spawner(st_world *world, st_spawns spawns, float clock);
