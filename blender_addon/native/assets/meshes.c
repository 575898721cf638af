// Finds or writes the file of each mesh.
#include "native/assets/assets.h"
#include "native/assets/detail.h"
#include "native/assets/shadow.h"
#include "native/assets/unchanged.h"
#include "native/convert/looks.h"
#include "native/convert/tangents.h"
#include "native/convert/uv_maps.h"
#include "native/ledger/file_names.h"
#include "native/rigs/motion.h"

static bool can_stand_for(const st_assets *assets, st_arena *scratch, const char *path,
                          const st_drawn_mesh *mesh) {
    const st_mesh *theirs = st_mesh_read(scratch, scratch, assets->project->files, path);
    if (!st_is_unchanged(scratch, assets->plan, assets->project, mesh, theirs))
        return false;
    if (!assets->plan->target->has_shadow_limits || st_shadow_always_fits(theirs->edges))
        return true;
    st_edge_list list = st_mesh_edge_list(scratch, theirs);
    return st_shadow_fits_level(scratch, assets->plan, mesh, &list);
}

// The game's copy has the textures that old .blend files have lost.
static const char *game_file(st_assets *assets, st_arena *scratch, const st_drawn_mesh *mesh) {
    st_arena *arena = assets->plan->arena;
    const char *stems[] = {mesh->source->name, st_without_number(arena, mesh->source->name)};
    for (size_t i = 0; i < ST_COUNT(stems) && !mesh->has_rest && !mesh->source->skin; i++) {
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
    st_arena *arena;
    st_new_file file;
    bool has_shadow;
} new_mesh;

typedef struct {
    ST_LIST(new_mesh) meshes;
    const char *const *material_names;
    const st_plan *plan;
    const st_ledger *ledger;
} encoding;

typedef struct {
    const encoding *all;
    const st_drawn_mesh *mesh;
    st_arena *scratch, *shadow_scratch;
    st_built_mesh built;
    st_stand_in rough;
} building;

static void build(void *context) {
    building *self = context;
    const st_plan *plan = self->all->plan;
    const st_blender_mesh *source = self->mesh->source;
    st_blender_mesh shown = *source;
    st_uv_map only = {.uvs = st_exported_uvs(self->scratch, plan->snapshot, source)};
    shown.uv_maps.items = &only;
    shown.uv_maps.count = only.uvs != NULL;
    shown.slot_uv_maps.count = 0;
    if (!shown.corner_tangents) // a joined mesh has those of its parts
        shown.corner_tangents = st_corner_tangents(self->scratch, plan->snapshot, source);
    shown.corner_colours = st_shown_colours(self->scratch, plan->snapshot, source);
    self->built = st_build_mesh(self->scratch,
                                &(st_drawn_mesh){.source = &shown,
                                                 .to_game = self->mesh->to_game,
                                                 .motion = self->mesh->motion},
                                self->all->material_names, plan->options->has_classic_lighting);
}

static void rough_out_shadow(void *context) {
    building *self = context;
    self->rough = st_rough_stand_in(self->shadow_scratch, self->mesh);
}

static void encode(void *context, size_t number) {
    const encoding *all = context;
    new_mesh *each = &all->meshes.items[number];
    st_arena *scratch = st_subarena(each->arena);
    building made = {
        .all = all, .mesh = each->mesh, .scratch = scratch, .shadow_scratch = st_subarena(scratch)};
    if (st_wants_rough_stand_in(all->plan, each->mesh))
        st_os_both(build, rough_out_shadow, &made);
    else
        build(&made);
    st_shadow shadow = st_choose_shadow(scratch, all->plan, each->mesh, &made.built, made.rough);
    each->has_shadow = shadow.shape != NULL;
    if (!all->plan->options->is_dry_run)
        st_add_detail_levels(scratch, all->plan, &made.built, shadow.shape == &made.built);
    each->file = st_ledger_examine(all->ledger, scratch, ".mesh",
                                   st_write_mesh(each->arena, &made.built, shadow));
    each->file.hash = st_copy_string(each->arena, each->file.hash);
    st_arena_clear(scratch);
}

static void note_lost_shadow(st_plan *plan, const st_drawn_mesh *mesh) {
    st_add_note(plan, st_name_in_blender(mesh->nodes.items[0]->object),
                "the mesh \"%s\" casts no shadow, because the shadow of its %zu triangles could "
                "crash the game "
                "and it has too many parts to simplify; for a shadow, separate it into meshes of "
                "under 1,700 triangles",
                mesh->source->name, mesh->source->triangle_count);
}

// Adds the names of the file's materials. While they are unknown, it may need any of the level's.
static void keep_file(st_assets *assets, const char *file, st_strings *materials) {
    st_arena *arena = assets->plan->arena;
    const char *path = st_project_find(assets->project, file);
    const st_mesh *mesh = path ? st_project_mesh(assets->project, path) : NULL;
    st_ledger_pin(assets->ledger, file);
    ST_PUSH(arena, assets->reused, file);
    if (!mesh || !mesh->document.is_readable) {
        st_ledger_pin_looks(assets->ledger);
        return;
    }
    ST_EACH (submesh, mesh->submeshes) {
        ST_PUSH(arena, *materials, submesh->material);
        if (st_ledger_lists(assets->ledger, file) &&
            !st_project_material(assets->project, submesh->material))
            st_ledger_pin_looks(assets->ledger);
    }
}

// Returns the level's own file that the mesh was imported from, unless the mesh has changed.
static const char *stage_as_imported(st_assets *assets, st_arena *scratch, const new_mesh *made) {
    st_arena *arena = assets->plan->arena;
    const st_blender_mesh *source = made->mesh->source;
    const char *stems[] = {source->name, st_without_number(arena, source->name)};
    for (size_t i = 0; i < ST_COUNT(stems) && source->is_imported && !source->skin &&
                       !st_needs_tangents(assets->plan->snapshot, source) &&
                       !assets->plan->options->detail_levels;
         i++) {
        const char *name = st_own_file_name(arena, assets->prefix, stems[i], ".mesh", 1),
                   *path = st_project_find(assets->project, name);
        if (!path || !st_ledger_wrote(assets->ledger, name))
            continue;
        st_overlay *memory = st_overlay_new(scratch, &st_disk);
        st_overlay_put(memory, path, made->file.bytes);
        bool is_same =
            st_draws_the_same(scratch, st_mesh_read(scratch, scratch, &memory->files, path),
                              st_mesh_read(scratch, scratch, assets->project->files, path));
        st_arena_clear(scratch);
        if (is_same)
            return st_ledger_add(assets->ledger, "meshes", stems[i], ".mesh",
                                 st_files_read(assets->project->files, arena, path));
    }
    return NULL;
}

// Stages their materials, and gives each its bytes.
static void encode_all(st_assets *assets, encoding *all, const st_strings *kept_materials) {
    enum { TRIANGLES_WORTH_THREADS = 10000 };
    st_plan *plan = assets->plan;
    bool *is_used = ST_ARRAY(plan->arena, bool, plan->snapshot->materials.count + 1);
    size_t triangles = 0;
    ST_EACH (each, all->meshes) {
        const st_blender_mesh *source = each->mesh->source;
        for (size_t i = 0; i < (source->triangle_slots ? source->triangle_count : 1); i++)
            is_used[st_material_number(source, st_triangle_slot(source, i))] = true;
        triangles += source->triangle_count;
    }
    all->material_names = st_stage_materials(assets, is_used, kept_materials);
    st_os_for_each(all->meshes.count, triangles > TRIANGLES_WORTH_THREADS ? st_os_core_count() : 1,
                   encode, all);
    ST_EACH (each, all->meshes)
        if (!each->has_shadow && !plan->options->is_dry_run)
            note_lost_shadow(plan, each->mesh);
}

// A model's skeleton goes beside it, and a scene's among the scene's own files.
static void stage_motion(st_assets *assets, st_drawn_mesh *mesh) {
    if (!mesh->source->skin)
        return;
    st_span skeleton;
    st_mesh_motion *motion = st_motion_of(assets->plan, mesh, &skeleton);
    if (skeleton.size)
        motion->skeleton = assets->plan->target->is_one_mesh
                               ? st_ledger_put_skeleton(assets->ledger, skeleton)
                               : st_ledger_add(assets->ledger, "meshes", mesh->source->name,
                                               ".skeleton", skeleton);
    mesh->motion = motion;
    if (assets->plan->options->light)
        st_add_note(assets->plan, mesh->nodes.items[0]->object->name,
                    "it stays at rest, since a mesh with baked light cannot move");
}

static void add_new_mesh(st_assets *assets, encoding *all, st_drawn_mesh *mesh) {
    st_arena *arena = assets->plan->arena;
    stage_motion(assets, mesh);
    ST_PUSH(arena, all->meshes, (new_mesh){.mesh = mesh, .arena = st_subarena(arena)});
}

st_span st_stage_model(st_assets *assets, st_drawn_mesh *mesh) {
    encoding all = {.plan = assets->plan, .ledger = assets->ledger};
    add_new_mesh(assets, &all, mesh);
    encode_all(assets, &all, &(st_strings){0});
    return all.meshes.items[0].file.bytes;
}

void st_stage_meshes(st_assets *assets) {
    st_plan *plan = assets->plan;
    st_arena *arena = plan->arena, *scratch = st_subarena(arena);
    encoding all = {.plan = plan, .ledger = assets->ledger};
    st_map reused = {0};
    st_strings kept_materials = {0};
    ST_EACH (node, plan->nodes) {
        const char *file = (*node)->object->mesh_file;
        if (file && (*node)->parsed.role == ST_ROLE_NAVMESH)
            st_ledger_pin(assets->ledger, st_format(arena, "%s.xml", file));
        else if (file && st_set_add(arena, &reused, file))
            keep_file(assets, file, &kept_materials);
    }
    ST_EACH (each, plan->meshes) {
        st_drawn_mesh *mesh = *each;
        mesh->file = mesh->source->file ? mesh->source->file : game_file(assets, scratch, mesh);
        if (mesh->source->file && mesh->has_rest)
            st_add_note(plan, mesh->nodes.items[0]->name,
                        "it only stands for %s, so it cannot be mirrored or sheared", mesh->file);
        if (mesh->file && st_set_add(arena, &reused, mesh->file))
            keep_file(assets, mesh->file, &kept_materials);
        if (!mesh->file)
            add_new_mesh(assets, &all, mesh);
    }
    encode_all(assets, &all, &kept_materials);
    ST_EACH (each, all.meshes)
        each->mesh->file = stage_as_imported(assets, scratch, each);
    ST_EACH (each, all.meshes)
        if (!each->mesh->file)
            each->mesh->file = st_ledger_add_examined(
                assets->ledger, "meshes", each->mesh->source->name, ".mesh", &each->file);
}
