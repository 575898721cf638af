// stvalidate hook install|uninstall|merge
#include "base/path.h"
#include "cli/cli.h"
#include "files/commit.h"
#include "git/change.h"
#include "git/hook_script.h"

#include <errno.h>

// Git runs the second in place of the first for a merge that it commits by itself.
static const char *const hook_names[] = {"pre-commit", "pre-merge-commit"};

typedef struct {
    st_invocation *call;
    const char *path, *earlier;
    const char *script; // NULL if there is none
    st_hook_owner owner;
} hook;

static bool is_taken(const char *path) {
    return st_os_kind(path) != ST_PATH_MISSING || st_os_is_link(path);
}

static hook read_hook(st_invocation *call, const char *folder, const char *name) {
    st_arena *arena = call->arena;
    const char *path = st_path_join(arena, folder, name);
    hook found = {.call = call,
                  .path = path,
                  .earlier = st_format(arena, "%s" ST_EARLIER_HOOK, path),
                  .owner = ST_HOOK_IS_ANOTHERS};
    if (!is_taken(path))
        return found;
    st_span bytes = st_files_read(&st_disk, arena, path);
    found.script = st_copy(arena, bytes);
    // A compiled program may hold our lines as data.
    if (strlen(found.script) == bytes.size)
        found.owner = st_hook_owner_of(found.script);
    if (found.owner == ST_HOOK_IS_REWRITTEN)
        st_fail("%s: one of the lines that stvalidate wrote has been changed, so the hooks were "
                "left alone; remove those lines by hand, and try again",
                path);
    return found;
}

static void move(const char *from, const char *to) {
    if (!st_os_rename(from, to))
        st_fail("cannot rename %s: %s", from, strerror(errno));
}

// Hook managers tell what to run from their own file's name, so theirs cannot be moved.
static bool must_stay(const hook *self) {
    return self->script && self->owner == ST_HOOK_IS_ANOTHERS &&
           (is_taken(self->earlier) || st_os_is_link(self->path) || strstr(self->script, "$0") ||
            strstr(self->script, "${0") || strstr(self->script, "argv[0]"));
}

static void write_hook(void *context) {
    const hook *self = context;
    const st_invocation *call = self->call;
    st_hook_command command = {.program = st_os_program_path(call->arena),
                               .is_strict = call->is_strict,
                               .ignored_rules = call->check.ignored_rules,
                               .rule_files = call->rule_files};
    const char *script =
        st_hook_with(call->arena, self->owner == ST_HOOK_IS_OURS ? self->script : NULL, &command);
    st_commit_one(call->arena, self->path, st_span_of(script), NULL);
    st_os_make_executable(self->path);
}

static void install(hook *self) {
    bool moves_earlier = self->script && self->owner == ST_HOOK_IS_ANOTHERS;
    if (moves_earlier) {
        move(self->path, self->earlier);
        st_say(self->call, "kept the hook that was there as %s; it runs first", self->earlier);
    }
    st_error error;
    if (!st_try(write_hook, self, &error)) {
        if (moves_earlier)
            move(self->earlier, self->path);
        st_fail("%s", error.message);
    }
    st_say(self->call, "installed %s", self->path);
}

#define LEFT_ALONE "%s is another tool's, and was left alone: have it run `stvalidate --staged`"

static void install_all(hook *hooks) {
    if (must_stay(&hooks[0]))
        st_fail(LEFT_ALONE, hooks[0].path);
    for (size_t i = 0; i < ST_COUNT(hook_names); i++)
        if (must_stay(&hooks[i]))
            st_say(hooks[i].call, LEFT_ALONE, hooks[i].path);
        else
            install(&hooks[i]);
    st_install_merge_driver(hooks->call);
}

static void uninstall(const hook *self) {
    st_arena *arena = self->call->arena;
    const char *theirs = st_hook_without(arena, self->script, is_taken(self->earlier));
    if (theirs)
        st_commit_one(arena, self->path, st_span_of(theirs), NULL);
    else if (is_taken(self->earlier))
        move(self->earlier, self->path);
    else if (!st_os_remove(self->path))
        st_fail("cannot remove %s: %s", self->path, strerror(errno));
    st_say(self->call,
           theirs ? "removed stvalidate from %s, and kept the lines that were added to it"
                  : "removed stvalidate from %s",
           self->path);
}

static void uninstall_all(const hook *hooks) {
    size_t count = st_uninstall_merge_driver(hooks->call);
    for (size_t i = 0; i < ST_COUNT(hook_names); i++)
        if (hooks[i].owner == ST_HOOK_IS_OURS) {
            uninstall(&hooks[i]);
            count++;
        }
    if (!count)
        st_fail("%s was not installed by stvalidate", hooks[0].path);
}

int st_command_hook(st_invocation *call) {
    st_arena *arena = call->arena;
    if (call->operands.count && st_equal(call->operands.items[0], "merge"))
        return st_run_merge_driver(call);
    const char *action = call->operands.count == 1 ? call->operands.items[0] : "";
    if (!st_equal(action, "install") && !st_equal(action, "uninstall"))
        st_fail("say `hook install` or `hook uninstall`");
    st_enter_repository(call);
    st_span said = st_git(arena, (const char *[]){"rev-parse", "--git-path", "hooks", NULL});
    const char *folder = st_os_path(arena, st_copy(arena, said));
    hook hooks[ST_COUNT(hook_names)];
    for (size_t i = 0; i < ST_COUNT(hook_names); i++)
        hooks[i] = read_hook(call, folder, hook_names[i]);
    if (st_equal(action, "install"))
        install_all(hooks);
    else
        uninstall_all(hooks);
    return ST_EXIT_OK;
}
