// Private to mesh.c and mesh_extras.c: a cursor in a mesh file that notes the first damage.
#pragma once

#include "files/input_limits.h"
#include "formats/mesh_bytes.h"

typedef struct {
    st_mesh *mesh;
    st_span rest;
    st_vertex_data *shared, *current;
    const st_vertex_data *animated; // by the latest track
    bool has_bounds, pose_has_normals;
    const char *damage;
} st_mesh_reader;

// Reads a chunk of levels of detail, edge lists, poses or animations, after its header. Returns
// false for any other.
bool st_mesh_read_extra(st_mesh_reader *reader, uint32_t id, uint32_t stated_size);

static inline void note_damage(st_mesh_reader *reader, const char *damage) {
    if (!reader->damage)
        reader->damage = damage;
    reader->rest.size = 0;
}

// NULL once the file has run out.
static inline const char *take(st_mesh_reader *reader, size_t count, size_t size) {
    if (size && count > reader->rest.size / size) {
        note_damage(reader, st_words("it is cut off"));
        return NULL;
    }
    const char *taken = reader->rest.data;
    reader->rest = (st_span){taken + count * size, reader->rest.size - count * size};
    return taken;
}

static inline uint32_t take_number(st_mesh_reader *reader, size_t size) {
    const char *at = take(reader, 1, size);
    return !at ? 0 : size == 1 ? (unsigned char)*at : st_mesh_number_at(reader->mesh, at, size);
}

static inline const char *take_line(st_mesh_reader *reader) {
    const char *end = memchr(reader->rest.data, '\n', reader->rest.size);
    size_t size = end ? (size_t)(end - reader->rest.data) : reader->rest.size;
    if (end && size > ST_MAX_NAME_BYTES)
        note_damage(reader, st_words("a name in it has no end"));
    const char *line = take(reader, size + 1, 1);
    return line ? st_copy(reader->mesh->document.arena, (st_span){line, size}) : "";
}

// `version` is 1.41 or an earlier one.
static inline bool is_older_than(const st_mesh *mesh, const char *version) {
    return !mesh->is_too_new && strcmp(mesh->version, version) < 0;
}
