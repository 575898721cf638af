#include "native/baking/light_layout.h"

#include "native/convert/meshes.h"
#include "native/convert/uv_maps.h"

enum { USUAL_SIDE = 2048, MOST_TRIANGLES = 2000000 };

// NULL if the file cannot be read, which the rules will say.
static const st_lit_shape *shape_of(st_arena *arena, st_project *staged, const char *name,
                                    vec3s scale) {
    const char *path = st_project_find(staged, name);
    const st_mesh *file = path ? st_mesh_read(arena, arena, staged->files, path) : NULL;
    if (!file || !file->triangle_count)
        return NULL;
    st_lit_shape *shape =
        ST_MAKE(arena, st_lit_shape, .file = file, .unpacked = st_mesh_unpack(arena, file));
    st_triangles scaled = shape->unpacked.triangles;
    scaled.vertices = ST_ARRAY(arena, vec3s, scaled.vertex_count);
    for (size_t i = 0; i < scaled.vertex_count; i++)
        scaled.vertices[i] = glms_vec3_mul(shape->unpacked.triangles.vertices[i], scale);
    shape->charts = st_cut_charts(arena, scaled, NULL, NULL);
    return shape;
}

static _Noreturn void refuse_size(void) {
    st_fail("the level has too many faces for baked light: make it smaller, or its small props "
            "simpler");
}

st_light_layout st_lay_out_light(const st_plan *plan, st_project *staged, float density) {
    st_arena *arena = plan->arena;
    st_light_layout layout = {0};
    ST_LIST(vec2s) sizes = {0};
    st_map shapes = {0};
    size_t triangles = 0;
    ST_EACH (each, plan->nodes) {
        st_planned_node *node = *each;
        if (!node->mesh)
            continue;
        vec3s scale = node->placement.node.scale;
        void **shape = st_map_slot(
            arena, &shapes,
            st_span_of(st_format(arena, "%s %.3f %.3f %.3f", node->mesh->file, ST_XYZ(scale))));
        if (!*shape && !(*shape = (void *)shape_of(arena, staged, node->mesh->file, scale)))
            continue;
        st_lit_node lit = {node, *shape, sizes.count};
        if ((triangles += lit.shape->file->triangle_count) > MOST_TRIANGLES)
            refuse_size();
        ST_PUSH(arena, layout.nodes, lit);
        ST_EACH (size, lit.shape->charts.sizes)
            ST_PUSH(arena, sizes, *size);
    }
    layout.atlas = st_pack_atlas(arena, sizes.items, sizes.count, glm_max(density, 0), USUAL_SIDE);
    if (!layout.atlas.width)
        refuse_size();
    return layout;
}

vec2s *st_light_uvs(st_arena *arena, const st_light_layout *layout, const st_lit_node *node) {
    const st_charts *charts = &node->shape->charts;
    size_t count = 3 * node->shape->unpacked.triangles.triangle_count;
    vec2s *uvs = ST_ARRAY(arena, vec2s, count);
    for (size_t i = 0; i < count; i++)
        uvs[i] = st_atlas_uv(&layout->atlas, node->first_chart + charts->chart_of[i / 3],
                             charts->points[i]);
    return uvs;
}

typedef struct {
    st_points corners, normals;
    ST_LIST(vec2s) uvs;
} receiver;

static void add_to_receiver(st_arena *arena, receiver *all, const st_light_layout *layout,
                            const st_lit_node *lit) {
    const float clearance = 0.004F;
    const st_unpacked_mesh *mesh = &lit->shape->unpacked;
    const st_transform *place = &lit->node->placement.node;
    const vec2s *uvs = st_light_uvs(arena, layout, lit);
    vec3s across = st_vec3(place->scale.y * place->scale.z, place->scale.z * place->scale.x,
                           place->scale.x * place->scale.y);
    for (size_t i = 0; i < 3 * mesh->triangles.triangle_count; i++) {
        uint32_t vertex = mesh->triangles.indices[i];
        vec3s facing[] = {st_triangle_normal(&mesh->triangles, i / 3),
                          mesh->normals ? mesh->normals[vertex] : GLMS_VEC3_ZERO};
        for (size_t j = 0; j < ST_COUNT(facing); j++)
            facing[j] = glms_vec3_normalize(
                glms_quat_rotatev(place->rotation, glms_vec3_mul(facing[j], across)));
        ST_PUSH(arena, all->corners,
                st_moved(st_transform_point(place, mesh->triangles.vertices[vertex]), facing[0],
                         clearance));
        ST_PUSH(arena, all->normals, facing[glms_vec3_dot(facing[0], facing[1]) > 0]);
        ST_PUSH(arena, all->uvs, uvs[i]);
    }
}

st_bake_layout st_light_receiver(st_arena *arena, const st_light_layout *layout) {
    receiver all = {0};
    ST_EACH (lit, layout->nodes)
        add_to_receiver(arena, &all, layout, lit);
    size_t count = all.corners.count;
    st_triangles loose = st_loose_triangles(arena, all.corners.items, count);
    st_bake_layout reply = {.mesh = st_mesh_from_game(arena, "light", loose),
                            .width = layout->atlas.width,
                            .height = layout->atlas.height};
    reply.mesh.corner_normals = st_points_in_blender(arena, all.normals.items, count);
    st_add_uv_map(arena, &reply.mesh, "Lightmap", all.uvs.items);
    return reply;
}
