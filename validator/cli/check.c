// stvalidate PATH...
#include "base/path.h"
#include "changes/fix/mend.h"
#include "cli/cli.h"
#include "files/commit.h"
#include "files/input_limits.h"
#include "git/root.h"
#include "python/rules.h"
#include "report/report.h"

#include <errno.h>

void st_add_level_files(st_invocation *call, const char *folder, st_strings *paths) {
    st_arena *arena = call->arena;
    st_strings files = st_files_in(&st_disk, arena, folder), folders = st_folders_in(arena, folder);
    ST_EACH (name, files)
        if (st_is_level_file(*name, &call->check))
            ST_PUSH(arena, *paths, st_path_join(arena, folder, *name));
    ST_EACH (name, folders)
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

static bool wants_colour(st_arena *arena, FILE *stream) {
    return !st_os_variable(arena, "NO_COLOR")[0] &&
           !st_equal(st_os_variable(arena, "TERM"), "dumb") && st_os_shows_colour(stream);
}

// A code host knows a file by its path in the repository, wherever the check ran.
static void name_files_from_root(st_arena *arena, st_report *report) {
    st_git_roots roots = {.arena = arena};
    ST_EACH (each, report->findings) {
        st_finding *finding = *each;
        if (st_equal(finding->file, ST_STDIN_NAME))
            continue;
        finding->file = st_git_path_from_root(&roots, finding->file);
        // Only the first edit's file is reported, since the rest share it.
        if (finding->edits.count)
            finding->edits.items->file = st_git_path_from_root(&roots, finding->edits.items->file);
    }
}

static int write_report(st_invocation *call, st_text *out, st_report *report, st_files *files) {
    if (call->format == ST_FORMAT_SARIF || call->format == ST_FORMAT_GITHUB)
        name_files_from_root(call->arena, report);
    if (call->format == ST_FORMAT_JSON)
        st_report_json(out, report);
    else if (call->format == ST_FORMAT_SARIF)
        st_report_sarif(out, report);
    else if (call->format == ST_FORMAT_GITHUB)
        st_report_github(out, report);
    else if (!call->is_staged || report->findings.count)
        st_report_text(out, report, files,
                       wants_colour(call->arena, out == &call->out ? stdout : stderr));
    return report->errors || (call->is_strict && report->warnings) ? ST_EXIT_FINDINGS : ST_EXIT_OK;
}

// A patch cannot lead through a link or out of its folder, so a file elsewhere is named from the
// root.
static const char *path_in_patch(st_arena *arena, const char *path) {
    const char *real = st_real_path(arena, path);
    const char *below = st_path_below(st_os_link_target(arena, st_os_absolute(arena, ".")), real);
    return below ? below : real + st_path_root_size(real);
}

static int show_diff(st_invocation *call, const st_change *change) {
    st_arena *arena = call->arena;
    const st_overlay *staged = st_mend_change(arena, change, &call->check).mended->staged;
    ST_EACH (held, staged->held)
        st_report_diff(&call->out, path_in_patch(arena, (*held)->path),
                       st_files_read(change->files, arena, (*held)->path), (*held)->bytes,
                       st_os_shows_colour(stdout));
    return staged->held.count ? ST_EXIT_FINDINGS : ST_EXIT_OK;
}

// As a filter: the scene goes to standard output, and the report to standard error.
static int fix_stream(st_invocation *call, const st_change *change) {
    st_mending done = st_mend_change(call->arena, change, &call->check);
    st_span scene = st_files_read(&done.mended->files, call->arena, ST_STDIN_NAME);
    st_text_bytes(&call->out, scene.data, scene.size);
    st_text report = {.arena = call->arena};
    int status = write_report(call, &report, &done.report, &done.mended->files);
    fputs(st_text_string(&report), stderr);
    return status;
}

static int fix_files(st_invocation *call, const st_change *change) {
    st_strings roots = st_lock_media_around(call->arena, &change->own, call->check.media);
    st_mending done = st_mend_change(call->arena, change, &call->check);
    st_commit_writes(done.mended->staged, roots, "the mends of --fix");
    return write_report(call, &call->out, &done.report, &done.mended->files);
}

int st_command_check(st_invocation *call) {
    if (call->shows_diff && call->format != ST_FORMAT_TEXT)
        st_fail("--diff prints a patch, so it takes no --format; without it, json and sarif give "
                "the edits");
    if (call->fixes && call->is_staged && !call->shows_diff)
        st_fail("--fix changes files, and not git's index: run it without --staged, and then `git "
                "add`");
    st_overlay *held = st_overlay_new(call->arena, &st_disk);
    st_change change = call->is_staged
                           ? st_gather_staged(call)
                           : (st_change){.files = &held->files, .own = gather(call, held)};
    if ((call->fixes || call->shows_diff) && held->held.count && change.own.count > 1)
        st_fail("a pipe is mended by itself: name the files in another run");
    if (call->shows_diff)
        return show_diff(call, &change);
    if (change.own.count + change.affected.count && call->rule_files.count)
        st_load_python_rules(call->arena, &call->rule_files, &call->check);
    if (call->fixes)
        return held->held.count ? fix_stream(call, &change) : fix_files(call, &change);
    st_report report = st_check_change(call->arena, &change, &call->check);
    if (call->format != ST_FORMAT_GITHUB)
        st_offer_mends(call->arena, &change, &call->check, &report);
    return write_report(call, &call->out, &report, change.files);
}
