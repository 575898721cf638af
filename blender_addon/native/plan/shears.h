#pragma once

#include "native/plan/plan.h"

// A node cannot shear, so each turned copy under a stretched parent needs a mesh of its own. Where
// a prop would need very many, this rounds the shears until nearly equal ones are equal, and says
// so.
void st_share_shears(st_plan *plan);
