// Reads values out of a mesh file's bytes, in either byte order. The caller has checked the range.
#pragma once

#include "formats/mesh.h"
#include "formats/mesh_format.h"

static inline uint32_t st_mesh_number_at(const st_mesh *mesh, const char *at, size_t size) {
    if (size == 2) {
        uint16_t value;
        memcpy(&value, at, sizeof value);
        return mesh->is_big_endian ? __builtin_bswap16(value) : value;
    }
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return mesh->is_big_endian ? __builtin_bswap32(value) : value;
}

// IEEE 754's binary16: a sign, five bits of exponent and ten of fraction.
static inline float st_float_of_half(uint32_t bits) {
    enum { FRACTION_BITS = 10, ONE = 1 << FRACTION_BITS, BIAS = 15, NOT_FINITE = 31 };
    int exponent = (int)(bits >> FRACTION_BITS & NOT_FINITE), fraction = (int)(bits % ONE);
    float size = exponent == NOT_FINITE ? INFINITY
                 : exponent ? ldexpf((float)(ONE + fraction), exponent - BIAS - FRACTION_BITS)
                            : ldexpf((float)fraction, 1 - BIAS - FRACTION_BITS);
    return bits >> 15 ? -size : size;
}

static inline void st_mesh_read_floats(const st_mesh *mesh, const st_vertex_element *element,
                                       size_t vertex, float *values, size_t count) {
    const char *at = element->data + vertex * element->stride;
    for (size_t i = 0; i < count; i++) {
        if (element->type > ST_FLOAT4) {
            values[i] = st_float_of_half(st_mesh_number_at(mesh, at + 2 * i, 2));
            continue;
        }
        uint32_t bits = st_mesh_number_at(mesh, at + 4 * i, 4);
        memcpy(&values[i], &bits, sizeof bits);
    }
}

static inline size_t st_mesh_corner_count(const st_submesh *submesh) {
    return submesh->index_count ? submesh->index_count : submesh->vertices->count;
}

static inline size_t st_mesh_triangles_in(const st_submesh *submesh) {
    size_t corners = st_mesh_corner_count(submesh);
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
