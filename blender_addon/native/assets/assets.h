// Stages the files that a plan's nodes need.
#pragma once

#include "native/ledger/ledger.h"
#include "native/ledger/previous.h"
#include "native/plan/plan.h"

typedef struct {
    st_plan *plan;
    st_project *project; // as it is before the export
    st_ledger *ledger;
    const char *prefix;
    const st_previous *previous; // NULL unless it is a level
    st_strings reused;           // the game's files that stand in for Blender's
} st_assets;

// Gives each of the plan's meshes its file, with the materials and textures of those that are new.
void st_stage_meshes(st_assets *assets);

// The same for a model, which has a file of its own name: returns that file's bytes.
st_span st_stage_model(st_assets *assets, st_drawn_mesh *mesh);

// `is_used` and the names that are returned go by st_material_number. `kept_names` are the names of
// the materials of meshes that the level uses as they are.
const char *const *st_stage_materials(st_assets *assets, const bool *is_used,
                                      const st_strings *kept_names);

// A safe <level>/<name>, with a number if that is taken, or is in any script but `file`.
const char *st_free_material_name(const st_assets *assets, st_map *taken, const char *file,
                                  const char *name);

// Returns the texture's name. `bytes` are its st_image_bytes.
const char *st_stage_texture(st_assets *assets, const st_blender_image *image, st_span bytes);

// For an image that cannot be read, says so and returns the texture that the level had, or NULL.
// `had` is the material's texture as it was last exported, or NULL.
const char *st_keep_texture(st_assets *assets, const st_blender_image *image, const char *material,
                            const char *had);
