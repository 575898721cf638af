// A walkable surface: welded triangles, the islands that they form, and what lies where on them.
#pragma once

#include "geometry/spatial.h"
#include "geometry/topology.h"

typedef struct {
    st_triangles mesh;
    const uint32_t *ring;      // see st_link_sides
    const uint32_t *island_of; // for each triangle; islands are numbered by their first triangle
    size_t island_count;
    const vec3s *centres;
    const st_spatial *index;
} st_surface;

// A place where two triangles nearly join: a corner lies beside another's corner or on its side.
typedef struct {
    vec3s position;
    float width;
    bool is_t_junction;
    uint32_t triangles[2];
} st_crack;

typedef ST_LIST(st_crack) st_cracks;

st_surface st_surface_build(st_arena *arena, st_triangles mesh);

// The first triangle that a point lies over or under, or ST_NONE.
uint32_t st_surface_under(const st_surface *surface, vec3s point);

// The same, else the one with the nearest centre. The surface has at least one triangle.
uint32_t st_surface_locate(const st_surface *surface, vec3s point);
// That triangle's island.
uint32_t st_surface_island(const st_surface *surface, vec3s point);

// The height of a triangle's plane under a point.
float st_triangle_height(const st_triangles *mesh, size_t triangle, vec3s point);

// Or under it.
bool st_is_over_triangle(const st_triangles *mesh, size_t triangle, vec3s point);

// Whether a triangle has no area, seen from above.
static inline bool st_is_degenerate(const st_triangles *mesh, size_t triangle) {
    return fabsf(st_triangle_normal(mesh, triangle).y) < 1e-7F;
}

// The same triangles, all facing up or all facing down. Each keeps its first corner.
st_triangles st_facing_one_way(st_arena *arena, st_triangles mesh, bool is_up);

st_cracks st_surface_cracks(st_arena *arena, const st_surface *surface);
