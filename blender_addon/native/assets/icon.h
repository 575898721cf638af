#pragma once

#include "native/plan/plan.h"

// The level from above one corner, without its roof, and with dots for the player, relic and
// enemies. It is framed round the navmesh, or round `new_navmesh` if that has any triangles.
st_blender_image st_draw_icon(st_arena *arena, const st_plan *plan, st_triangles new_navmesh);
