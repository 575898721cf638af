// Makes one mesh of a model's parts.
#pragma once

#include "native/records/records.h"

// Every mesh object, where its matrix puts it. Their skins are all of one rig.
st_model_mesh st_join_parts(st_arena *arena, const st_model *model, const char *name);
