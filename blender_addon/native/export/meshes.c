// Finds or writes the file of each mesh.
#include "geometry/spatial.h"
#include "native/export/assets.h"
#include "native/export/mesh_write.h"

#include <stdatomic.h>

// In metres: the game's meshes went through six decimals, and some through a little editing.
static const float SAME_PLACE = 0.006F;

static bool accept_any(void *context, uint32_t item) {
    return true;
}

static bool lies_on(st_arena *scratch, const st_triangles *ours, const st_triangles *theirs) {
    st_bounds *spots = ST_ARRAY(scratch, st_bounds, theirs->vertex_count);
    for (size_t i = 0; i < theirs->vertex_count; i++)
        spots[i] = st_bounds_grow(st_bounds_of(&theirs->vertices[i], 1), SAME_PLACE);
    const st_spatial *index = st_spatial_build(scratch, spots, theirs->vertex_count);
    for (size_t i = 0; i < 3 * ours->triangle_count; i++)
        if (st_spatial_find(index, st_bounds_of(&ours->vertices[ours->indices[i]], 1), accept_any,
                            NULL) == ST_NONE)
            return false;
    return true;
}

static bool has_same_shape(st_arena *scratch, const st_mesh *theirs, const st_drawn_mesh *mesh) {
    if (theirs->triangle_count != mesh->source->triangle_count)
        return false;
    st_triangles ours = st_mapped_triangles(scratch, mesh->source, mesh->to_game, glms_vec3_zero());
    st_triangles unpacked = st_mesh_unpack(scratch, theirs).triangles;
    return lies_on(scratch, &ours, &unpacked) && lies_on(scratch, &unpacked, &ours);
}

static bool can_stand_for(const st_assets *assets, st_arena *scratch, const char *path,
                          const st_drawn_mesh *mesh) {
    const st_mesh *theirs = st_mesh_read(scratch, scratch, assets->project->files, path);
    if (!has_same_shape(scratch, theirs, mesh))
        return false;
    if (assets->plan->options->is_ogre_dialect || st_shadow_always_fits(theirs->edges))
        return true;
    st_edge_list list = st_mesh_edge_list(scratch, theirs);
    return st_shadow_fits_level(scratch, assets->plan, mesh, &list);
}

// The game's copy has the textures that old .blend files have lost.
static const char *game_file(st_assets *assets, st_arena *scratch, const st_drawn_mesh *mesh) {
    st_arena *arena = assets->plan->arena;
    const char *stems[] = {mesh->source->name, st_without_number(arena, mesh->source->name)};
    for (size_t i = 0; i < ST_COUNT(stems) && !mesh->has_rest; i++) {
        const char *name = st_format(arena, "%s.mesh", stems[i]),
                   *path = st_project_find(assets->project, name);
        bool is_same = path && !st_ledger_lists(assets->ledger, name) &&
                       can_stand_for(assets, scratch, path, mesh);
        st_arena_clear(scratch);
        if (is_same)
            return name;
    }
    return NULL;
}

typedef struct {
    st_drawn_mesh *mesh;
    st_arena *arena, *scratch;
    st_span bytes;
    bool has_shadow;
} new_mesh;

typedef struct {
    ST_LIST(new_mesh) meshes;
    const char *const *material_names;
    const st_plan *plan;
    atomic_size_t next;
} encoding;

static void encode(void *context) {
    encoding *all = context;
    for (size_t i; (i = all->next++) < all->meshes.count;) {
        new_mesh *each = &all->meshes.items[i];
        st_built_mesh built = st_build_mesh(each->scratch, each->mesh, all->material_names,
                                            all->plan->options->has_classic_lighting);
        st_shadow shadow = st_choose_shadow(each->scratch, all->plan, each->mesh, &built);
        each->has_shadow = shadow.shape != NULL;
        each->bytes = st_write_mesh(each->arena, &built, shadow);
        st_arena_clear(each->scratch);
    }
}

static void note_lost_shadow(st_plan *plan, const st_drawn_mesh *mesh) {
    const st_model_object *object = mesh->nodes.items[0]->object;
    st_add_note(plan, object->owner ? object->owner : object->name,
                "the mesh \"%s\" casts no shadow, because the shadow of its %zu triangles could "
                "crash the game "
                "and it has too many parts to simplify; for a shadow, separate it into meshes of "
                "under 1,700 triangles",
                mesh->source->name, mesh->source->triangle_count);
}

void st_stage_meshes(st_assets *assets) {
    enum { TRIANGLES_WORTH_THREADS = 10000 };
    st_plan *plan = assets->plan;
    st_arena *arena = plan->arena, *scratch = st_subarena(arena);
    encoding all = {.plan = plan};
    bool *is_used = ST_ARRAY(arena, bool, plan->model->materials.count + 1);
    size_t triangles = 0;
    st_map reused = {0};
    ST_EACH (each, plan->meshes) {
        st_drawn_mesh *mesh = *each;
        mesh->file = game_file(assets, scratch, mesh);
        if (mesh->file && st_set_add(arena, &reused, mesh->file))
            ST_PUSH(arena, assets->reused, mesh->file);
        if (mesh->file)
            continue;
        ST_PUSH(arena, all.meshes,
                (new_mesh){mesh, st_subarena(arena), .scratch = st_subarena(arena)});
        for (size_t i = 0; i < mesh->source->triangle_count; i++)
            is_used[st_material_number(mesh->source, st_triangle_slot(mesh->source, i))] = true;
        triangles += mesh->source->triangle_count;
    }
    all.material_names = st_stage_materials(assets, is_used);
    st_os_parallel(triangles > TRIANGLES_WORTH_THREADS ? st_os_core_count() : 1, encode, &all);
    ST_EACH (each, all.meshes) {
        each->mesh->file =
            st_ledger_add(assets->ledger, "meshes", each->mesh->source->name, ".mesh", each->bytes);
        if (!each->has_shadow && !plan->options->is_dry_run)
            note_lost_shadow(plan, each->mesh);
    }
}
