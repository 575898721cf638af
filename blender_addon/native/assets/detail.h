// Levels of detail: fewer triangles on the same vertices, for a mesh that is far away.
#pragma once

#include "native/assets/mesh_build.h"

// As many as the options ask for, while each is worth having.
void st_add_detail_levels(st_arena *arena, const st_plan *plan, st_built_mesh *mesh,
                          bool casts_own_shadow);
