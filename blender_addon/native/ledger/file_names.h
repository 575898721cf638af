// What a level's own files are called.
#pragma once

#include "level/own_files.h"
#include "native/records/records.h"

// The `attempt`th name for a file: <prefix>_<stem><ending>, then with _2, _3 and so on.
// `stem` may be NULL.
const char *st_own_file_name(st_arena *arena, const char *prefix, const char *stem,
                             const char *ending, size_t attempt);

// Fails if the main file is new, and its name does not work on every system. What an earlier
// release wrote under such a name is for the check to report.
void st_require_portable_name(st_arena *arena, const char *path, const st_target *target);

// A name without the _2 of a later attempt.
const char *st_first_attempt(st_arena *arena, const char *name);

// The name of an image's texture is made of these.
const char *st_texture_ending(st_arena *arena, const st_blender_image *image);
const char *st_texture_stem(st_arena *arena, const st_blender_image *image);
const char *st_texture_name(st_arena *arena, const char *prefix, const st_blender_image *image);
