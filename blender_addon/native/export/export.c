#include "native/export/export.h"

#include "base/path.h"
#include "files/commit.h"
#include "native/assets/icon.h"
#include "native/baking/lightmapped.h"
#include "native/colliders/own_bodies.h"
#include "native/convert/images.h"
#include "native/export/dialect.h"
#include "native/plan/stand_ins.h"
#include "rules/run.h"

static const st_dialect *dialect_of(const st_export_options *options) {
    static const st_dialect *const all[] = {
        [ST_LEVEL_TARGET] = &st_game_dialect, [ST_OGRE_SCENE_TARGET] = &st_ogre_dialect};
    return all[options->target];
}

st_export st_export_begin(st_arena *arena, const st_snapshot *snapshot,
                          const st_export_options *options) {
    const st_dialect *dialect = dialect_of(options);
    const char *wanted = st_scene_path(arena, options->path);
    st_export export = {.xml = st_xml_new(arena),
                        .staged = st_overlay_new(arena, &st_disk),
                        .scene_path = dialect->scene_path(arena, wanted)};
    if (options->path && !options->is_dry_run)
        st_lock_media_around(arena, &(st_strings){.items = &export.scene_path, .count = 1}, NULL);
    export.project = st_project_around(arena, export.scene_path, NULL);
    export.config = st_config_find(arena, &st_disk, st_path_folder(arena, export.scene_path));
    st_vocabulary known = {.enemy_kinds = &export.config->enemy_kinds,
                           .templates = &st_project_library(export.project)->particles.names};
    export.plan =
        st_make_plan(arena, st_shape_stand_ins(arena, snapshot, export.project), options, &known);
    if (!st_equal(export.scene_path, wanted))
        st_add_note(export.plan, NULL, "%s is a level of the game's, so this was written to %s",
                    st_path_name(wanted), st_path_name(export.scene_path));
    if (dialect->prepare)
        dialect->prepare(&export);
    return export;
}

typedef struct {
    st_export *export;
    st_assets *assets;
    st_plan drawn; // with its own arena and list of nodes, since staging changes the plan's
    st_span scene, icon;
} staging;

static void stage_level(void *context) {
    staging *self = context;
    st_stage_meshes(self->assets);
    st_stage_baked_light(self->assets, self->export->staged);
    self->scene = dialect_of(self->export->plan->options)->stage(self->export, self->assets);
}

static void draw_icon(void *context) {
    staging *self = context;
    st_blender_image icon = st_draw_icon(self->drawn.arena, &self->drawn);
    self->icon = st_encode_png(self->drawn.arena, &icon);
}

// Returns the scene. The icon is drawn while the rest is staged.
static st_span stage_level_and_icon(st_export *export, st_assets *assets) {
    const st_plan *plan = export->plan;
    const st_dialect *dialect = dialect_of(plan->options);
    staging self = {.export = export, .assets = assets, .drawn = *plan};
    if (dialect->stage_icon && dialect->wants_drawn_icon(export, assets)) {
        self.drawn.arena = st_subarena(plan->arena);
        self.drawn.nodes = (st_planned_nodes){0};
        ST_EACH (node, plan->nodes)
            ST_PUSH(self.drawn.arena, self.drawn.nodes, *node);
        st_os_both(stage_level, draw_icon, &self);
    } else {
        stage_level(&self);
    }
    if (dialect->stage_icon)
        dialect->stage_icon(export, assets, self.scene, self.icon);
    return self.scene;
}

// Files are written in this order, so whatever a crash leaves has all that it refers to.
static st_closed_ledger stage(st_export *export) {
    st_plan *plan = export->plan;
    const st_dialect *dialect = dialect_of(plan->options);
    st_assets assets = {.plan = plan,
                        .project = export->project,
                        .prefix = dialect->prefix(plan->arena, export->scene_path),
                        .previous = export->previous};
    assets.ledger = st_ledger_open(plan, export->staged, export->project, export->xml,
                                   export->scene_path, assets.prefix);
    st_span scene = stage_level_and_icon(export, &assets);
    st_overlay_put(export->staged, export->scene_path, scene);
    st_closed_ledger closed = st_ledger_close(assets.ledger, scene);
    ST_EACH (path, closed.stale)
        st_set_add(plan->arena, &export->staged->hidden, *path);
    if (dialect->announce)
        dialect->announce(export, assets.prefix);
    export->reused = assets.reused;
    return closed;
}

st_export st_run_export(st_arena *arena, const st_snapshot *snapshot,
                        const st_export_options *options) {
    st_export export = st_export_begin(arena, snapshot, options);
    st_closed_ledger closed = stage(&export);
    export.objection = options->overwrites ? NULL : closed.objection;
    export.stamp = closed.stamp;
    st_check_options *checking = ST_NEW(arena, st_check_options);
    checking->hides_lines = true;
    checking->is_ogre_dialect = export.plan->target->is_for_new_ogre;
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

st_export st_dry_run(st_arena *arena, const st_snapshot *snapshot,
                     const st_export_options *options) {
    st_export_options *dry = ST_NEW(arena, st_export_options);
    *dry = *options;
    dry->is_dry_run = true;
    return st_run_export(arena, snapshot, dry);
}

const cJSON *st_last_record(st_arena *arena, const st_export_options *options) {
    const st_dialect *dialect = dialect_of(options);
    const char *path = dialect->scene_path(arena, st_scene_path(arena, options->path));
    return st_read_record(arena, &st_disk,
                          st_record_path(arena, path, dialect->prefix(arena, path)));
}

const st_level *st_staged_level(const st_export *export) {
    st_arena *arena = export->plan->arena;
    st_project *staged = st_project_new(arena, &export->staged->files, export->project->layout);
    return st_level_read(staged, export->xml, arena, export->scene_path);
}
