#include "native/convert/scene_path.h"

#include "base/path.h"
#include "level/layout.h"

const char *st_scene_path(st_arena *arena, const char *path) {
    return path ? st_os_absolute(arena, st_os_path(arena, path))
                : st_path_join(arena, st_os_nowhere, "levels/untitled" ST_SCENE_SUFFIX);
}
