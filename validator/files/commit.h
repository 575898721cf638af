// Puts staged files on the disk, so that a crash or a full disk leaves none half-written.
#pragma once

#include "files/files.h"

// Writes every file beside its place first, then renames them in order. Files that would not change
// are left alone. Returns the paths that were written.
st_strings st_commit(st_arena *arena, const st_overlay *staged);

void st_commit_one(st_arena *arena, const char *path, st_span bytes);

// Removes a file, or fails. Returns false if there was none.
bool st_commit_removal(const char *path);
