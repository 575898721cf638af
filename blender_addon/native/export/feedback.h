// What an export, real or dry, has to tell the designer.
#pragma once

#include "native/export/export.h"

st_feedback st_feedback_of(const st_export *export);

st_navmesh_reply *st_navmesh_reply_of(st_arena *arena, const st_plan_navmesh *baked);
