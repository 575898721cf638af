// Turns the game's triangles into a mesh of the snapshot's.
#pragma once

#include "native/records/records.h"

// 0, 1, 2 and so on.
uint32_t *st_in_order(st_arena *arena, size_t count);

// A triangle for every three corners.
st_triangles st_loose_triangles(st_arena *arena, vec3s *corners, size_t count);

// Its triangles are its corners in order. `in_blender` has Blender's axes.
st_blender_mesh st_mesh_of(st_arena *arena, const char *name, const st_triangles *in_blender);

// A copy of the game's points in Blender's axes.
vec3s *st_points_in_blender(st_arena *arena, const vec3s *points, size_t count);

// Both in one.
st_blender_mesh st_mesh_from_game(st_arena *arena, const char *name, st_triangles mesh);

// For each triangle, whether it is the first of one of Blender's faces.
const bool *st_face_starts(st_arena *arena, const st_blender_mesh *mesh);

// What a linear map does to normals, but for their length.
mat3s st_normal_map(mat3s map);

// A mirror puts the bitangent on the other side.
vec4s st_mapped_tangent(mat3s map, vec4s tangent);
