// The steps that differ between targets. Those that are marked optional may be NULL.
#pragma once

#include "native/assets/assets.h"
#include "native/export/export.h"

typedef struct {
    // Optional: where the main file goes, if not where it is wanted.
    const char *(*main_path)(st_arena *arena, const char *wanted);
    // What the export's other files are named after. Fails if the path cannot be the target's.
    const char *(*prefix)(st_arena *arena, const char *main_path);
    // Optional: gives the snapshot to make the plan from.
    const st_snapshot *(*before_plan)(st_arena *arena, const st_export *export,
                                      const st_snapshot *snapshot);
    // Optional: changes the plan before anything is made of it.
    void (*after_plan)(st_export *export);
    // Stages all that the main file refers to, and returns that file.
    st_span (*stage)(st_export *export, st_assets *assets);
    // Optional: stages what refers to the main file, and so is written after it.
    void (*announce)(st_export *export, const char *prefix);
} st_target_stages;

extern const st_target_stages st_level_stages, st_ogre_scene_stages, st_model_stages;
