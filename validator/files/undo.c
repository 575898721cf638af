#include "files/undo.h"

#include "base/path.h"
#include "os/os.h"

st_trashed_change st_find_change(st_arena *arena, const char *root, size_t number) {
    st_trashed_changes changes = st_trash_list(arena, root);
    ST_EACH (change, changes)
        if ((!number || change->number == number) && st_trash_read(arena, change) &&
            (number || !change->is_undoing))
            return *change;
    return (st_trashed_change){0};
}

static bool exists(const char *path) {
    return st_os_kind(path) != ST_PATH_MISSING || st_os_is_link(path);
}

typedef enum { AS_BEFORE, AS_CHANGED, NEWER } file_state;

// A change that was cut short, or an undo that was, leaves some files as they were before it.
static file_state state_of(st_arena *scratch, const st_trashed_file *file, const char *path,
                           const char *kept) {
    bool is_there = exists(path);
    st_span now = st_files_read(&st_disk, scratch, path);
    if (kept ? now.data && st_files_hold(&st_disk, scratch, kept, now) : !is_there)
        return AS_BEFORE;
    return st_strings_have(&file->states, is_there ? st_hash_text(scratch, now) : "") ? AS_CHANGED
                                                                                      : NEWER;
}

// Files come back before those that name them, and go after, so that a crash leaves levels that
// load. For the same reason, each phase goes from the change's last file to its first.
typedef enum { BRING_BACK, REPLACE, REMOVE, PHASE_COUNT } phase;

st_transaction st_plan_undo(st_arena *arena, const char *root, const st_trashed_change *change,
                            bool is_forced) {
    st_arena *scratch = st_subarena(arena);
    ST_LIST(st_file_edit) edits[PHASE_COUNT] = {0};
    st_strings newer = {0}, lost = {0};
    ST_EACH (file, change->files) {
        const char *path = st_path_tidy(arena, st_path_join(arena, root, file->path)),
                   *kept = file->kept ? st_path_join(arena, change->folder, file->kept) : NULL;
        if (kept && !exists(kept)) {
            ST_PUSH(arena, lost, file->path);
            continue;
        }
        file_state state = state_of(scratch, file, path, kept);
        st_arena_clear(scratch);
        if (state == NEWER)
            ST_PUSH(arena, newer, file->path);
        phase when = !kept ? REMOVE : st_os_kind(path) == ST_PATH_MISSING ? BRING_BACK : REPLACE;
        if (state != AS_BEFORE)
            ST_PUSH(arena, edits[when],
                    (st_file_edit){.path = path, .source = kept, .is_removal = !kept});
    }
    if (lost.count && !is_forced)
        st_fail("the trash no longer has the old %s, so nothing was changed. "
                "`stvalidate undo %zu --force` undoes the rest",
                st_strings_join(arena, &lost, "and"), change->number);
    if (newer.count && !is_forced)
        st_fail("undoing %s would overwrite newer work in %s, so nothing was changed. "
                "`stvalidate undo %zu --force` does it anyway, and keeps that work in the trash",
                change->title, st_strings_join(arena, &newer, "and"), change->number);
    // Never routine: the undo of a removal only adds files, but they may be the only copies.
    st_transaction plan = {.arena = arena,
                           .title = change->title,
                           .roots = st_only(arena, root),
                           .is_undoing = !change->is_undoing};
    for (phase when = 0; when < PHASE_COUNT; when++)
        for (size_t i = edits[when].count; i-- > 0;)
            ST_PUSH(arena, plan.edits, edits[when].items[i]);
    return plan;
}

void st_commit_undo(const st_transaction *plan, const st_trashed_change *change) {
    st_commit(plan);
    st_trash_delete(plan->arena, change->folder);
}
