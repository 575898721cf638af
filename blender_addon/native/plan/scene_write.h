#pragma once

#include "native/plan/plan.h"

// The scene file, in the options' dialect. `navmesh` is its meshFile, or NULL.
st_span st_write_scene(const st_plan *plan, const char *navmesh);
