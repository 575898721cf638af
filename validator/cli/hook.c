// stvalidate hook install|uninstall
#include "base/path.h"
#include "base/unicode.h"
#include "cli/cli.h"
#include "git/index.h"
#include "write/commit.h"

#include <errno.h>

#define MARK "# Written by `stvalidate hook install`."
#define EARLIER ".before-stvalidate"

static void add_quoted(st_text *script, const char *word) {
    st_text_add(script, "'");
    for (; *word; word++)
        if (*word == '\'')
            st_text_add(script, "'\\''");
        else
            st_text_bytes(script, word, 1);
    st_text_add(script, "'");
}

static void add_options(st_text *script, const char *option, const st_strings *values) {
    ST_EACH (value, *values) {
        st_text_format(script, " %s ", option);
        add_quoted(script, *value);
    }
}

static st_span hook_script(const st_invocation *call) {
    st_text script = {.arena = call->arena};
    st_text_add(&script, "#!/bin/sh\n" MARK "\n"
                         "if [ -x \"$0" EARLIER "\" ]; then \"$0" EARLIER "\" \"$@\" || exit; fi\n"
                         "program=");
    add_quoted(&script, st_os_program_path(call->arena));
    st_text_add(&script, "\n[ -x \"$program\" ] || program=stvalidate\nexec \"$program\" --staged");
    st_text_add(&script, call->is_strict ? " --strict" : "");
    add_options(&script, "--ignore", &call->check.ignored_rules);
    add_options(&script, "--rules", &call->rule_files);
    st_text_add(&script, "\n");
    return st_text_span(&script);
}

static bool is_taken(const char *path) {
    return st_os_kind(path) != ST_PATH_MISSING || st_os_is_link(path);
}

static bool holds(st_arena *arena, const char *path, const char *text) {
    return strstr(st_copy(arena, st_files_read(&st_disk, arena, path)), text) != NULL;
}

static void move(const char *from, const char *to) {
    if (rename(from, to) != 0)
        st_fail("cannot rename %s: %s", from, strerror(errno));
}

static void say(st_invocation *call, const char *format, const char *path) {
    st_text_format(&call->out, format, st_printable(call->arena, st_span_of(path)));
}

static void install(st_invocation *call, const char *hook, const char *earlier) {
    st_arena *arena = call->arena;
    if (is_taken(hook) && !holds(arena, hook, MARK)) {
        // Hook managers tell what to run from their own file's name, so theirs cannot be moved.
        if (is_taken(earlier) || st_os_is_link(hook) || holds(arena, hook, "$0") ||
            holds(arena, hook, "argv[0]"))
            st_fail("%s is another tool's, and was left alone: have it run `stvalidate --staged`",
                    hook);
        move(hook, earlier);
        say(call, "kept the hook that was there as %s; it runs first\n", earlier);
    }
    st_commit_one(arena, hook, hook_script(call));
    st_os_make_executable(hook);
    say(call, "installed %s\n", hook);
}

static void uninstall(st_invocation *call, const char *hook, const char *earlier) {
    if (!holds(call->arena, hook, MARK))
        st_fail("%s was not installed by stvalidate", hook);
    if (is_taken(earlier))
        move(earlier, hook);
    else if (remove(hook) != 0)
        st_fail("cannot remove %s: %s", hook, strerror(errno));
    say(call, "removed stvalidate from %s\n", hook);
}

int st_command_hook(st_invocation *call) {
    st_arena *arena = call->arena;
    const char *action = call->operands.count == 1 ? call->operands.items[0] : "";
    if (!st_equal(action, "install") && !st_equal(action, "uninstall"))
        st_fail("say `hook install` or `hook uninstall`");
    st_enter_repository(call);
    const char *folder =
        st_copy(arena, st_git(arena, (const char *[]){"rev-parse", "--git-path", "hooks", NULL}));
    const char *hook = st_path_join(arena, folder, "pre-commit");
    (st_equal(action, "install") ? install : uninstall)(call, hook,
                                                        st_format(arena, "%s" EARLIER, hook));
    return ST_EXIT_OK;
}
