// A lightmap that came with an imported level fits only the UVs that it was baked with. A new
// layout would put the charts in another order.
#pragma once

#include "native/baking/light_layout.h"
#include "native/ledger/previous.h"

// For each node of the layout, the UVs of the corners of the lit mesh that had the same triangles
// in the same place, whatever it was called. NULL if there is no such mesh for one of them.
const vec2s *const *st_imported_light_uvs(st_arena *arena, st_project *project,
                                          const st_previous *previous,
                                          const st_light_layout *layout);
