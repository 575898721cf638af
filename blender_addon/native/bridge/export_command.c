#include "base/path.h"
#include "native/bridge/commands.h"
#include "native/bridge/take_model.h"
#include "native/ledger/ownership.h"

// Findings name nodes, but an instance's node has no object of its name in Blender.
static void add_object(st_reply *reply, cJSON *problem, const st_map *nodes,
                       const st_finding *finding, const char *name) {
    const st_planned_node *node = name ? st_map_get(nodes, st_span_of(name)) : NULL;
    if (!node)
        return;
    const st_model_object *object = node->object;
    st_json_string(reply->arena, cJSON_GetObjectItem(problem, "objects"), NULL,
                   object->owner ? object->owner : object->name);
    const char *mended = st_finding_mended_name(reply->arena, finding, object->name);
    if (mended)
        st_reply_strings(
            reply, cJSON_GetObjectItem(problem, "renames"), NULL,
            &(st_strings){.items = (const char *[]){object->name, mended}, .count = 2});
}

static bool is_away_from(const st_planned_node *node, vec3s position) {
    return !node || glms_vec3_distance(node->placement.node.position, position) > 1;
}

// A file that the export makes has no place that a designer could go to.
static const char *place_on_disk(const st_export *export, const st_finding *finding) {
    st_arena *arena = export->plan->arena;
    st_file_kind kind = st_file_kind_of(finding->file);
    bool is_shared = kind == ST_INFO_FILE || kind == ST_CATALOG || kind == ST_INDEX;
    if (st_map_get(&export->staged->by_path, st_span_of(finding->file)) &&
        !(is_shared && st_os_kind(finding->file) == ST_PATH_FILE))
        return "";
    const char *name = st_path_name(finding->file);
    return finding->place.line ? st_format(arena, "%s, line %u", name, finding->place.line) : name;
}

static void add_problem(st_reply *reply, cJSON *problem, const st_export *export,
                        const st_map *nodes, const st_finding *finding) {
    st_json_string(reply->arena, problem, "place", place_on_disk(export, finding));
    st_json_string(reply->arena, problem, "rule", finding->rule);
    st_json_bool(problem, "is_error", finding->severity == ST_ERROR);
    st_json_string(reply->arena, problem, "message", finding->message);
    st_json_string(reply->arena, problem, "effect", finding->effect ? finding->effect : "");
    st_json_string(reply->arena, problem, "help", finding->help);
    st_json_array(problem, "objects");
    st_json_array(problem, "renames");
    bool is_of_navmesh = st_file_kind_of(finding->file) == ST_NAVMESH_FILE;
    add_object(reply, problem, nodes, finding,
               is_of_navmesh ? st_role_names[ST_ROLE_NAVMESH] : finding->node);
    ST_EACH (other, finding->others)
        add_object(reply, problem, nodes, finding, other->node);
    // Show frames a finding's objects, unless it is about a spot somewhere else.
    if (finding->has_position &&
        (!finding->node ||
         is_away_from(st_map_get(nodes, st_span_of(finding->node)), finding->position)))
        st_reply_point(problem, "position", finding->position);
}

void st_reply_problems(st_reply *reply, const st_export *export) {
    st_map nodes = {0};
    if (export->report.findings.count)
        ST_EACH (node, export->plan->nodes)
            *st_map_slot(reply->arena, &nodes, st_span_of((*node)->name)) = *node;
    cJSON *problems = st_json_array(reply->root, "problems"),
          *notes = st_json_array(reply->root, "notes");
    ST_EACH (finding, export->report.findings)
        add_problem(reply, st_json_object(problems, NULL), export, &nodes, *finding);
    ST_EACH (note, export->plan->notes)
        st_reply_strings(
            reply, notes, NULL,
            &(st_strings){.items = (const char *[]){note->text, note->object}, .count = 2});
}

st_export st_take_dry_run(st_arena *arena, st_fields *arguments) {
    const st_model *model = st_take_model(arena, arguments);
    st_export_options *options = st_take_options(arena, arguments);
    options->is_dry_run = true;
    return st_run_export(arena, model, options);
}

void st_serve_export(st_fields *arguments, st_reply *reply) {
    const st_model *model = st_take_model(reply->arena, arguments);
    st_export export = st_run_export(reply->arena, model, st_take_options(reply->arena, arguments));
    st_reply_problems(reply, &export);
    st_json_number(reply->root, "nodes", (double)export.plan->nodes.count);
    st_json_bool(reply->root, "is_written", export.is_written);
    st_json_string(reply->arena, reply->root, "objection", export.objection);
    st_json_string(reply->arena, reply->root, "stamp", export.stamp);
    st_json_number(reply->root, "unchanged",
                   (double)(export.staged->held.count - export.written.count));
    st_reply_strings(reply, reply->root, "written", &export.written);
    st_reply_strings(reply, reply->root, "removed", &export.removed);
    st_reply_strings(reply, reply->root, "reused", &export.reused);
    if (export.rebaked.mesh.triangle_count)
        st_reply_baked(reply, st_json_object(reply->root, "navmesh"), &export.rebaked);
}

void st_serve_own_stamp(st_fields *arguments, st_reply *reply) {
    const char *path = st_scene_path(reply->arena, st_take_text(arguments));
    st_blend blend = st_take_blend(reply->arena, st_take_list(arguments));
    st_json_string(reply->arena, reply->root, "stamp",
                   st_stamp_if_written_by(reply->arena, &blend, path));
}
