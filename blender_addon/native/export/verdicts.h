// What an export, real or dry, has to tell the designer.
#pragma once

#include "native/export/export.h"

st_map st_nodes_by_name(const st_plan *plan);

// Findings name nodes, but an instance's node has no object of its name in Blender.
const char *st_object_in_blender(const st_planned_node *node);

st_verdicts st_verdicts_of(const st_export *export);

st_navmesh_reply st_navmesh_reply_of(st_arena *arena, const st_plan_navmesh *baked);
