// Checks any number of files, in parallel, into one report in a fixed order.
#pragma once

#include "rules/check.h"

// The name under which a scene from standard input is held.
#define ST_STDIN_NAME "<stdin>"

// Checks each file, and the files that it uses. A file of no known kind is taken for a scene.
st_report st_check_files(st_arena *arena, st_files *files, const st_strings *paths,
                         const st_check_options *options);

// The files that a change can break.
typedef struct {
    st_files *files;
    st_strings own;      // these answer for all of their findings
    st_strings affected; // and these only for the ones that they did not have before
    st_files *(*open_before)(st_arena *arena, const void *context);
    const void *context;
} st_change;

st_report st_check_change(st_arena *arena, const st_change *change,
                          const st_check_options *options);

// Whether a folder's check starts from this file.
bool st_is_level_file(const char *path, const st_check_options *options);
