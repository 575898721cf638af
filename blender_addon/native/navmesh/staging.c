#include "native/navmesh/staging.h"

#include "base/path.h"
#include "geometry/spatial.h"
#include "geometry/topology.h"
#include "native/navmesh/trial.h"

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

static bool has_same_triangles(const st_triangles *ours, const st_triangles *theirs) {
    if (ours->triangle_count != theirs->triangle_count)
        return false;
    for (size_t i = 0; i < 3 * ours->triangle_count; i++)
        if (!st_is_same_vector(theirs->vertices[theirs->indices[i]],
                               ours->vertices[ours->indices[i]]))
            return false;
    return true;
}

// A navmesh that the level came with keeps its file. Returns the meshFile, or NULL for one that
// the ledger lists, or that has changed and is not the level's to replace.
static const char *stage_inherited(st_assets *assets, const st_triangles *drawn,
                                   const st_triangles *mesh) {
    const st_level *level = assets->previous ? assets->previous->level : NULL;
    const st_surface *old = level ? st_level_surface(level) : NULL;
    if (!old)
        return NULL;
    const char *path = level->navmesh->document.path;
    if (st_ledger_lists(assets->ledger, st_path_name(path)))
        return NULL;
    bool is_same = has_same_triangles(drawn, &old->mesh) || has_same_triangles(mesh, &old->mesh);
    st_arena *arena = assets->plan->arena;
    st_span bytes =
        is_same
            ? (st_span){0}
            : st_revise_navmesh(arena, st_files_read(assets->project->files, arena, path), mesh);
    return st_ledger_put_inherited(assets->ledger, path, bytes) ? level->navmesh_node->mesh->text
                                                                : NULL;
}

const char *st_stage_navmesh(st_assets *assets, st_triangles new_navmesh) {
    const st_plan *plan = assets->plan;
    ST_EACH (node, plan->nodes) {
        if ((*node)->parsed.role != ST_ROLE_NAVMESH || (*node)->object->kind != ST_OBJECT_MESH)
            continue;
        st_triangles drawn = new_navmesh.triangle_count
                                 ? new_navmesh
                                 : st_world_triangles(plan->arena, plan->snapshot, (*node)->object),
                     mesh = weld_nearby(plan->arena, drawn);
        mesh = st_facing_one_way(plan->arena, mesh,
                                 plan->options->navmesh_recipe ? ST_NAVMESH_FACES_UP
                                                               : mostly_faces_up(&mesh));
        const char *inherited = stage_inherited(assets, &drawn, &mesh);
        if (inherited)
            return inherited;
        const char *file = st_ledger_add(assets->ledger, ".", "navMesh", ".mesh.xml",
                                         st_write_navmesh(plan->arena, &mesh));
        return st_without_suffix(plan->arena, file, ".xml");
    }
    return NULL;
}
