// Ogre's meshes: binary .mesh files, and the .mesh.xml files that they are made from.
#pragma once

#include "files/document.h"
#include "geometry/vector.h"
#include "ogre/edge_list.h"

// One value for each vertex, still in the file's bytes. `data` is NULL if the mesh lacks it.
typedef struct {
    const char *data;
    size_t stride;
    unsigned type, source, offset;
    bool is_declared;
} st_vertex_element;

enum { ST_MOST_UV_SETS = 8 };

typedef struct {
    uint32_t vertex, bone;
    float weight;
} st_bone_weight;

typedef ST_LIST(st_bone_weight) st_bone_weights;

// Places are known only in a .mesh.xml.
typedef struct {
    size_t count;
    st_vertex_element position, normal, colour, uvs[ST_MOST_UV_SETS];
    st_bone_weights weights; // as they are written
    st_place place;
} st_vertex_data;

// Replaces the texture of those units of a submesh's material that have this alias.
typedef struct {
    const char *name, *texture;
} st_texture_alias;

typedef struct {
    const char *material;
    st_vertex_data *vertices;
    const char *indices;
    size_t index_count, index_size;
    unsigned operation;
    st_place place; // of the face that names the highest vertex
    ST_LIST(st_texture_alias) aliases;
} st_submesh;

typedef struct {
    uint32_t vertex;
    vec3s offset;
} st_pose_offset;

typedef struct {
    const char *name;
    uint32_t target; // see st_mesh_target
    ST_LIST(st_pose_offset) offsets;
    size_t vertices_needed; // one more than the highest that it moves
    st_place place;
} st_mesh_pose;

typedef struct {
    uint32_t pose;
    float weight;
} st_pose_weight;

typedef struct {
    float seconds;
    ST_LIST(st_pose_weight) poses;
    st_vertex_element positions; // instead, in a morph
    size_t position_count;
    st_place place;
} st_vertex_key;

typedef struct {
    uint32_t target;
    bool is_morph;
    ST_LIST(st_vertex_key) keys; // in order of time
    st_place place;
} st_vertex_track;

// A moment that an animation's keys are counted from.
typedef struct {
    const char *animation; // NULL for none, and "" for the animation itself
    float seconds;
} st_base_key;

typedef struct {
    const char *name;
    float seconds;
    st_base_key base;
    ST_LIST(st_vertex_track) tracks;
    st_place place;
} st_vertex_animation;

typedef struct {
    st_document document;
    const char *version; // "1.41", or "XML"
    bool is_xml, is_too_new, has_edge_list, has_detail_levels, is_big_endian;
    st_bounds bounds; // of the vertices
    size_t triangle_count;
    ST_LIST(st_submesh) submeshes; // without those that only hold a shadow's vertices
    st_edge_list_size edges; // of the full level of detail; at most, for a mesh older than 1.40
    st_vertex_element edge_planes; // no data for such a mesh
    ST_LIST(st_span) edge_groups;
    st_vertex_data *shared;
    const char *skeleton; // its file's name, or NULL
    st_place skeleton_place;
    st_strings linked_files; // textures for aliases, and meshes that are its levels of detail
    uint32_t bones_needed;   // one more than the highest bone that has a weight
    ST_LIST(st_mesh_pose) poses;
    ST_LIST(st_vertex_animation) animations;
} st_mesh;

// A node that only carries a collider has a mesh that is a single point.
static inline bool st_mesh_shows(const st_mesh *mesh) {
    return mesh->triangle_count && !glms_vec3_eqv(mesh->bounds.min, mesh->bounds.max);
}

// What a pose or a track moves: the shared vertices for 0, and from 1 on a submesh's own. NULL if
// there are none.
const st_vertex_data *st_mesh_target(const st_mesh *mesh, uint32_t target);

// A path that ends in .xml is read as XML. Vertices, weights, poses and animations go into
// `geometry`. Clear that to keep no more than the summary.
const st_mesh *st_mesh_read(st_arena *arena, st_arena *geometry, st_files *files, const char *path);

// A mesh as one list of triangles. Arrays that no submesh has are NULL.
typedef struct {
    st_triangles triangles;
    uint32_t *submesh_of;     // for each triangle
    vec3s *normals;           // the rest are for each vertex
    ST_LIST(vec2s *) uv_sets; // up to the last that any submesh has
    vec4s *colours;
    uint32_t *first_vertex_of; // for each target: where its vertices start, or ST_NONE
} st_unpacked_mesh;

// NULL past the mesh's last.
static inline const vec2s *st_uv_set(const st_unpacked_mesh *mesh, size_t set) {
    return set < mesh->uv_sets.count ? mesh->uv_sets.items[set] : NULL;
}

st_unpacked_mesh st_mesh_unpack(st_arena *arena, const st_mesh *mesh);

// As Ogre uses them: in order of vertex, with at most four for each, which add up to 1.
st_bone_weights st_mesh_weights(st_arena *arena, const st_mesh *mesh,
                                const st_unpacked_mesh *unpacked);

// A vertex of the track's target, in a key frame of a morph.
vec3s st_morph_position(const st_mesh *mesh, const st_vertex_key *key, size_t vertex);

st_edge_list st_mesh_edge_list(st_arena *arena, const st_mesh *mesh);
