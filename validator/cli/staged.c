// stvalidate --staged [PATH...]
#include "base/path.h"
#include "cli/cli.h"
#include "git/index.h"
#include "git/touched.h"

static const char *from_top(st_arena *arena, const char *top, const char *path) {
    const char *absolute = st_os_absolute(arena, path), *relative = st_path_below(top, absolute);
    return !relative ? absolute : relative[0] ? relative : ".";
}

void st_enter_repository(st_invocation *call) {
    st_arena *arena = call->arena;
    const char *top =
        st_copy(arena, st_git(arena, (const char *[]){"rev-parse", "--show-toplevel", NULL}));
    ST_EACH (path, call->operands)
        *path = from_top(arena, top, *path);
    ST_EACH (path, call->rule_files)
        *path = from_top(arena, top, *path);
    if (call->check.media)
        call->check.media = from_top(arena, top, call->check.media);
    st_os_enter_folder(top);
}

// A named file or folder counts as changed.
static void add_named(st_invocation *call, const st_strings *paths, st_strings *changed) {
    st_map named = {0};
    ST_EACH (path, call->operands)
        st_set_add(call->arena, &named, *path);
    for (size_t i = 0; i < paths->count && call->operands.count; i++) {
        const char *path = paths->items[i], *at = path;
        while (!st_map_get(&named, st_span_of(at)) && !st_equal(at, "."))
            at = st_path_folder(call->arena, at);
        if (st_map_get(&named, st_span_of(at)) && st_may_touch_levels(call->arena, path))
            ST_PUSH(call->arena, *changed, path);
    }
}

st_strings st_gather_staged(st_invocation *call, st_files **files) {
    st_arena *arena = call->arena;
    st_enter_repository(call);
    st_strings staged = st_git_staged_paths(arena), changed = {0}, paths = {0};
    ST_EACH (path, staged)
        if (st_may_touch_levels(arena, *path))
            ST_PUSH(arena, changed, *path);
    if (!changed.count && !call->operands.count)
        return changed;
    *files = st_git_index(arena, &paths);
    add_named(call, &paths, &changed);
    return st_touched_level_files(arena, *files, &paths, &changed);
}
