// The ground plan as a grid of small cells. Points are in cells along x and z, and their y is
// unused.
#pragma once

#include "geometry/vector.h"

// In metres.
#define ST_CELL_SIZE 0.05F

// Distances are known up to this many cells.
enum { ST_FURTHEST_CELL = 5 };

// The cells from `low` up to, but not including, `high`.
typedef struct {
    int low, high;
} st_range;

typedef struct {
    st_range x, z;
} st_window;

typedef struct {
    st_window window;
    uint8_t *cells; // row by row
} st_raster;

static inline int st_range_size(st_range range) {
    return range.high - range.low;
}

static inline st_range st_range_within(st_range range, st_range limits) {
    return (st_range){range.low > limits.low ? range.low : limits.low,
                      range.high < limits.high ? range.high : limits.high};
}

static inline st_window st_window_grow(st_window window, int cells) {
    return (st_window){{window.x.low - cells, window.x.high + cells},
                       {window.z.low - cells, window.z.high + cells}};
}

static inline size_t st_window_area(st_window window) {
    return (size_t)st_range_size(window.x) * (size_t)st_range_size(window.z);
}

static inline uint8_t *st_raster_at(const st_raster *raster, int x, int z) {
    const st_window *window = &raster->window;
    return &raster->cells[(z - window->z.low) * st_range_size(window->x) + x - window->x.low];
}

st_raster st_raster_new(st_arena *arena, st_window window);

// Sets to 1 each cell that a convex polygon reaches into, be it only a line.
void st_raster_draw(st_raster *raster, const vec3s *corners, size_t count);

// Adds a polygon that faces up to the winding numbers of the cells' middles, or takes away one that
// faces down. Each cell holds the step from the one before, until st_raster_sum_rows.
void st_raster_wind(st_raster *steps, const vec3s *corners, size_t count);
void st_raster_sum_rows(st_raster *steps);

// For each cell, the square of its distance from the nearest that is set.
st_raster st_raster_distances(st_arena *arena, const st_raster *raster);

// Whether each cell that is set has at most this in `distances`, which has the same window.
bool st_raster_is_within(const st_raster *raster, const st_raster *distances, int most);
