// Makes a mesh's skeleton, weights, poses and animations, and notes what Ogre cannot show.
#pragma once

#include "native/plan/plan.h"

// For a mesh with a skin. `bytes` gets the bytes of that file, or none; the caller names it.
st_mesh_motion *st_motion_of(st_plan *plan, const st_drawn_mesh *mesh, st_span *bytes);
