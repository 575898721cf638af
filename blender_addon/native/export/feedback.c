#include "native/export/feedback.h"

#include "base/path.h"
#include "changes/fix/mend.h"
#include "native/convert/meshes.h"

static void add_object(st_arena *arena, st_problem *problem, const st_map *nodes,
                       const st_finding *finding, const char *name) {
    const st_planned_node *node = name ? st_map_get(nodes, st_span_of(name)) : NULL;
    if (!node)
        return;
    const st_blender_object *object = node->object;
    ST_PUSH(arena, problem->objects, st_name_in_blender(object));
    const char *mended = st_finding_mended_name(arena, finding, object->name);
    if (mended)
        ST_PUSH(arena, problem->renames, (st_rename){object->name, mended});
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
    // A line is of use only in what was typed by hand, and is too broken to have a name.
    bool is_by_hand =
        kind == ST_SCRIPT_FILE || st_equal(finding->rule, st_rules[ST_XML_SYNTAX].name);
    if (is_by_hand && finding->place.line)
        return st_format(arena, st_words("%s, line %u"), name, finding->place.line);
    return finding->node ? st_format(arena, "%s, \"%s\"", name, finding->node) : name;
}

static st_problem problem_of(const st_export *export, const st_map *nodes,
                             const st_finding *finding) {
    st_arena *arena = export->plan->arena;
    st_problem problem = {.place = place_on_disk(export, finding),
                          .rule = finding->rule,
                          .is_error = finding->severity == ST_ERROR,
                          .message = finding->message,
                          .effect = finding->effect,
                          .help = finding->help};
    if (finding->has_correction && problem.place[0])
        problem.file_to_mend = finding->file;
    bool is_of_navmesh = st_file_kind_of(finding->file) == ST_NAVMESH_FILE;
    add_object(arena, &problem, nodes, finding,
               is_of_navmesh ? st_role_names[ST_ROLE_NAVMESH] : finding->node);
    ST_EACH (other, finding->others)
        add_object(arena, &problem, nodes, finding, other->node);
    if (finding->has_position &&
        (!finding->node ||
         is_away_from(st_map_get(nodes, st_span_of(finding->node)), finding->position)))
        problem.position = st_points_in_blender(arena, &finding->position, 1);
    return problem;
}

st_feedback st_feedback_of(const st_export *export) {
    st_arena *arena = export->plan->arena;
    st_feedback feedback = {0};
    st_map nodes = export->report.findings.count ? st_nodes_by_name(export->plan) : (st_map){0};
    ST_EACH (finding, export->report.findings)
        ST_PUSH(arena, feedback.problems, problem_of(export, &nodes, *finding));
    ST_EACH (note, export->plan->notes)
        ST_PUSH(arena, feedback.notes, *note);
    return feedback;
}

bool st_do_mend_file(st_arena *arena, const st_mend_file_call *call) {
    return st_mend_finding(arena, call->file, call->rule, call->message);
}

st_navmesh_reply *st_navmesh_reply_of(st_arena *arena, const st_plan_navmesh *baked) {
    return ST_MAKE(arena, st_navmesh_reply,
                   .mesh = st_mesh_from_game(arena, st_role_names[ST_ROLE_NAVMESH], baked->mesh),
                   .sources = baked->sources);
}
