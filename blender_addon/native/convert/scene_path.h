#pragma once

#include "os/os.h"

// Absolute. A level that has no file yet (NULL) gets one in a media folder that is always empty.
const char *st_scene_path(st_arena *arena, const char *path);
