// What Ogre's binary meshes and skeletons are both made of.
#pragma once

#include "base/text.h"
#include "ogre/mesh_format.h"

#include <stdint.h>

// Ogre reads either byte order, so values are written as this machine has them.
#define ST_PUT(out, type, ...)                                                                     \
    st_text_bytes(out, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static inline size_t st_open_chunk(st_text *out, uint16_t id) {
    ST_PUT(out, uint16_t, id, 0, 0);
    return out->size - ST_CHUNK_HEADER_BYTES;
}

static inline void st_set_chunk_size(st_text *out, size_t start, size_t size) {
    ST_ASSERT(size >= ST_CHUNK_HEADER_BYTES && start + size <= out->size);
    memcpy(out->data + start + sizeof(uint16_t), &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
}

static inline void st_close_chunk(st_text *out, size_t start) {
    st_set_chunk_size(out, start, out->size - start);
}

// A line feed ends a name, so none may be inside it.
static inline void st_put_name(st_text *out, const char *name) {
    for (const char *at = name; *at; at++)
        ST_PUT(out, char, *at == '\n' || *at == '\r' ? ' ' : *at);
    ST_PUT(out, char, '\n');
}
