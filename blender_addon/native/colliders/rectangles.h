// Covers cells with few rectangles, at any angle.
#pragma once

#include "native/colliders/raster.h"

// In cells.
typedef struct {
    vec3s centre;
    vec3s along; // of length 1
    float half_length, half_width;
} st_rectangle;

typedef ST_LIST(st_rectangle) st_rectangles;

// Where a rectangle may lie.
typedef struct {
    st_raster forbidden;
    vec3s centre;
    float radius; // which holds all the cells to be covered
} st_leeway;

// In cells. A doorway up to this wide is kept as wide as it is.
enum { ST_NARROW_DOORWAY = 26 };

// The cells that are too far from any that is set in `solid`, and if asked those of its doorways.
st_raster st_forbidden_cells(st_arena *arena, const st_raster *solid, bool keeps_doorways);

// Clears the cells that these rectangles cover, or nearly do.
void st_clear_covered(st_arena *arena, st_raster *cells, const st_rectangles *rectangles);

// Covers the cells that are set within a window, none of which is forbidden, or nearly does.
st_rectangles st_cover_cells(st_arena *arena, const st_raster *cells, st_window window,
                             const st_leeway *leeway);
