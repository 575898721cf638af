#include "native/model/meshes.h"

#include "native/model/axes.h"

st_model_mesh st_mesh_of(st_arena *arena, const char *name, const st_triangles *in_blender) {
    size_t count = 3 * in_blender->triangle_count;
    uint32_t *corners = ST_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        corners[i] = i;
    return (st_model_mesh){.name = name,
                           .positions = in_blender->vertices,
                           .corner_vertices = in_blender->indices,
                           .triangle_corners = corners,
                           .vertex_count = in_blender->vertex_count,
                           .corner_count = count,
                           .triangle_count = in_blender->triangle_count};
}

vec3s *st_points_in_blender(st_arena *arena, const vec3s *points, size_t count) {
    vec3s *turned = ST_ARRAY(arena, vec3s, count);
    for (size_t i = 0; i < count; i++)
        turned[i] = st_to_blender(points[i]);
    return turned;
}

st_model_mesh st_mesh_from_game(st_arena *arena, const char *name, st_triangles mesh) {
    mesh.vertices = st_points_in_blender(arena, mesh.vertices, mesh.vertex_count);
    return st_mesh_of(arena, name, &mesh);
}
