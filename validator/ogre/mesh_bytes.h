// Reads values out of a mesh file's bytes, in either byte order. The caller has checked the range.
#pragma once

#include "ogre/chunk_reader.h"
#include "ogre/mesh.h"

static inline uint32_t st_mesh_number_at(const st_mesh *mesh, const char *at, size_t size) {
    return st_number_at(at, size, mesh->is_big_endian);
}

// How many numbers an element of this type has, and its size. Both are 0 for an unknown type.
size_t st_element_numbers(unsigned type);
size_t st_element_bytes(unsigned type);

void st_mesh_read_packed(const st_mesh *mesh, unsigned type, const char *at, float *values,
                         size_t count);

static inline void st_mesh_read_floats(const st_mesh *mesh, const st_vertex_element *element,
                                       size_t vertex, float *values, size_t count) {
    const char *at = element->data + vertex * element->stride;
    if (element->type > ST_FLOAT4)
        st_mesh_read_packed(mesh, element->type, at, values, count);
    else
        for (size_t i = 0; i < count; i++)
            values[i] = st_float_of_bits(st_mesh_number_at(mesh, at + 4 * i, 4));
}

static inline size_t st_mesh_triangles_in(const st_submesh *submesh) {
    size_t corners = submesh->index_count ? submesh->index_count : submesh->vertices->count;
    if (submesh->operation == ST_TRIANGLE_LIST)
        return corners / 3;
    bool is_chained =
        submesh->operation == ST_TRIANGLE_STRIP || submesh->operation == ST_TRIANGLE_FAN;
    return is_chained && corners > 2 ? corners - 2 : 0;
}

static inline uint32_t st_mesh_index_at(const st_mesh *mesh, const st_submesh *submesh, size_t at) {
    if (!submesh->index_count)
        return (uint32_t)at;
    return st_mesh_number_at(mesh, submesh->indices + at * submesh->index_size,
                             submesh->index_size);
}
