// Where a project for Ogre's own loader keeps its files.
#pragma once

#include "level/layout.h"

typedef struct {
    st_strings folders, zips;
    bool is_listed; // by a resources.cfg. If not, they are all that is found nearby
} st_locations;

// Those beside the game's own folders in the media folder, the nearest first.
st_locations st_ogre_locations(st_arena *arena, st_files *files, const st_layout *layout);

// A folder and those up to `depth` deep in it, the nearest first.
st_strings st_folders_nearby(st_arena *arena, const char *top, size_t depth);

// The folder town/ beside town.scene, in any case, or NULL. Programs add it as they load the scene.
const char *st_own_folder(st_arena *arena, const char *scene);
