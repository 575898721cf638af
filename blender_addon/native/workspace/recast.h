// Recast, behind a C interface. Nothing in here fails by unwinding.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// In metres, with y up.
typedef struct {
    const float *vertices;
    const int *indices;
    const unsigned char *is_walkable; // for each triangle, 1 or 0
    int vertex_count, triangle_count;
    float min[3], max[3];
    float cell_size, cell_height;
    float agent_radius, agent_height, agent_climb;
    float outline_error; // how far, in cells, the outline may stray from the voxels
} st_recast_input;

// Both arrays are from malloc.
typedef struct {
    float *vertices;
    unsigned *indices;
    size_t vertex_count, triangle_count;
} st_recast_output;

// Returns false if Recast ran out of memory or of indices.
bool st_recast_bake(const st_recast_input *input, st_recast_output *output);

#ifdef __cplusplus
}
#endif
