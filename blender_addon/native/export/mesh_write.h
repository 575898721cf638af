#pragma once

#include "native/export/shadow.h"

// An Ogre binary mesh of version 1.41, with the edge list that stencil shadows need.
st_span st_write_mesh(st_arena *arena, const st_built_mesh *mesh, st_shadow shadow);

// One triangle that is a single point: the game takes it for a mesh, and draws nothing.
st_span st_write_point_mesh(st_arena *arena);
