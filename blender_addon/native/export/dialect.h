// All that an export does differently for the game and for Ogre's own loader.
#pragma once

#include "native/assets/assets.h"
#include "native/export/export.h"

typedef struct {
    // Where the scene goes, and what its own files are named after.
    const char *(*scene_path)(st_arena *arena, const char *wanted);
    const char *(*prefix)(st_arena *arena, const char *scene_path);
    // Changes the plan before anything is made of it. May be NULL.
    void (*prepare)(st_export *export);
    // Stages what is written between the meshes and the scene, and returns the scene.
    st_span (*stage)(st_export *export, st_assets *assets);
    // Stages the icon, if the dialect has one. `drawn` is a PNG if wants_drawn_icon said so.
    bool (*wants_drawn_icon)(const st_export *export, const st_assets *assets);
    void (*stage_icon)(const st_export *export, const st_assets *assets, st_span scene,
                       st_span drawn);
    // Stages what is written after the scene and the record. May be NULL.
    void (*announce)(st_export *export, const char *prefix);
} st_dialect;

extern const st_dialect st_game_dialect, st_ogre_dialect;
