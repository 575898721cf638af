// Makes each solid object stop the player where it is drawn: with a shared type's body if that
// does, and else with bodies of the level's own, on as many nodes as the game's reach calls for.
#pragma once

#include "native/colliders/own_bodies.h"

// The plan's meshes have their files. Names the entities that get such a body, and adds the nodes
// that carry the rest.
void st_stage_colliders(const st_assets *assets, st_own_bodies *own);
