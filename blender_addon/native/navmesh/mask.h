// The ground plan as square cells.
#pragma once

#include "geometry/vector.h"

typedef struct {
    vec3s corner; // the lowest x and z
    float cell;
    int width, depth;
} st_grid;

// A byte for each cell, row by row along x.
typedef uint8_t *st_mask;

static inline size_t st_cell_count(const st_grid *grid) {
    return (size_t)grid->width * (size_t)grid->depth;
}

static inline st_mask st_new_mask(st_arena *arena, const st_grid *grid) {
    return ST_ARRAY(arena, uint8_t, st_cell_count(grid));
}

vec3s st_cell_centre(const st_grid *grid, size_t cell);

// The nearest cell. Those of the border are always empty.
size_t st_cell_at(const st_grid *grid, vec3s point);

// For each cell, the metres to the nearest one whose byte is `wanted`.
float *st_distances_to(st_arena *arena, const st_grid *grid, const uint8_t *mask, bool wanted);

// Numbers the patches of cells whose byte is `wanted`, from 1; other cells get 0. Full cells join
// by their sides and empty ones by their corners too, so that the two kinds never cross.
uint32_t *st_number_patches(st_arena *arena, const st_grid *grid, const uint8_t *mask, bool wanted,
                            uint32_t *count);

// Wears a mask away from its edges without cutting it apart: distance-ordered homotopic thinning.
// Takes cells away in order of `clearance`, but none of `is_kept`. A passage ends up one cell wide,
// unless it only leads round something small, and then it is closed.
void st_thin(st_arena *arena, const st_grid *grid, st_mask mask, const uint8_t *is_kept,
             const float *clearance);
