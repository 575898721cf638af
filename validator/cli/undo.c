// stvalidate undo [NUMBER]
#include "files/undo.h"
#include "base/path.h"
#include "cli/cli.h"
#include "files/lock.h"

#include <stdlib.h>
#include <time.h>

// Of the trashes from here up to the media folder's, the one with the last change. A trash above
// that is not this project's. Outside any project, it is the nearest.
static const char *find_root(st_arena *arena, const char *named) {
    st_strings folders = named ? st_only(arena, named) : st_folders_upward(arena), roots = {0};
    st_project *project = NULL;
    for (size_t i = 0; i < folders.count && !project; i++) {
        ST_PUSH(arena, roots, folders.items[i]);
        ST_PUSH(arena, roots, st_path_tidy(arena, st_path_join(arena, folders.items[i], "media")));
        project = st_project_in(arena, folders.items[i]);
    }
    if (project)
        ST_PUSH(arena, roots, project->layout.media);
    const char *found = NULL;
    ST_EACH (root, roots)
        if (st_has_trash(arena, *root) &&
            (!found || (project && st_find_change(arena, *root, 0).time >=
                                       st_find_change(arena, found, 0).time)))
            found = *root;
    return found ? found : project ? project->layout.media : folders.items[0];
}

static void list_changes(st_invocation *call, const char *root) {
    st_trashed_changes changes = st_trash_list(call->arena, root);
    ST_EACH (change, changes) {
        if (!st_trash_read(call->arena, change))
            continue;
        char date[sizeof "yyyyyy-mm-dd hh:mm"] = "";
        const struct tm *when = localtime(&(time_t){change->time});
        if (when)
            strftime(date, sizeof date, "%Y-%m-%d %H:%M", when);
        st_say(call, "%4zu  %s  %s%s", change->number, date,
               change->is_undoing ? "the undoing of " : "", change->title);
    }
}

static size_t number_given(const st_invocation *call) {
    if (!call->operands.count)
        return 0;
    const char *given = call->operands.items[0];
    size_t number = st_all_digits(st_span_of(given)) ? strtoul(given, NULL, 10) : 0;
    if (!number || call->operands.count > 1)
        st_fail("undo takes one number from `undo --list`, or none; --media names the folder");
    return number;
}

int st_command_undo(st_invocation *call) {
    st_arena *arena = call->arena;
    size_t number = number_given(call);
    const char *root = find_root(arena, call->check.media);
    if (call->lists && (number || call->is_forced || call->is_dry_run))
        st_fail("--list goes only with --media");
    if (call->lists) {
        list_changes(call, root);
        return ST_EXIT_OK;
    }
    st_lock_media(arena, root);
    st_trashed_change change = st_find_change(arena, root, number);
    if (!change.title && number)
        st_fail("the trash of %s has no change %zu; see `undo --list`", root, number);
    if (!change.title)
        st_fail("there is nothing to undo in %s", st_os_absolute(arena, root));
    st_transaction plan = st_plan_undo(arena, root, &change, call->is_forced);
    ST_EACH (edit, plan.edits)
        st_say(call, "%s %s",
               edit->is_removal ? (call->is_dry_run ? "would remove" : "removed")
                                : (call->is_dry_run ? "would put back" : "put back"),
               edit->path);
    st_say(call, "%s %s%s", call->is_dry_run ? "would undo" : "undid",
           change.is_undoing ? "the undoing of " : "", change.title);
    if (!call->is_dry_run)
        st_commit_undo(&plan, &change);
    return ST_EXIT_OK;
}
