// A mesh's UV maps, and which of them each material slot uses.
#pragma once

#include "native/records/records.h"

// Does nothing if `uvs`, which has one for each of the mesh's corners, is NULL.
void st_add_uv_map(st_arena *arena, st_blender_mesh *mesh, const char *name, const vec2s *uvs);

// What an import calls the map that it makes of one of Ogre's sets: "UVMap", "UVMap2" and so on.
const char *st_uv_map_name(st_arena *arena, size_t set);

// The UV of each corner, from the map that its slot uses. NULL if the mesh has no map.
const vec2s *st_corner_uvs(st_arena *arena, const st_blender_mesh *mesh);

// Ogre's shader generator cannot transform the UVs of a normal map or a gloss map, so such a
// material's transform is applied to its meshes instead.
bool st_transforms_mesh_uvs(const st_blender_material *material);

// st_corner_uvs after those transforms: the first set of the exported mesh.
const vec2s *st_exported_uvs(st_arena *arena, const st_snapshot *snapshot,
                             const st_blender_mesh *mesh);
