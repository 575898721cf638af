// What a level's own files are called.
#pragma once

#include "level/own_files.h"

// The `attempt`th name for a file: <prefix>_<stem><ending>, then with _2, _3 and so on.
// `stem` may be NULL.
const char *st_own_file_name(st_arena *arena, const char *prefix, const char *stem,
                             const char *ending, size_t attempt);

// A name without the _2 of a later attempt.
const char *st_first_attempt(st_arena *arena, const char *name);
