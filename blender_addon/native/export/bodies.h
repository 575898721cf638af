// Fits catalog bodies to the meshes of a plan.
#pragma once

#include "native/export/plan.h"
#include "write/bodies.h"

typedef ST_LIST(st_body) st_bodies;

// One for each body type that has a mesh, fitted to suit all the nodes of that type. `types` may be
// NULL for all of them.
st_bodies st_fit_planned_bodies(const st_plan *plan, const st_strings *types, st_fit_method method);
