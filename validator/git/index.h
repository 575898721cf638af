// Git's index, as files to read: what the next commit will hold.
#pragma once

#include "level/files.h"

// What git prints, without a last line end. `arguments` follow "git" and end with NULL.
st_span st_git(st_arena *arena, const char *const *arguments);

// The paths that the next commit adds, changes or deletes, from the top of the working tree.
st_strings st_git_staged_paths(st_arena *arena);

// The current folder must be the top of the working tree. Appends every path in the index to
// `paths`. What git holds no bytes of (links, submodules, Git LFS files, the world outside) comes
// from the disk.
st_files *st_git_index(st_arena *arena, st_strings *paths);
