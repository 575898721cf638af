// Which level files a set of changed paths can break.
#pragma once

#include "files/files.h"

// By its name alone: most commits can be let through without reading anything.
bool st_may_touch_levels(st_arena *arena, const char *path);

// `paths` are all that `files` has; `changed` may name some that are gone.
st_strings st_touched_level_files(st_arena *arena, st_files *files, const st_strings *paths,
                                  const st_strings *changed);
