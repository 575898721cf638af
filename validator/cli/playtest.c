// stvalidate playtest SCENE, and stvalidate map SCENE
#include "report/playtest.h"
#include "base/path.h"
#include "cli/cli.h"
#include "report/map.h"
#include "write/commit.h"

static const st_level *read_level(const st_invocation *call) {
    if (call->operands.count != 1)
        st_fail("%s: name one scene", call->command->name);
    const char *path = st_path_tidy(call->arena, call->operands.items[0]);
    st_require_path(path);
    st_project *project = st_project_around(call->arena, path, call->check.media);
    const st_level *level = st_level_read(project, st_xml_new(call->arena), call->arena, path);
    st_document_require(&level->scene->document);
    return level;
}

int st_command_playtest(st_invocation *call) {
    const st_playtest *results = st_run_playtest(call->arena, read_level(call), call->playtest);
    if (call->format == ST_FORMAT_JSON) {
        cJSON *root = st_json_root(call->arena);
        st_playtest_json(call->arena, root, results);
        st_text_json(&call->out, root);
    } else {
        st_playtest_table(&call->out, results);
    }
    return ST_EXIT_OK;
}

int st_command_map(st_invocation *call) {
    bool is_to_file = call->output && !st_equal(call->output, "-");
    // A slip of the tab key must not draw over the level.
    if (is_to_file && !st_ends_with(call->output, ".svg"))
        st_fail("-o takes a file that ends in .svg");
    const st_level *level = read_level(call);
    st_report report = st_check_files(call->arena, &st_disk, &call->operands, &call->check);
    const st_playtest *playtest = st_why_unplayable(level, call->playtest)
                                      ? NULL
                                      : st_run_playtest(call->arena, level, call->playtest);
    st_text picture = {.arena = call->arena};
    st_draw_map(is_to_file ? &picture : &call->out,
                &(st_map_subject){level, playtest, &report, call->is_animated});
    if (is_to_file)
        st_commit_one(call->arena, call->output, st_text_span(&picture));
    return ST_EXIT_OK;
}
