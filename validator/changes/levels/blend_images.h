// The pictures that a project's .blend files read, as far as that can be told without Blender.
#pragma once

#include "level/project.h"

// The last part of each path in the .blend files in and beside the media folder, as a set of
// st_folded names. A compressed file gives none.
st_map st_names_in_blend_files(st_arena *arena, const st_project *project);
