// UVs for a material that has to be baked onto one mesh.
#include "native/baking/atlas.h"
#include "native/baking/charts.h"
#include "native/convert/meshes.h"
#include "native/convert/slots.h"
#include "native/convert/uv_maps.h"
#include "native/plan/plan.h"

enum { TEXELS_A_METRE = 200, LEAST_SIDE = 256, MOST_SIDE = 1024, MOST_SIDE_FOR_IMAGES = 2048 };

static st_charts charts_of(st_arena *arena, const st_unwrap_call *call) {
    const st_blender_mesh *mesh = &call->mesh;
    mat3s scale = st_turn_and_scale(glms_quat_identity(), call->metres);
    st_triangles shape = st_mapped_triangles(arena, mesh, scale, glms_vec3_zero());
    bool *is_wanted = ST_ARRAY(arena, bool, mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i++)
        is_wanted[i] = st_triangle_slot(mesh, i) == call->slot;
    return st_cut_charts(arena, shape, st_face_starts(arena, mesh), is_wanted);
}

st_bake_layout st_do_unwrap(st_arena *arena, const st_unwrap_call *call) {
    const st_blender_mesh *mesh = &call->mesh;
    st_charts charts = charts_of(arena, call);
    float area = 0;
    ST_EACH (size, charts.sizes)
        area += size->x * size->y;
    uint32_t side = LEAST_SIDE;
    while ((side < MOST_SIDE && (float)side < sqrtf(area) * TEXELS_A_METRE) ||
           (side < MOST_SIDE_FOR_IMAGES && side < call->least_side))
        side *= 2;
    st_bake_layout reply = {0};
    if (!(area > 0))
        return reply;
    st_atlas atlas = st_pack_atlas(arena, charts.sizes.items, charts.sizes.count,
                                   (float)side / sqrtf(area), side);
    if (!atlas.width)
        st_fail("the mesh \"%s\" has too many separate faces to bake a material onto: give it UVs "
                "and an image",
                mesh->name);
    vec2s *uvs = ST_ARRAY(arena, vec2s, mesh->corner_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        if (charts.chart_of[i / 3] != ST_NONE)
            uvs[mesh->triangle_corners[i]] =
                st_atlas_uv(&atlas, charts.chart_of[i / 3], charts.points[i]);
    reply.mesh = (st_blender_mesh){.corner_vertices = mesh->corner_vertices,
                                   .corner_count = mesh->corner_count};
    st_add_uv_map(arena, &reply.mesh, "", uvs);
    reply.width = atlas.width;
    reply.height = atlas.height;
    return reply;
}
