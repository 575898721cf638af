// Exports one model. Like a level, it is staged, checked by the rules, and only then written.
#include "base/path.h"
#include "files/commit.h"
#include "native/assets/assets.h"
#include "native/export/verdicts.h"
#include "native/ledger/file_names.h"
#include "native/rigs/join.h"
#include "rules/run.h"

// The parts become one mesh, drawn by one node at the origin.
static st_plan *plan_model(st_arena *arena, const st_export_model_call *call, const char *name) {
    st_blender_mesh *mesh = ST_NEW(arena, st_blender_mesh);
    *mesh = st_join_parts(arena, &call->snapshot, name);
    if (!mesh->triangle_count)
        st_fail("the model has no faces");
    st_blender_object *object = ST_NEW(arena, st_blender_object);
    object->name = name;
    st_planned_node *node = ST_NEW(arena, st_planned_node);
    *node = (st_planned_node){.object = object,
                              .name = name,
                              .placement.node = st_no_transform(),
                              .mesh = ST_NEW(arena, st_drawn_mesh)};
    *node->mesh = (st_drawn_mesh){
        .source = mesh,
        .to_game = st_from_blender_then(glms_mat3_identity(), call->snapshot.metres_per_unit)};
    ST_PUSH(arena, node->mesh->nodes, node);
    st_plan *plan = ST_NEW(arena, st_plan);
    *plan = (st_plan){.arena = arena,
                      .snapshot = &call->snapshot,
                      .options = &call->options,
                      .target = &st_targets[call->options.target]};
    ST_PUSH(arena, plan->meshes, node->mesh);
    return plan;
}

// Ogre finds a file by its bare name, in whichever folder it looks first.
static void refuse_a_namesake(st_project *project, const char *path) {
    const char *name = st_project_in_any_case(project, st_path_name(path)),
               *other = name ? st_project_find(project, name) : NULL;
    if (other && !st_equal(other, path) && st_os_kind(path) == ST_PATH_MISSING)
        st_fail("Ogre could take %s for this model: export over that file, or choose another name",
                other);
}

st_export_reply st_do_export_model(st_arena *arena, const st_export_model_call *call) {
    if (!call->options.path || !st_ends_with(call->options.path, ".mesh"))
        st_fail("a model's file name must end in .mesh");
    const char *path = st_scene_path(arena, call->options.path),
               *name = st_without_suffix(arena, st_path_name(path), ".mesh");
    st_strings paths = {.items = &path, .count = 1};
    st_lock_media_around(arena, &paths, NULL);
    st_export export = {.plan = plan_model(arena, call, name),
                        .project = st_project_around(arena, path, NULL),
                        .xml = st_xml_new(arena),
                        .staged = st_overlay_new(arena, &st_disk)};
    refuse_a_namesake(export.project, path);
    st_assets assets = {.plan = export.plan,
                        .project = export.project,
                        .prefix = st_fit_for_file_name(arena, name)};
    assets.ledger = st_ledger_open_for_model(export.plan, export.staged, export.project, export.xml,
                                             path, assets.prefix);
    st_span bytes = st_stage_model(&assets, export.plan->meshes.items[0]);
    st_ledger_put_model(assets.ledger, bytes);
    st_strings stale = st_ledger_close(assets.ledger, bytes).stale;
    ST_EACH (each, stale)
        st_set_add(arena, &export.staged->hidden, *each);
    st_check_options checking = {.hides_lines = true,
                                 .is_ogre_dialect = export.plan->target->is_for_new_ogre};
    export.report = st_check_files(arena, &export.staged->files, &paths, &checking);
    st_export_reply reply = {.found = st_verdicts_of(&export),
                             .stamp = "",
                             .reused = assets.reused,
                             .is_written = !export.report.errors || call->options.allows_errors};
    if (!reply.is_written)
        return reply;
    reply.written = st_commit(arena, export.staged);
    reply.unchanged = (uint32_t)(export.staged->held.count - reply.written.count);
    ST_EACH (each, stale)
        if (st_os_remove(*each))
            ST_PUSH(arena, reply.removed, *each);
    return reply;
}
