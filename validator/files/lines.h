// Finds lines of a text file by number, from the top down, without holding the whole file.
#pragma once

#include "files/files.h"

typedef struct {
    st_input input;
    st_text held;
    st_span rest; // of what is held, from the start of the line `number`
    uint32_t number;
} st_lines;

// A file that cannot be read has no lines.
st_lines st_lines_open(st_arena *arena, st_files *files, const char *path);

// In UTF-8, without its ending, until the next call. `data` is NULL if the line is not there, or
// has been passed.
st_span st_lines_find(st_lines *lines, uint32_t number);
