// Mended files in memory. A file is one file by whichever path or link it is reached.
#pragma once

#include "files/files.h"

typedef struct {
    st_files files;
    st_overlay *staged; // under the path by which each was first put
    st_map by_real_path;
} st_mended_files;

st_mended_files *st_mended_files_new(st_arena *arena, st_files *beneath);
// `bytes` must last as long as the files.
void st_mended_files_put(st_mended_files *self, const char *path, st_span bytes);

// Absolute, and through every link. The file need not exist.
const char *st_real_path(st_arena *arena, const char *path);
