#include "native/assets/simplify.h"

#include <meshoptimizer.h>

#include <new>

bool st_simplify(const st_simplify_request *mesh, st_simplify_result *result) {
    const size_t stride = 3 * sizeof(float);
    try {
        if (mesh->is_rough)
            result->index_count =
                meshopt_simplifySloppy(result->indices, mesh->indices, mesh->index_count,
                                       mesh->positions, mesh->vertex_count, stride,
                                       mesh->target_index_count, mesh->most_error, &result->error);
        else
            result->index_count = meshopt_simplify(
                result->indices, mesh->indices, mesh->index_count, mesh->positions,
                mesh->vertex_count, stride, mesh->target_index_count, mesh->most_error,
                mesh->keeps_border ? meshopt_SimplifyLockBorder : 0, &result->error);
    } catch (const std::bad_alloc &) {
        return false;
    }
    result->error *= meshopt_simplifyScale(mesh->positions, mesh->vertex_count, stride);
    return true;
}
