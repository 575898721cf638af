// A commit, as files to read. The current folder must be the top of the working tree. What git
// holds no bytes of (links, submodules, Git LFS files, the world outside) comes from the disk.
#pragma once

#include "files/files.h"
#include "git/change.h"

typedef struct {
    st_git_head head;
    st_git_entries staged;
} st_git_change;

// What the next commit will hold. Appends every path in it to `paths`.
st_files *st_git_files_after(st_arena *arena, const st_git_change *change, st_strings *paths);

// What HEAD holds. The disk does not stand in for a file that the next commit changes.
st_files *st_git_files_before(st_arena *arena, const st_git_change *change);
