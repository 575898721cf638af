// stvalidate playtest SCENE or FOLDER, and stvalidate map SCENE
#include "report/playtest.h"
#include "base/path.h"
#include "cli/cli.h"
#include "files/commit.h"
#include "report/map.h"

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

static st_strings scenes_to_rank(st_invocation *call) {
    st_strings scenes = {0};
    ST_EACH (operand, call->operands) {
        st_strings found = {0};
        size_t before = scenes.count;
        if (st_os_kind(*operand) != ST_PATH_FOLDER) {
            st_require_path(*operand);
            ST_PUSH(call->arena, scenes, *operand);
            continue;
        }
        st_add_level_files(call, *operand, &found);
        ST_EACH (path, found) {
            const st_config *config =
                st_config_find(call->arena, &st_disk, st_path_folder(call->arena, *path));
            if (st_file_kind_of(*path) == ST_SCENE_FILE &&
                !st_config_is_backdrop(config, st_level_id(call->arena, *path)))
                ST_PUSH(call->arena, scenes, *path);
        }
        if (scenes.count == before)
            st_fail("%s: no playable levels in this folder; scenes are called <id>" ST_SCENE_SUFFIX,
                    *operand);
    }
    return scenes;
}

static void rank(st_invocation *call) {
    st_strings scenes = scenes_to_rank(call);
    st_ranking ranking = st_rank_levels(call->arena, &scenes, call->check.media, call->playtest);
    if (call->format == ST_FORMAT_JSON)
        st_ranking_json(&call->out, &ranking);
    else
        st_ranking_table(&call->out, &ranking, call->playtest);
}

int st_command_playtest(st_invocation *call) {
    if (call->operands.count > 1 ||
        (call->operands.count && st_os_kind(call->operands.items[0]) == ST_PATH_FOLDER)) {
        rank(call);
        return ST_EXIT_OK;
    }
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
    const st_playtest *playtest =
        st_why_unplayable(level) ? NULL : st_run_playtest(call->arena, level, call->playtest);
    st_text picture = {.arena = call->arena};
    st_draw_map(is_to_file ? &picture : &call->out,
                &(st_map_subject){.level = level,
                                  .playtest = playtest,
                                  .report = &report,
                                  .is_animated = call->is_animated});
    if (is_to_file) {
        st_span old = st_files_read(&st_disk, call->arena, call->output);
        st_commit_one(call->arena, call->output, st_text_span(&picture),
                      st_os_kind(call->output) == ST_PATH_MISSING || st_is_map(call->arena, old)
                          ? NULL
                          : "the drawing of a map");
    }
    return ST_EXIT_OK;
}
