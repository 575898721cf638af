// stvalidate PATH...
#include "base/path.h"
#include "cli/cli.h"
#include "files/input_limits.h"
#include "git/root.h"
#include "python/rules.h"
#include "report/report.h"

#include <errno.h>

void st_add_level_files(st_invocation *call, const char *folder, st_strings *paths) {
    st_arena *arena = call->arena;
    st_strings files = {0}, folders = {0};
    st_os_list(arena, folder, ST_PATH_FILE, &files);
    st_os_list(arena, folder, ST_PATH_FOLDER, &folders);
    st_strings_sort(&files);
    st_strings_sort(&folders);
    ST_EACH (name, files)
        if (**name != '.' && st_is_level_file(*name, &call->check))
            ST_PUSH(arena, *paths, st_path_join(arena, folder, *name));
    ST_EACH (name, folders)
        if (**name != '.')
            st_add_level_files(call, st_path_join(arena, folder, *name), paths);
}

// A pipe can be read only once, and the report wants its lines again.
static void hold_stream(st_overlay *held, const char *path, const char *name) {
    FILE *stream = st_equal(path, "-") ? stdin : st_os_open_stream(path);
    if (!stream)
        st_fail("%s: %s", path, strerror(errno));
    if (stream != stdin)
        st_defer(held->arena, st_close_stream, stream);
    st_overlay_put(held, name, st_read_stream(held->arena, stream, ST_MAX_FILE_BYTES));
}

static st_strings gather(st_invocation *call, st_overlay *held) {
    st_strings paths = {0};
    if (!call->operands.count)
        st_fail("name a scene or a folder to check; see --help");
    ST_EACH (operand, call->operands) {
        const char *path = *operand;
        size_t before = paths.count;
        st_path_kind kind = st_equal(path, "-") ? ST_PATH_STREAM : st_os_kind(path);
        if (kind == ST_PATH_MISSING)
            st_fail("%s: no such file or folder", path);
        if (kind == ST_PATH_STREAM && !held->held.count)
            hold_stream(held, path, ST_STDIN_NAME);
        else if (kind == ST_PATH_STREAM)
            st_fail("%s: only one pipe can be checked at a time", path);
        if (kind == ST_PATH_FOLDER)
            st_add_level_files(call, path, &paths);
        else
            ST_PUSH(call->arena, paths, kind == ST_PATH_STREAM ? ST_STDIN_NAME : path);
        if (paths.count == before)
            st_fail("%s: no level files in this folder; scenes are called <id>" ST_SCENE_SUFFIX,
                    path);
    }
    return paths;
}

static bool wants_colour(st_arena *arena) {
    return !st_os_variable(arena, "NO_COLOR")[0] &&
           !st_equal(st_os_variable(arena, "TERM"), "dumb") && st_os_shows_colour(stdout);
}

// A code host knows a file by its path in the repository, wherever the check ran.
static void name_files_from_root(st_arena *arena, st_report *report) {
    st_git_roots roots = {.arena = arena};
    ST_EACH (finding, report->findings)
        if (!st_equal((*finding)->file, ST_STDIN_NAME))
            (*finding)->file = st_git_path_from_root(&roots, (*finding)->file);
}

int st_command_check(st_invocation *call) {
    st_overlay *held = st_overlay_new(call->arena, &st_disk);
    st_change change = call->is_staged ? st_gather_staged(call)
                                       : (st_change){&held->files, .own = gather(call, held)};
    if (change.own.count + change.affected.count && call->rule_files.count)
        st_load_python_rules(call->arena, &call->rule_files, &call->check);
    st_report report = st_check_change(call->arena, &change, &call->check);
    if (call->format == ST_FORMAT_SARIF || call->format == ST_FORMAT_GITHUB)
        name_files_from_root(call->arena, &report);
    if (call->format == ST_FORMAT_JSON)
        st_report_json(&call->out, &report);
    else if (call->format == ST_FORMAT_SARIF)
        st_report_sarif(&call->out, &report);
    else if (call->format == ST_FORMAT_GITHUB)
        st_report_github(&call->out, &report);
    else if (!call->is_staged || report.findings.count)
        st_report_text(&call->out, &report, change.files, wants_colour(call->arena));
    return report.errors || (call->is_strict && report.warnings) ? ST_EXIT_FINDINGS : ST_EXIT_OK;
}
