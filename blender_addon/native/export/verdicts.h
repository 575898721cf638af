// What an export, real or dry, has to tell the designer.
#pragma once

#include "native/export/export.h"

st_map st_nodes_by_name(const st_plan *plan);

st_verdicts st_verdicts_of(const st_export *export);

st_navmesh_reply st_navmesh_reply_of(st_arena *arena, const st_plan_navmesh *baked);
