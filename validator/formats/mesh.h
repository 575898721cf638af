// Ogre's binary .mesh files.
#pragma once

#include "files/document.h"
#include "formats/edge_list.h"
#include "geometry/vector.h"

// One value for each vertex, still in the file's bytes. `data` is NULL if the mesh lacks it.
typedef struct {
    const char *data;
    size_t stride;
    unsigned type, source, offset;
    bool is_declared;
} st_vertex_element;

typedef struct {
    size_t count;
    st_vertex_element position, normal, uv, colour;
} st_vertex_data;

typedef struct {
    const char *material;
    st_vertex_data *vertices;
    const char *indices;
    size_t index_count, index_size;
    unsigned operation;
} st_submesh;

typedef struct {
    st_document document;
    const char *version; // "1.41"
    bool is_too_new, has_edge_list, is_big_endian;
    st_bounds bounds; // of the vertices
    size_t triangle_count;
    ST_LIST(st_submesh) submeshes; // without those that only hold a shadow's vertices
    st_edge_list_size edges; // of the full level of detail; at most, for a mesh older than 1.40
    st_vertex_element edge_planes; // no data for such a mesh
    ST_LIST(st_span) edge_groups;
} st_mesh;

// A node that only carries a collider has a mesh that is a single point.
static inline bool st_mesh_shows(const st_mesh *mesh) {
    return mesh->triangle_count && !glms_vec3_eqv(mesh->bounds.min, mesh->bounds.max);
}

// The file's bytes go into `geometry`. Clear that to keep no more than the summary.
const st_mesh *st_mesh_read(st_arena *arena, st_arena *geometry, st_files *files, const char *path);

// A mesh as one list of triangles. Arrays that no submesh has are NULL.
typedef struct {
    st_triangles triangles;
    uint32_t *submesh_of; // for each triangle
    vec3s *normals;       // the rest are for each vertex
    vec2s *uvs;
    vec4s *colours;
} st_unpacked_mesh;

st_unpacked_mesh st_mesh_unpack(st_arena *arena, const st_mesh *mesh);

st_edge_list st_mesh_edge_list(st_arena *arena, const st_mesh *mesh);
