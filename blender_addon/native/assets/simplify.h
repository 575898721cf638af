// meshoptimizer's simplifier, which throws if memory runs out, behind a C interface.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const float *positions; // three for each vertex
    const uint32_t *indices;
    size_t vertex_count, index_count, target_index_count;
    float most_error; // as a part of the mesh's size
    bool keeps_border;
    bool is_rough; // merges whatever is near, which is quick but may join or open the surface
} st_simplify_request;

typedef struct {
    uint32_t *indices; // the caller's, with room for as many as the mesh has
    size_t index_count;
    float error; // in the mesh's units
} st_simplify_result;

// Returns false if memory ran out.
bool st_simplify(const st_simplify_request *mesh, st_simplify_result *result);

#ifdef __cplusplus
}
#endif
