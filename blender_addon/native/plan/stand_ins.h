// An empty stands in for a mesh that an import could not read, and keeps the name of its file.
#pragma once

#include "native/records/records.h"

// Gives each whose file can be read by now that file's shape, for its collider and the bake.
const st_snapshot *st_shape_stand_ins(st_arena *arena, const st_snapshot *snapshot,
                                      st_project *project);
