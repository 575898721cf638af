// Where a project for Ogre's own loader keeps its files.
#pragma once

#include "files/files.h"

typedef struct {
    st_strings folders, zips;
    bool is_listed; // by a resources.cfg. If not, they are all that is found nearby
} st_locations;

// Those beside the game's own folders in `media`, the nearest first.
st_locations st_ogre_locations(st_arena *arena, st_files *files, const char *media);
