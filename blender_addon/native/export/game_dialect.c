#include "base/path.h"
#include "native/colliders/colliders.h"
#include "native/convert/images.h"
#include "native/export/dialect.h"
#include "native/export/revision.h"
#include "native/ledger/typed_info.h"
#include "native/navmesh/staging.h"

static const char *as_wanted(st_arena *arena, const char *wanted) {
    return wanted;
}

static const char *level_id(st_arena *arena, const char *path) {
    const char *id = st_file_kind_of(path) == ST_SCENE_FILE ? st_level_id(arena, path) : NULL;
    if (!id)
        st_fail("the game finds a level by its file's name, so call it <id>" ST_SCENE_SUFFIX
                ", not %s",
                st_path_name(path));
    return id;
}

// One that is where the file has it keeps its height.
static void ground_enemies(const st_export *export) {
    st_planned_nodes unmoved = {0};
    ST_EACH (node, export->plan->nodes) {
        const st_node *was = st_previous_node(export->previous, (*node)->name);
        if (was && was->role == ST_ROLE_ENEMY && (*node)->parsed.role == ST_ROLE_ENEMY &&
            st_is_same_vector(was->transform.position, (*node)->placement.node.position))
            ST_PUSH(export->plan->arena, unmoved, *node);
    }
    st_put_enemies_on_the_ground(export->plan);
    ST_EACH (node, unmoved)
        (*node)->placement.node.position.y =
            st_previous_node(export->previous, (*node)->name)->transform.position.y;
}

static void prepare(st_export *export) {
    const char *id = st_level_id(export->plan->arena, export->scene_path);
    export->previous =
        st_find_previous(export->plan, export->project, export->xml, export->scene_path);
    if (st_planned_player(export->plan) && !(id && st_config_is_backdrop(export->config, id)))
        ground_enemies(export);
}

static void stage_catalog(st_export *export, const st_assets *assets) {
    const st_catalog *catalog = st_project_catalog(export->project, export->xml);
    if (!catalog->document.is_readable && !catalog->document.is_missing)
        return;
    st_own_bodies *own =
        st_open_own_bodies(assets, export->staged, export->xml, export->scene_path);
    st_stage_colliders(assets, own);
    export->stale_bodies = st_close_own_bodies(own);
}

static void stage_info(const st_export *export, const st_assets *assets) {
    st_arena *arena = export->plan->arena;
    const st_export_options *options = export->plan->options;
    const char *path = st_info_path(arena, export->scene_path);
    st_info_fields changed = st_changed_info(arena, st_ledger_record(assets->ledger), options,
                                             st_project_info(export->project, export->xml, path));
    st_stage_info(export->staged, export->project, export->xml, path,
                  st_os_kind(path) == ST_PATH_MISSING ? options->info : changed);
}

// An import's rounding may show in a pixel, so its icon stays while nothing else changes.
static bool is_as_imported(const st_export *export, st_span scene) {
    bool is_imported = false;
    ST_EACH (mesh, export->plan->meshes)
        is_imported |= (*mesh)->source->is_imported;
    ST_EACH (held, export->staged->held)
        if (!(*held)->is_on_disk)
            return false;
    return is_imported &&
           st_span_equals(scene, st_files_read(&st_disk, export->plan->arena, export->scene_path));
}

static bool has_rendered_icon(const st_export_options *options) {
    return options->icon && options->icon->pixels;
}

static bool wants_drawn_icon(const st_export *export, const st_assets *assets) {
    const st_export_options *options = export->plan->options;
    return !has_rendered_icon(options) && !options->is_dry_run &&
           !st_config_is_backdrop(export->config, assets->prefix) &&
           st_ledger_wants_drawn_icon(assets->ledger);
}

static void stage_icon(const st_export *export, const st_assets *assets, st_span scene,
                       st_span drawn) {
    st_arena *arena = export->plan->arena;
    const st_export_options *options = export->plan->options;
    if (has_rendered_icon(options)) {
        if (!st_ledger_put_icon(assets->ledger, st_encode_png(arena, options->icon),
                                ST_RENDERED_ICON))
            st_add_note(export->plan, NULL,
                        "the icon %s.png was not written by this export, so it is kept",
                        assets->prefix);
    } else if (drawn.data) {
        const char *old = st_project_find(export->project, st_icon_name(arena, assets->prefix));
        if (old && is_as_imported(export, scene))
            drawn = st_files_read(&st_disk, arena, old);
        st_ledger_put_icon(assets->ledger, drawn, ST_DRAWN_ICON);
    }
}

static void stage_index(st_export *export, const char *id) {
    st_arena *arena = export->plan->arena;
    const char *folder = st_path_folder(arena, export->scene_path);
    bool is_playable = !st_config_is_backdrop(export->config, id);
    if (!st_equal(folder, export->project->layout.levels))
        st_fail("the game reads scenes from %s: export into that folder",
                export->project->layout.levels);
    st_stage_index_entry(export->staged, export->project, export->xml, is_playable ? id : NULL);
}

static st_span stage(st_export *export, st_assets *assets) {
    stage_catalog(export, assets);
    export->rebaked = st_follow_level(export->plan, export->project->layout, export->staged,
                                      export->xml, export->scene_path);
    const char *navmesh = st_stage_navmesh(assets, export->rebaked.mesh);
    stage_info(export, assets);
    return st_revised_scene(assets, navmesh);
}

const st_dialect st_game_dialect = {
    .scene_path = as_wanted,
    .prefix = level_id,
    .prepare = prepare,
    .stage = stage,
    .wants_drawn_icon = wants_drawn_icon,
    .stage_icon = stage_icon,
    .announce = stage_index,
};
