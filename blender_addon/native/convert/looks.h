// Blender's materials in the game's terms, and back.
#pragma once

#include "native/records/records.h"

// Without its textures' names.
st_look st_look_of(const st_blender_material *material, bool is_classic);

// Without its name. Its image is 0 if the look has a texture.
st_blender_material st_material_of(st_arena *arena, const st_look *look, bool is_classic);

// NULL if it changes nothing.
const st_uv_transform *st_blender_uv_transform(st_arena *arena, st_uv_transform in_ogre);

// NULL if the look has no maps and is no metal. Each image is ST_NONE if it has no such texture.
const st_blender_maps *st_maps_of(st_arena *arena, const st_look *look, st_maybe_index normal_image,
                                  st_maybe_index gloss_image);

// A mesh's vertex colours as its materials show them: tinted, and white where they go unused. NULL
// if none uses them, since Ogre would tint a texture with them all the same.
const vec4s *st_shown_colours(st_arena *arena, const st_snapshot *snapshot,
                              const st_blender_mesh *mesh);
