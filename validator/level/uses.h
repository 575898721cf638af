#pragma once

#include "level/project.h"

// Adds to a set the bare names of the meshes, navmesh, scripts, textures and song that a scene
// needs, as far as the files that are there can tell, and the st_body_use of its body types.
void st_add_used_files(st_arena *arena, st_project *project, st_xml *xml, const char *scene_path,
                       st_map *used);

const char *st_body_use(st_arena *arena, const char *type);
