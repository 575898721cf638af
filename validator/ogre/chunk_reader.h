// A cursor in one of Ogre's binary files, in either byte order, that notes the first damage.
#pragma once

#include "base/text.h"
#include "files/input_limits.h"
#include "ogre/links.h"
#include "ogre/mesh_format.h"

#include <stdint.h>

typedef struct {
    st_arena *arena; // for names
    st_span rest;
    bool is_big_endian;
    const char *damage;
    st_links links;
} st_chunk_reader;

// Of 1, 2 or 4 bytes. The caller has checked the range.
static inline uint32_t st_number_at(const char *at, size_t size, bool is_big_endian) {
    if (size == 1)
        return (unsigned char)*at;
    if (size == 2) {
        uint16_t value;
        memcpy(&value, at, sizeof value);
        return is_big_endian ? __builtin_bswap16(value) : value;
    }
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return is_big_endian ? __builtin_bswap32(value) : value;
}

static inline float st_float_of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline void st_note_damage(st_chunk_reader *in, const char *damage) {
    if (!in->damage)
        in->damage = damage;
    in->rest.size = 0;
}

// NULL once the file has run out.
static inline const char *st_read_bytes(st_chunk_reader *in, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > in->rest.size) {
        st_note_damage(in, st_words("it is cut off"));
        return NULL;
    }
    const char *taken = in->rest.data;
    in->rest = (st_span){taken + bytes, in->rest.size - bytes};
    return taken;
}

static inline uint32_t st_read_uint(st_chunk_reader *in, size_t size) {
    const char *at = st_read_bytes(in, 1, size);
    return at ? st_number_at(at, size, in->is_big_endian) : 0;
}

static inline float st_read_float(st_chunk_reader *in) {
    return st_float_of_bits(st_read_uint(in, sizeof(float)));
}

static inline void st_read_floats(st_chunk_reader *in, float *values, size_t count) {
    const char *at = st_read_bytes(in, count, sizeof *values);
    bool is_big_endian = in->is_big_endian;
    for (size_t i = 0; i < count; i++)
        values[i] = at ? st_float_of_bits(st_number_at(at + 4 * i, 4, is_big_endian)) : 0;
}

// Ogre drops the carriage return of a name that was written on Windows.
static inline const char *st_read_name(st_chunk_reader *in) {
    const char *end = memchr(in->rest.data, '\n', in->rest.size);
    size_t size = end ? (size_t)(end - in->rest.data) : in->rest.size;
    if (end && size > ST_MAX_NAME_BYTES)
        st_note_damage(in, st_words("a name in it has no end"));
    const char *line = st_read_bytes(in, size + 1, 1);
    return line ? st_copy(in->arena, (st_span){line, size - (size && line[size - 1] == '\r')}) : "";
}

// Reads a name, and notes it as `link`, which has all else filled in.
static inline const char *st_read_link(st_chunk_reader *in, st_link link) {
    const char *at = in->rest.data, *name = st_read_name(in);
    link.name = (st_span){at, strlen(name)};
    if (!in->damage)
        ST_PUSH(in->arena, in->links, link);
    return name;
}

// A file opens with the id 0x1000.
static inline bool st_is_big_endian(st_span file) {
    return file.size && file.data[0] != 0;
}

// The version in a file's first line, which is `opening`, the version and a bracket. All of the
// line if it lacks the bracket, and NULL if it is no such line. This also finds the byte order.
static inline const char *st_read_version(st_chunk_reader *in, const char *opening) {
    in->is_big_endian = st_is_big_endian(in->rest);
    const char *line = st_read_uint(in, 2) == ST_CHUNK_HEADER ? st_read_name(in) : "";
    if (!st_starts_with(line, opening))
        return NULL;
    return st_ends_with(line, "]") ? st_without_suffix(in->arena, line + strlen(opening), "]")
                                   : line;
}
