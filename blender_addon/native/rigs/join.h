// Makes one mesh of a model's parts.
#pragma once

#include "native/records/records.h"

// Every mesh object, where its matrix puts it. Their skins are all of one rig.
st_blender_mesh st_join_parts(st_arena *arena, const st_snapshot *snapshot, const char *name);
