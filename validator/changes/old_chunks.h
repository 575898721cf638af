// Release 1.0 gave each chunk a body, <id>_blocks<number>, and kept no list of them.
#pragma once

#include "changes/bodies.h"

// The names of a level's, as far as they show no sign of an edit.
st_strings st_old_chunk_bodies(st_arena *arena, st_project *project, st_xml *xml,
                               const st_splicer *catalog_file, const char *scene_path);
