// Recast, behind a C interface. Nothing in here fails by unwinding: each function returns false if
// Recast ran out of memory or of indices.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// A byte for each cell of the ground plan, row by row along x. In metres, with y up.
typedef struct {
    unsigned char *cells;
    int width, depth;
    float cell_size;
    float min[3], max[3];
} st_recast_mask;

// Sets each cell that a triangle touches between the mask's two heights.
bool st_recast_rasterise(const st_recast_mask *mask, const float *vertices, int vertex_count,
                         const int *indices, int triangle_count);

// Both arrays are from malloc.
typedef struct {
    float *vertices;
    unsigned *indices;
    size_t vertex_count, triangle_count;
} st_recast_triangles;

// Covers the cells that are set, at the height of 0, with triangles of any shape that face up.
bool st_recast_triangulate(const st_recast_mask *mask, st_recast_triangles *output);

#ifdef __cplusplus
}
#endif
