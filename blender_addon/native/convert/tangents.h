// Tangents for normal maps. They must agree with Blender's, which the maps are baked against.
#pragma once

#include "native/records/records.h"

// Whether any of the mesh's materials has a normal map.
bool st_needs_tangents(const st_snapshot *snapshot, const st_blender_mesh *mesh);

// For each corner: the direction in which u grows, and in w the side that the bitangent is on. NULL
// if the mesh needs none.
const vec4s *st_corner_tangents(st_arena *arena, const st_snapshot *snapshot,
                                const st_blender_mesh *mesh);
