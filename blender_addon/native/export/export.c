#include "native/export/export.h"

#include "base/path.h"
#include "files/commit.h"
#include "native/assets/assets.h"
#include "native/assets/icon.h"
#include "native/colliders/colliders.h"
#include "native/ledger/typed_info.h"
#include "native/model/images.h"
#include "native/navmesh/staging.h"
#include "native/plan/scene_write.h"
#include "native/plan/stand_ins.h"
#include "rules/run.h"

// What the level's own files are named after. Each dialect keeps its own.
static const char *prefix_of(st_arena *arena, const char *path, bool is_ogre) {
    const char *id = st_file_kind_of(path) == ST_SCENE_FILE ? st_level_id(arena, path) : NULL;
    if (is_ogre)
        return st_format(
            arena, "%s-ogre",
            id ? id
               : st_without_suffix(arena, st_without_suffix(arena, st_path_name(path), ".xml"),
                                   ".scene"));
    if (!id)
        st_fail("the game finds a level by its file's name, so call it <id>" ST_SCENE_SUFFIX
                ", not %s",
                st_path_name(path));
    return id;
}

// Without a path, the level is in a media folder that is always empty.
const char *st_scene_path(st_arena *arena, const char *path) {
    return path ? st_os_absolute(arena, st_os_path(arena, path))
                : st_path_join(arena, st_os_nowhere, "levels/untitled" ST_SCENE_SUFFIX);
}

st_export st_export_begin(st_arena *arena, const st_model *model,
                          const st_export_options *options) {
    st_export export = {.xml = st_xml_new(arena), .staged = st_overlay_new(arena, &st_disk)};
    export.scene_path = st_scene_path(arena, options->path);
    if (options->is_ogre_dialect && st_is_game_level(arena, export.scene_path))
        export.scene_path = st_format(arena, "%s.scene",
                                      st_without_suffix(arena, export.scene_path, ST_SCENE_SUFFIX));
    if (options->path && !options->is_dry_run)
        st_lock_media_around(arena, &(st_strings){.items = &export.scene_path, .count = 1}, NULL);
    export.project = st_project_around(arena, export.scene_path, NULL);
    export.config = st_config_find(arena, &st_disk, st_path_folder(arena, export.scene_path));
    st_vocabulary known = {&export.config->enemy_kinds,
                           .templates = &st_project_library(export.project)->particles.names};
    export.plan =
        st_make_plan(arena, st_shape_stand_ins(arena, model, export.project), options, &known);
    if (!st_equal(export.scene_path, st_scene_path(arena, options->path)))
        st_add_note(export.plan, NULL, "%s is a level of the game's, so this was written to %s",
                    st_path_name(options->path), st_path_name(export.scene_path));
    const char *id = st_level_id(arena, export.scene_path);
    if (!options->is_ogre_dialect && st_planned_player(export.plan) &&
        !(id && st_config_is_backdrop(export.config, id)))
        st_put_enemies_on_the_ground(export.plan);
    return export;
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

static void stage_icon(const st_export *export, const st_assets *assets) {
    st_arena *arena = export->plan->arena;
    const st_export_options *options = export->plan->options;
    if (options->icon.pixels) {
        if (!st_ledger_put_icon(assets->ledger, st_encode_png(arena, &options->icon),
                                ST_RENDERED_ICON))
            st_add_note(export->plan, NULL,
                        "the icon %s.png was not written by this export, so it is kept",
                        assets->prefix);
    } else if (!options->is_dry_run && !st_config_is_backdrop(export->config, assets->prefix) &&
               st_ledger_wants_drawn_icon(assets->ledger)) {
        st_model_image icon = st_draw_icon(arena, export->plan);
        st_ledger_put_icon(assets->ledger, st_encode_png(arena, &icon), ST_DRAWN_ICON);
    }
}

static void stage_index(const st_export *export, const char *id) {
    st_arena *arena = export->plan->arena;
    const char *folder = st_path_folder(arena, export->scene_path);
    bool is_playable = !st_config_is_backdrop(export->config, id);
    if (!st_equal(folder, export->project->layout.levels))
        st_fail("the game reads scenes from %s: export into that folder",
                export->project->layout.levels);
    st_stage_index_entry(export->staged, export->project, export->xml, is_playable ? id : NULL);
}

// Files are written in this order, so whatever a crash leaves has all that it refers to.
static st_closed_ledger stage(st_export *export) {
    st_plan *plan = export->plan;
    const st_export_options *options = plan->options;
    st_assets assets = {plan, export->project,
                        .prefix =
                            prefix_of(plan->arena, export->scene_path, options->is_ogre_dialect)};
    assets.ledger = st_ledger_open(plan, export->staged, export->project, export->xml,
                                   export->scene_path, assets.prefix);
    st_stage_meshes(&assets);
    if (!options->is_ogre_dialect)
        stage_catalog(export, &assets);
    export->rebaked = st_follow_level(plan, export->project->layout, export->staged, export->xml,
                                      export->scene_path);
    const char *navmesh = st_stage_navmesh(&assets, export->rebaked.mesh);
    if (!options->is_ogre_dialect) {
        stage_info(export, &assets);
        stage_icon(export, &assets);
    }
    st_span scene = st_write_scene(plan, navmesh);
    st_overlay_put(export->staged, export->scene_path, scene);
    st_closed_ledger closed = st_ledger_close(assets.ledger, scene);
    ST_EACH (path, closed.stale)
        st_set_add(plan->arena, &export->staged->hidden, *path);
    if (!options->is_ogre_dialect)
        stage_index(export, assets.prefix);
    export->reused = assets.reused;
    return closed;
}

st_export st_run_export(st_arena *arena, const st_model *model, const st_export_options *options) {
    st_export export = st_export_begin(arena, model, options);
    st_closed_ledger closed = stage(&export);
    export.objection = options->overwrites ? NULL : closed.objection;
    export.stamp = closed.stamp;
    st_check_options *checking = ST_NEW(arena, st_check_options);
    checking->is_ogre_dialect = options->is_ogre_dialect;
    // Backdrops are exported one at a time, and a dry run draws no icon.
    ST_PUSH(arena, checking->ignored_rules, st_rules[ST_BACKDROP_MISSING].name);
    if (options->is_dry_run)
        ST_PUSH(arena, checking->ignored_rules, st_rules[ST_ICON_MISSING].name);
    export.report =
        st_check_files(arena, &export.staged->files,
                       &(st_strings){.items = &export.scene_path, .count = 1}, checking);
    export.is_written = !options->is_dry_run && !export.objection &&
                        (!export.report.errors || options->allows_errors);
    if (!export.is_written)
        return export;
    export.written = st_commit(arena, export.staged);
    // Only now, since the scene that was there before cannot load without them.
    const char *pruned = st_remove_bodies(arena, export.project, export.xml, &export.stale_bodies);
    if (pruned && !st_strings_have(&export.written, pruned)) {
        ST_PUSH(arena, export.written, pruned);
        st_overlay_put(export.staged, pruned, st_files_read(&st_disk, arena, pruned));
    }
    ST_EACH (path, closed.stale)
        if (st_os_remove(*path))
            ST_PUSH(arena, export.removed, *path);
    return export;
}

const st_level *st_staged_level(const st_export *export) {
    st_arena *arena = export->plan->arena;
    st_project *staged = st_project_new(arena, &export->staged->files, export->project->layout);
    return st_level_read(staged, export->xml, arena, export->scene_path);
}
