// The pictures that a project's .blend files read, as far as that can be told without Blender.
#pragma once

#include "level/project.h"

typedef struct {
    st_map names;       // the last part of each path in them, as a set of st_folded names
    const char *unread; // one that is damaged, or only a Git LFS pointer
} st_blend_names;

// Searches the .blend files in and near the media folder.
st_blend_names st_names_in_blend_files(st_arena *arena, const st_project *project);
