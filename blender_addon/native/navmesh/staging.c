#include "native/navmesh/staging.h"

#include "geometry/spatial.h"
#include "geometry/topology.h"
#include "native/navmesh/judge.h"

// In metres. Corners this close look joined in Blender, so the game must find them joined.
static const float WELDING_DISTANCE = 0.001F;

static bool is_kept(void *context, uint32_t vertex) {
    return ((const bool *)context)[vertex];
}

static st_triangles weld_nearby(st_arena *arena, st_triangles loose) {
    st_triangles mesh = st_weld(arena, loose);
    st_bounds *spots = ST_ARRAY(arena, st_bounds, mesh.vertex_count);
    bool *kept = ST_ARRAY(arena, bool, mesh.vertex_count);
    for (size_t i = 0; i < mesh.vertex_count; i++)
        spots[i] = st_bounds_of(&mesh.vertices[i], 1);
    const st_spatial *index = st_spatial_build(arena, spots, mesh.vertex_count);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        uint32_t earlier =
            st_spatial_find(index, st_bounds_grow(spots[i], WELDING_DISTANCE), is_kept, kept);
        kept[i] = earlier == ST_NONE;
        if (!kept[i])
            mesh.vertices[i] = mesh.vertices[earlier];
    }
    return st_weld(arena, mesh);
}

// The way that it faces changes the game's routes, so that is kept.
static bool mostly_faces_up(const st_triangles *mesh) {
    size_t up = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        up += st_triangle_normal(mesh, i).y >= 0;
    return 2 * up >= mesh->triangle_count;
}

const char *st_stage_navmesh(st_assets *assets, st_triangles rebaked) {
    const st_plan *plan = assets->plan;
    ST_EACH (node, plan->nodes) {
        if ((*node)->parsed.role != ST_ROLE_NAVMESH || (*node)->object->kind != ST_OBJECT_MESH)
            continue;
        st_triangles mesh = weld_nearby(
            plan->arena, rebaked.triangle_count
                             ? rebaked
                             : st_world_triangles(plan->arena, plan->model, (*node)->object));
        mesh = st_facing_one_way(plan->arena, mesh,
                                 plan->options->bake ? ST_BAKED_FACES_UP : mostly_faces_up(&mesh));
        const char *file = st_ledger_add(assets->ledger, ".", "navMesh", ".mesh.xml",
                                         st_write_navmesh(plan->arena, &mesh));
        return st_without_suffix(plan->arena, file, ".xml");
    }
    return NULL;
}
