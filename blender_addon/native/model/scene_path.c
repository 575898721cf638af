#include "native/model/scene_path.h"

#include "level/layout.h"

// No folder can be inside /dev/null.
const char *st_scene_path(st_arena *arena, const char *path) {
    return st_os_absolute(arena, path ? path : "/dev/null/levels/untitled" ST_SCENE_SUFFIX);
}
