// Private to the readers of meshes.
#pragma once

#include "ogre/mesh_bytes.h"

typedef struct {
    st_chunk_reader in;
    st_mesh *mesh;
    st_arena *geometry;
    st_vertex_data *current;
    st_vertex_track *track; // the latest
    const char *chunk, *mesh_chunk,
        *submesh_chunk; // the latest header, and the latest of each kind
    bool has_bounds, pose_has_normals;
} st_mesh_reader;

// The name of a texture or a mesh, in the latest chunk and in up to two others.
static inline void st_mesh_read_linked_file(st_mesh_reader *reader, const char *other,
                                            const char *another) {
    st_link link = {.chunks = {reader->mesh_chunk, reader->chunk, other, another}};
    ST_PUSH(reader->in.arena, reader->mesh->linked_files, st_read_link(&reader->in, link));
}

// Reads a chunk of levels of detail, edge lists, weights, poses or animations, after its header.
// Returns false for any other.
bool st_mesh_read_extra(st_mesh_reader *reader, uint32_t id, uint32_t stated_size);

void st_mesh_read_xml(st_mesh *mesh, st_arena *arena, st_arena *geometry, st_files *files,
                      const char *path);

typedef struct {
    const char *cause; // NULL for none
    st_place place;
} st_mesh_damage;

// Fills in the summary of a mesh that has been read, and checks that its parts agree.
st_mesh_damage st_mesh_measure(st_mesh *mesh, st_arena *geometry);

enum { ST_MOST_SUBMESHES = 0xFFFF };

#define ST_WEIGHTS_OF_SHARED st_words("a submesh with shared vertices has weights of its own")

static inline void st_pose_add(st_arena *geometry, st_mesh_pose *pose, st_pose_offset offset) {
    ST_PUSH(geometry, pose->offsets, offset);
    if (offset.vertex >= pose->vertices_needed)
        pose->vertices_needed = (size_t)offset.vertex + 1;
}

// `version` is 1.41 or an earlier one.
static inline bool st_mesh_predates(const st_mesh *mesh, const char *version) {
    return !mesh->is_too_new && strcmp(mesh->version, version) < 0;
}
