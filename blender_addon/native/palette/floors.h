#pragma once

#include "native/palette/site.h"

// Adds tiles under an outline whose corners are on the grid, wherever the site has no floor yet.
void st_lay_floors(st_arena *arena, st_building_reply *reply, const st_building_site *site,
                   const vec2s *corners, size_t count);
