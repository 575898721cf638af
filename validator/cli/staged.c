// stvalidate --staged [PATH...]
#include "base/path.h"
#include "cli/cli.h"
#include "git/touched.h"
#include "git/tree.h"
#include "level/layout.h"

static const char *from_top(st_arena *arena, const char *top, const char *path) {
    const char *absolute = st_os_absolute(arena, path), *relative = st_path_below(top, absolute);
    return !relative ? absolute : relative[0] ? relative : ".";
}

void st_enter_repository(st_invocation *call) {
    st_arena *arena = call->arena;
    st_span said = st_git(arena, (const char *[]){"rev-parse", "--show-toplevel", NULL});
    const char *top = st_os_absolute(arena, st_os_path(arena, st_copy(arena, said)));
    ST_EACH (path, call->operands)
        *path = from_top(arena, top, *path);
    ST_EACH (path, call->rule_files)
        *path = from_top(arena, top, *path);
    if (call->check.media)
        call->check.media = from_top(arena, top, call->check.media);
    st_os_enter_folder(top);
}

// The files in git that were named, or are in a folder that was. pre-commit names each file that
// is staged, and in a merge each that had a conflict, which says nothing new of them.
static st_strings named_files(st_invocation *call, const st_strings *paths, const st_map *staged,
                              bool is_in_merge) {
    st_map operands = {0};
    st_strings named = {0};
    ST_EACH (path, call->operands)
        if (!st_map_get(staged, st_span_of(*path)) &&
            !(is_in_merge && st_os_kind(*path) == ST_PATH_FILE))
            st_set_add(call->arena, &operands, *path);
    for (size_t i = 0; i < paths->count && operands.entries; i++) {
        const char *path = paths->items[i], *at = path;
        while (!st_map_get(&operands, st_span_of(at)) && !st_equal(at, "."))
            at = st_path_folder(call->arena, at);
        if (st_map_get(&operands, st_span_of(at)) && st_may_touch_levels(call->arena, path))
            ST_PUSH(call->arena, named, path);
    }
    return named;
}

// A level is its scene and its info file.
static st_map levels_written(st_arena *arena, const st_strings *changed) {
    st_map written = {0};
    ST_EACH (path, *changed) {
        const char *id = st_level_id(arena, *path), *folder = st_path_folder(arena, *path);
        if (!id)
            continue;
        st_set_add(arena, &written, *path);
        st_set_add(arena, &written,
                   st_path_join(arena, folder, st_format(arena, "%s" ST_SCENE_SUFFIX, id)));
    }
    return written;
}

static st_files *files_of_head(st_arena *arena, const void *change) {
    return st_git_files_before(arena, change);
}

st_change st_gather_staged(st_invocation *call) {
    st_arena *arena = call->arena;
    st_enter_repository(call);
    st_git_change *git = ST_NEW(arena, st_git_change);
    git->staged = st_git_staged(arena);
    st_strings changed = {0}, paths = {0};
    st_map staged = {0};
    ST_EACH (entry, git->staged)
        if (st_may_touch_levels(arena, entry->path) && st_set_add(arena, &staged, entry->path))
            ST_PUSH(arena, changed, entry->path);
    if (!changed.count && !call->operands.count)
        return (st_change){.files = &st_disk};
    git->head = st_git_read_head(arena);
    st_change change = {.files = st_git_files_after(arena, git, &paths),
                        .open_before = files_of_head,
                        .context = git};
    // What a merge brings was written by others.
    st_map own = git->head.is_in_merge ? (st_map){0} : levels_written(arena, &changed);
    st_strings named = named_files(call, &paths, &staged, git->head.is_in_merge);
    change.own = st_touched_level_files(arena, change.files, &paths, &named);
    st_strings touched = st_touched_level_files(arena, change.files, &paths, &changed);
    ST_EACH (path, touched)
        if (st_map_get(&own, st_span_of(*path)))
            ST_PUSH(arena, change.own, *path);
        else
            ST_PUSH(arena, change.affected, *path);
    return change;
}
