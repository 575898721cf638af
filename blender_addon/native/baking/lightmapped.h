#pragma once

#include "native/assets/assets.h"

// If the export has baked light, gives each node that draws a mesh of its own, with lightmapped
// materials. The meshes that those are made from stay, for an import. All are staged already.
void st_stage_baked_light(st_assets *assets, st_overlay *staged);
