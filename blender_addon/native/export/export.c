#include "native/export/export.h"

#include "base/path.h"
#include "files/commit.h"
#include "native/colliders/own_bodies.h"
#include "native/export/feedback.h"
#include "native/export/targets/stages.h"
#include "native/plan/stand_ins.h"
#include "rules/run.h"

static const st_target_stages *stages_of(const st_export_options *options) {
    static const st_target_stages *const all[] = {[ST_LEVEL_TARGET] = &st_level_stages,
                                                  [ST_OGRE_SCENE_TARGET] = &st_ogre_scene_stages,
                                                  [ST_MODEL_TARGET] = &st_model_stages,
                                                  [ST_OGRE_MODEL_TARGET] = &st_model_stages};
    return all[options->target];
}

static const char *main_path_of(st_arena *arena, const st_export_options *options) {
    const char *wanted = st_scene_path(arena, options->path);
    return stages_of(options)->main_path ? stages_of(options)->main_path(arena, wanted) : wanted;
}

st_export st_export_begin(st_arena *arena, const st_snapshot *snapshot,
                          const st_export_options *options) {
    const st_target_stages *stages = stages_of(options);
    const char *wanted = st_scene_path(arena, options->path);
    st_export export = {.xml = st_xml_new(arena),
                        .staged = st_overlay_new(arena, &st_disk),
                        .main_path = main_path_of(arena, options)};
    if (options->path && !options->is_dry_run)
        st_lock_media_around(arena, &(st_strings){.items = &export.main_path, .count = 1}, NULL);
    export.project = st_project_around(arena, export.main_path, NULL);
    export.config = st_config_find(arena, &st_disk, st_path_folder(arena, export.main_path));
    st_vocabulary known = {.enemy_kinds = &export.config->enemy_kinds,
                           .templates = &st_project_library(export.project)->particles.names};
    snapshot = st_shape_stand_ins(arena, snapshot, export.project);
    if (stages->before_plan)
        snapshot = stages->before_plan(arena, &export, snapshot);
    export.plan = st_make_plan(arena, snapshot, options, &known);
    if (!st_equal(export.main_path, wanted))
        st_add_note(export.plan, NULL, "%s is a level of the game's, so this was written to %s",
                    st_path_name(wanted), st_path_name(export.main_path));
    if (stages->after_plan)
        stages->after_plan(&export);
    return export;
}

// Files are written in this order, so whatever a crash leaves has all that it refers to.
static st_closed_ledger stage(st_export *export) {
    st_plan *plan = export->plan;
    const st_target_stages *stages = stages_of(plan->options);
    st_assets assets = {.plan = plan,
                        .project = export->project,
                        .prefix = stages->prefix(plan->arena, export->main_path),
                        .previous = export->previous};
    assets.ledger = st_ledger_open(plan, export->staged, export->project, export->xml,
                                   export->main_path, assets.prefix);
    st_closed_ledger closed = st_ledger_close(assets.ledger, stages->stage(export, &assets));
    ST_EACH (path, closed.stale)
        st_set_add(plan->arena, &export->staged->hidden, *path);
    if (stages->announce)
        stages->announce(export, assets.prefix);
    export->reused = assets.reused;
    return closed;
}

static void check(st_export *export) {
    st_arena *arena = export->plan->arena;
    st_check_options *checking = ST_MAKE(arena, st_check_options, .hides_lines = true,
                                         .dialect = export->plan->target->dialect);
    // Backdrops are exported one at a time, and a dry run draws no icon.
    ST_PUSH(arena, checking->ignored_rules, st_rules[ST_BACKDROP_MISSING].name);
    // The commit mends this.
    ST_PUSH(arena, checking->ignored_rules, st_rules[ST_MERGE_UNION].name);
    if (export->plan->options->is_dry_run)
        ST_PUSH(arena, checking->ignored_rules, st_rules[ST_ICON_MISSING].name);
    export->report =
        st_check_files(arena, &export->staged->files,
                       &(st_strings){.items = &export->main_path, .count = 1}, checking);
}

static void commit(st_export *export, const st_closed_ledger *closed, st_export_reply *reply) {
    st_arena *arena = export->plan->arena;
    st_transaction transaction = {
        .arena = arena,
        .title = st_format(arena, st_words("the export of %s"), st_path_name(export->main_path)),
        .roots = st_only(arena, export->project->layout.media),
        .is_routine = closed->is_routine};
    st_add_writes(&transaction, export->staged);
    // Only then, since the scene that was there before cannot load without them.
    st_overlay *pruned = st_overlay_new(arena, &export->staged->files);
    st_stage_body_removals(pruned, export->project, export->xml, &export->stale_bodies);
    st_add_writes(&transaction, pruned);
    ST_EACH (path, closed->stale)
        ST_PUSH(arena, transaction.edits,
                (st_file_edit){.path = *path, .is_removal = true, .may_fail = true});
    st_committed done = st_commit(&transaction);
    reply->written = done.written;
    reply->removed = done.removed;
    ST_EACH (held, pruned->held)
        st_overlay_put(export->staged, (*held)->path, (*held)->bytes);
}

st_export_reply st_do_export(st_arena *arena, const st_export_call *call) {
    st_export export = st_export_begin(arena, &call->snapshot, &call->options);
    st_closed_ledger closed = stage(&export);
    check(&export);
    st_export_reply reply = {.nodes = (uint32_t) export.plan->nodes.count,
                             .path = export.main_path,
                             .objection = call->options.overwrites ? NULL : closed.objection,
                             .stamp = closed.stamp,
                             .reused = export.reused};
    reply.is_written = !reply.objection && (!export.report.errors || call->options.allows_errors);
    if (reply.is_written)
        commit(&export, &closed, &reply);
    reply.found = st_feedback_of(&export);
    reply.unchanged = (uint32_t) export.staged->held.count;
    ST_EACH (path, reply.written)
        reply.unchanged -= st_map_get(&export.staged->by_path, st_span_of(*path)) != NULL;
    if (export.new_navmesh.mesh.triangle_count)
        reply.navmesh = st_navmesh_reply_of(arena, &export.new_navmesh);
    return reply;
}

st_export st_dry_run(st_arena *arena, const st_snapshot *snapshot,
                     const st_export_options *options) {
    st_export_options *dry = ST_NEW(arena, st_export_options);
    *dry = *options;
    dry->is_dry_run = true;
    st_export export = st_export_begin(arena, snapshot, dry);
    stage(&export);
    check(&export);
    return export;
}

st_manifest st_last_manifest(st_arena *arena, const st_export_options *options) {
    const char *path = main_path_of(arena, options);
    return st_read_manifest(arena, &st_disk,
                            st_manifest_path(arena, path, stages_of(options)->prefix(arena, path)));
}

const st_level *st_staged_level(const st_export *export) {
    st_arena *arena = export->plan->arena;
    st_project *staged = st_project_new(arena, &export->staged->files, export->project->layout);
    return st_level_read(staged, export->xml, arena, export->main_path);
}
