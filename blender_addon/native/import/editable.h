// Joins a file's triangles into a mesh that Blender can hold and edit.
#pragma once

#include "geometry/topology.h"

// As st_weld_editable, and two more kinds of vertex stay apart:
// - Those of a triangle that lies on an earlier one, such as the back of a leaf. Blender calls such
//   faces invalid, and cannot give them normals.
// - One with thousands of triangles, which becomes several. Blender keeps a vertex's corners on the
//   stack while it works out normals, and crashes when they overflow it.
st_triangles st_editable_triangles(st_arena *arena, st_triangles loose);
