// Writes Ogre's binary .mesh files.
#pragma once

#include "base/text.h"
#include "geometry/vector.h"

typedef struct {
    const char *material;
    const uint32_t *vertices; // each one's place in the mesh's records
    size_t vertex_count, first_triangle, triangle_count;
} st_built_submesh;

enum { ST_MOST_WEIGHTS = 4 };

// The heaviest first. Those that are not used weigh 0.
typedef struct {
    uint16_t bones[ST_MOST_WEIGHTS];
    float weights[ST_MOST_WEIGHTS];
} st_built_weights;

typedef struct {
    uint32_t point;
    vec3s offset;
} st_point_offset;

// Of the points that move, in rising order.
typedef ST_LIST(st_point_offset) st_point_offsets;

// Zero for a point that does not move.
vec3s st_offset_of(const st_point_offsets *offsets, size_t point);

typedef struct {
    const char *name;
    st_point_offsets offsets;
} st_built_pose;

typedef struct {
    float seconds;
    const float *influences; // of each pose
} st_built_pose_key;

typedef struct {
    const char *name;
    float seconds;
    ST_LIST(st_built_pose_key) keys;
} st_built_pose_animation;

// How a mesh's points move. A point is what the vertices at one corner of the surface share.
typedef struct {
    const char *skeleton;            // its file, or NULL
    const st_built_weights *weights; // of each point, if it has a skeleton
    ST_LIST(st_built_pose) poses;
    ST_LIST(st_built_pose_animation) animations;
    st_bounds bounds; // throughout every animation
} st_mesh_motion;

typedef struct st_built_mesh st_built_mesh;

typedef struct {
    const st_built_mesh *shape; // the mesh itself, a simpler stand-in, or NULL for no shadow
    const uint32_t *partners;   // of the shape's sides
} st_shadow;

typedef struct {
    float distance;             // from which it is drawn
    const st_built_mesh *shape; // with the same submeshes and vertices, and fewer triangles
    st_shadow shadow;           // without a shape if it is the full mesh's
} st_built_level;

// A record is a position and a normal, then a UV for each set, and a tangent and a colour if it has
// them. In a mesh that moves, it ends with its point's number.
struct st_built_mesh {
    const char *records;
    size_t record_size, uv_set_count;
    bool has_tangents, has_colours;
    ST_LIST(st_built_submesh) submeshes;
    const uint32_t *indices; // three a triangle, each into its submesh's vertices
    st_triangles welded;     // the same triangles, by position alone
    st_bounds bounds;
    float radius;
    const st_mesh_motion *motion; // or NULL
    ST_LIST(st_built_level) levels;
};

static inline const char *st_record_of(const st_built_mesh *mesh, const st_built_submesh *submesh,
                                       size_t vertex) {
    return mesh->records + submesh->vertices[vertex] * mesh->record_size;
}

static inline uint32_t st_point_of(const st_built_mesh *mesh, const char *record) {
    uint32_t point;
    memcpy(&point, record + mesh->record_size - sizeof point, sizeof point);
    return point;
}

// An Ogre binary mesh of version 1.41, with the edge list that stencil shadows need.
st_span st_write_mesh(st_arena *arena, const st_built_mesh *mesh, st_shadow shadow);

// One triangle that is a single point: the game takes it for a mesh, and draws nothing.
st_span st_write_point_mesh(st_arena *arena);
