// Gives each mesh a shadow that the game can draw without overflowing its buffer.
#pragma once

#include "game/shadows.h"
#include "native/assets/mesh_build.h"

// What a mesh's edge list is made of.
// Whether the game can cast this shadow for every node that draws the mesh, under the level's
// lights.
bool st_shadow_fits_level(st_arena *scratch, const st_plan *plan, const st_drawn_mesh *mesh,
                          const st_edge_list *list);

// The first that is safe: the mesh's own shadow under any light, a stand-in's under any light, its
// own under the level's lights, or none. A dry run spares itself the work, and gives a dense mesh
// none.
st_shadow st_choose_shadow(st_arena *arena, const st_plan *plan, const st_drawn_mesh *mesh,
                           const st_built_mesh *built);

// Of a level of detail: its own if that is safe under any light, else none.
st_shadow st_shadow_of_level(st_arena *arena, const st_plan *plan, const st_built_mesh *level);
