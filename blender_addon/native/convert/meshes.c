#include "native/convert/meshes.h"

#include "native/convert/axes.h"

uint32_t *st_in_order(st_arena *arena, size_t count) {
    uint32_t *numbers = ST_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = i;
    return numbers;
}

st_triangles st_loose_triangles(st_arena *arena, vec3s *corners, size_t count) {
    return (st_triangles){.vertices = corners,
                          .indices = st_in_order(arena, count),
                          .vertex_count = count,
                          .triangle_count = count / 3};
}

st_blender_mesh st_mesh_of(st_arena *arena, const char *name, const st_triangles *in_blender) {
    size_t count = 3 * in_blender->triangle_count;
    return (st_blender_mesh){.name = name,
                             .positions = in_blender->vertices,
                             .corner_vertices = in_blender->indices,
                             .triangle_corners = st_in_order(arena, count),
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

st_blender_mesh st_mesh_from_game(st_arena *arena, const char *name, st_triangles mesh) {
    mesh.vertices = st_points_in_blender(arena, mesh.vertices, mesh.vertex_count);
    return st_mesh_of(arena, name, &mesh);
}

// A face's corners are a run, so one starts where all the earlier corners are below all the later.
const bool *st_face_starts(st_arena *arena, const st_blender_mesh *mesh) {
    bool *starts = ST_ARRAY(arena, bool, mesh->triangle_count);
    uint32_t *lowest_from = ST_ARRAY(arena, uint32_t, mesh->triangle_count), lowest = ST_NONE,
             highest = 0;
    for (size_t i = 3 * mesh->triangle_count; i-- > 0;)
        lowest_from[i / 3] = lowest =
            mesh->triangle_corners[i] < lowest ? mesh->triangle_corners[i] : lowest;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        if (i % 3 == 0)
            starts[i / 3] = !i || highest < lowest_from[i / 3];
        highest = mesh->triangle_corners[i] > highest ? mesh->triangle_corners[i] : highest;
    }
    return starts;
}

// The cofactor matrix: the inverse transpose, but defined for a flattened mesh too.
mat3s st_normal_map(mat3s map) {
    float size =
        glms_vec3_norm(map.col[0]) + glms_vec3_norm(map.col[1]) + glms_vec3_norm(map.col[2]);
    float factor = size > 0 ? copysignf(9 / (size * size), glms_mat3_det(map)) : 1;
    mat3s cofactors;
    for (int i = 0; i < 3; i++)
        cofactors.col[i] =
            glms_vec3_scale(glms_vec3_cross(map.col[(i + 1) % 3], map.col[(i + 2) % 3]), factor);
    return cofactors;
}

vec4s st_mapped_tangent(mat3s map, vec4s tangent) {
    vec3s along = glms_vec3_normalize(glms_mat3_mulv(map, glms_vec3(tangent)));
    return glms_vec4(glms_vec3_adds(along, 0.0F),
                     (tangent.w < 0) != (glms_mat3_det(map) < 0) ? -1 : 1);
}
