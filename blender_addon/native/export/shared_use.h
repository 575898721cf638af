#pragma once

#include "level/project.h"

// The bare names of the meshes, navmeshes, scripts and textures that decide how the levels other
// than `scene_path` look, as a set.
const st_map *st_files_of_other_levels(st_arena *arena, st_project *project, st_xml *xml,
                                       const char *scene_path);
