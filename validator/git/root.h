// Paths as a code host knows them.
#pragma once

#include "base/map.h"

// Remembers the folders that it has looked in. Start with `{.arena = arena}`.
typedef struct {
    st_arena *arena;
    st_map roots;
} st_git_roots;

// A path from the top of the working tree that the current folder is in, or else of the one that
// the file is in. Outside any, it is the path as it was given.
const char *st_git_path_from_root(st_git_roots *known, const char *path);
