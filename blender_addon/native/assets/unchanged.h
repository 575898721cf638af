// Whether a mesh in Blender is still what a file of the game's holds, looks and all.
#pragma once

#include "native/plan/plan.h"

// The game's own .blend files have lost their textures, and some their materials. That is no
// change.
bool st_is_unchanged(st_arena *scratch, const st_plan *plan, st_project *project,
                     const st_drawn_mesh *ours, const st_mesh *theirs);

// Whether a mesh that was imported and written again draws what its file did, but for the last bits
// of its numbers and Blender's rough normals.
bool st_draws_the_same(st_arena *scratch, const st_mesh *ours, const st_mesh *theirs);
