// Where the player can hit an enemy from.
#pragma once

#include "game/ground.h"

// Whether a spell from a player at `from` would reach an enemy at `to`, going by the obstacles.
bool st_has_clear_shot(st_field *field, vec3s from, const st_enemy_kind *kind, vec3s to);

// Looks all round an enemy for a walkable spot with a clear shot, at least `nearest` away.
bool st_find_shot(st_field *field, const st_ground *ground, const st_enemy_kind *kind, vec3s enemy,
                  float nearest, vec3s *spot);
