// Writes Ogre's binary .mesh files.
#pragma once

#include "base/text.h"
#include "geometry/vector.h"

typedef struct {
    const char *material;
    const uint32_t *vertices; // each one's place in the mesh's records
    size_t vertex_count, first_triangle, triangle_count;
} st_built_submesh;

// A record is a position and a normal, then a uv, a lightmap's uv and a colour if it has them.
typedef struct {
    const char *records;
    size_t record_size;
    bool has_uvs, has_light_uvs, has_colours;
    ST_LIST(st_built_submesh) submeshes;
    const uint32_t *indices; // three a triangle, each into its submesh's vertices
    st_triangles welded;     // the same triangles, by position alone
    st_bounds bounds;
    float radius;
} st_built_mesh;

typedef struct {
    const st_built_mesh *shape; // the mesh itself, a simpler stand-in, or NULL for no shadow
    const uint32_t *partners;   // of the shape's sides
} st_shadow;

// An Ogre binary mesh of version 1.41, with the edge list that stencil shadows need.
st_span st_write_mesh(st_arena *arena, const st_built_mesh *mesh, st_shadow shadow);

// One triangle that is a single point: the game takes it for a mesh, and draws nothing.
st_span st_write_point_mesh(st_arena *arena);
