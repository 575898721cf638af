// Gives each mesh a shadow that the game can draw without overflowing its buffer.
#pragma once

#include "game/shadows.h"
#include "native/assets/mesh_build.h"

// Whether the game can cast this shadow for every node that draws the mesh, under the level's
// lights.
bool st_shadow_fits_level(st_arena *scratch, const st_plan *plan, const st_drawn_mesh *mesh,
                          const st_edge_list *list);

// A simpler shape whose shadow is safe under any light. It has no triangles if none was found.
typedef struct {
    st_triangles shape;
    const uint32_t *partners;
    float error; // how far it is from its mesh
} st_stand_in;

// A very dense mesh is first thinned out roughly. That needs no built mesh, so it can go on beside
// the building.
bool st_wants_rough_stand_in(const st_plan *plan, const st_drawn_mesh *mesh);
st_stand_in st_rough_stand_in(st_arena *arena, const st_drawn_mesh *mesh);

// The first that is safe: the mesh's own shadow under any light, a stand-in's under any light, its
// own under the level's lights, or none. A dry run spares itself the work, and gives a dense mesh
// none.
st_shadow st_choose_shadow(st_arena *arena, const st_plan *plan, const st_drawn_mesh *mesh,
                           const st_built_mesh *built, st_stand_in rough);

// Of a level of detail: its own if that is safe under any light, else none.
st_shadow st_shadow_of_level(st_arena *arena, const st_plan *plan, const st_built_mesh *level);
