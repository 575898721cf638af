#include "files/commit.h"

#include "base/path.h"
#include "files/migration.h"
#include "files/trash.h"
#include "os/os.h"

#include <errno.h>
#include <time.h>

#define DRAFT_ENDING ".stvalidate-draft"

// The part of a transaction that one trash records.
typedef struct {
    const char *root;
    st_trashed_change change;
    st_strings old_files; // where each of the change's files is now, or NULL if it is new
    st_map places;        // each one's place in those lists, by its path
    bool has_old_files;
} trash_entry;

// An edit that changes something.
typedef struct {
    st_file_edit edit;
    const char *target; // a write goes through a link, and a removal takes the link itself
    const char *draft;  // NULL for a removal
    trash_entry *entry;
    size_t place; // of its file in the entry
} step;

typedef struct {
    const st_transaction *transaction;
    st_arena *arena;
    ST_LIST(step) steps;
    st_strings new_folders;
    ST_LIST(trash_entry *) entries;
} commit;

void st_add_writes(st_transaction *transaction, const st_overlay *staged) {
    ST_EACH (held, staged->held)
        if (!(*held)->is_on_disk)
            ST_PUSH(transaction->arena, transaction->edits,
                    (st_file_edit){.path = (*held)->path, .bytes = (*held)->bytes});
}

void st_add_removal(st_transaction *transaction, const char *path) {
    ST_PUSH(transaction->arena, transaction->edits,
            (st_file_edit){.path = path, .is_removal = true});
}

static void roll_back(void *context) {
    const commit *self = context;
    ST_EACH (undone, self->steps)
        if (undone->draft)
            st_os_remove(undone->draft);
    for (size_t i = self->new_folders.count; i-- > 0;)
        st_os_remove(self->new_folders.items[i]);
}

static bool is_there(const char *path) {
    return st_disk.exists(&st_disk, path) || st_os_is_link(path);
}

static void plan_steps(commit *self) {
    st_arena *arena = self->arena;
    st_map edit_counts = {0};
    ST_EACH (edit, self->transaction->edits) {
        size_t *earlier =
            st_map_ensure(arena, &edit_counts, st_span_of(edit->path), sizeof *earlier);
        bool is_needless = edit->is_removal ? !is_there(edit->path)
                           : edit->source   ? false
                                          : st_files_hold(&st_disk, arena, edit->path, edit->bytes);
        if (is_needless && !*earlier)
            continue;
        step next = {.edit = *edit, .target = edit->path};
        if (!edit->is_removal) {
            if (st_os_is_miscased(edit->path))
                st_fail("cannot write %s: this disk takes it for %s, so rename one of them",
                        edit->path, st_os_path(arena, edit->path));
            next.target = st_os_link_target(arena, edit->path);
            const char *folder = st_path_folder(arena, next.target);
            // A fixed name, so that a crash leaves one at most, even where nothing is locked.
            next.draft = st_path_join(arena, folder,
                                      st_format(arena, ".%s.%zu" DRAFT_ENDING,
                                                st_short_name(arena, next.target), *earlier));
            st_os_make_folders(arena, folder, &self->new_folders);
        }
        ++*earlier;
        ST_PUSH(arena, self->steps, next);
    }
}

static void write_draft(void *context, size_t number) {
    const step *next = &((const commit *)context)->steps.items[number];
    if (next->edit.source) {
        st_os_remove(next->draft);
        if (!st_os_duplicate(next->edit.source, next->draft))
            st_fail("cannot write %s: %s", next->target, strerror(errno));
    } else if (next->draft) {
        st_os_write_draft(next->draft, next->target, next->edit.bytes);
    }
}

// The path from `root`, or NULL if it lies elsewhere. Either may lead through a link.
static const char *path_from(st_arena *arena, const char *root, const char *path) {
    const char *folder = st_os_absolute(arena, st_path_folder(arena, path)),
               *name = st_path_name(path),
               *below = st_path_below(root, st_path_join(arena, folder, name));
    return below ? below
                 : st_path_below(st_os_link_target(arena, root),
                                 st_path_join(arena, st_os_link_target(arena, folder), name));
}

static trash_entry *add_entry(commit *self, const char *root) {
    const st_transaction *transaction = self->transaction;
    trash_entry *entry =
        ST_MAKE(self->arena, trash_entry, .root = st_os_absolute(self->arena, root),
                .change = {.title = transaction->title,
                           .time = time(NULL),
                           .is_undoing = transaction->is_undoing});
    ST_PUSH(self->arena, self->entries, entry);
    return entry;
}

static size_t kilobytes_of(st_arena *scratch, const char *path) {
    st_input input;
    size_t size = st_disk.open(&st_disk, scratch, path, &input) ? input.size : 0;
    st_arena_clear(scratch);
    return (size + 1023) / 1024;
}

// Gives the step's file its line in the entry of the trash that it belongs to.
static void list_in_entry(commit *self, step *next, st_arena *scratch) {
    st_arena *arena = self->arena;
    const char *path = NULL;
    for (size_t i = 0; !path; i++) {
        next->entry = i < self->entries.count
                          ? self->entries.items[i]
                          : add_entry(self, st_path_folder(arena, next->edit.path));
        path = path_from(arena, next->entry->root, next->edit.path);
    }
    trash_entry *entry = next->entry;
    size_t *place = st_map_ensure(arena, &entry->places, st_span_of(path), sizeof *place);
    if (!*place) {
        const char *old = is_there(next->target) ? next->target : NULL;
        ST_PUSH(arena, entry->change.files, (st_trashed_file){.path = path});
        ST_PUSH(arena, entry->old_files, old);
        entry->has_old_files |= old != NULL;
        entry->change.kilobytes += old ? kilobytes_of(scratch, old) : 0;
        *place = entry->change.files.count;
    }
    next->place = *place - 1;
}

static void add_state(commit *self, const step *next, st_arena *scratch) {
    st_span bytes =
        next->edit.source ? st_files_read(&st_disk, scratch, next->edit.source) : next->edit.bytes;
    ST_PUSH(self->arena, next->entry->change.files.items[next->place].states,
            next->edit.is_removal ? "" : st_hash_text(self->arena, bytes));
    st_arena_clear(scratch);
}

// A change that only adds files starts no trash. But where there is one, it is the last change.
static void fill_trash(void *context) {
    commit *self = context;
    st_arena *arena = self->arena, *scratch = st_subarena(arena);
    ST_EACH (root, self->transaction->roots)
        add_entry(self, *root);
    ST_EACH (next, self->steps)
        list_in_entry(self, next, scratch);
    ST_EACH (each, self->entries) {
        trash_entry *entry = *each;
        entry->change.is_routine = self->transaction->is_routine || !entry->has_old_files;
        if (entry->has_old_files || (entry->change.files.count && st_has_trash(arena, entry->root)))
            st_trash_open(arena, entry->root, &entry->change);
    }
    ST_EACH (next, self->steps)
        if (next->entry->change.folder)
            add_state(self, next, scratch);
    ST_EACH (each, self->entries) {
        trash_entry *entry = *each;
        for (size_t i = 0; i < entry->old_files.count; i++)
            if (entry->old_files.items[i])
                st_trash_keep(arena, &entry->change, i, entry->old_files.items[i]);
        if (entry->change.folder)
            st_trash_write(arena, &entry->change);
    }
}

static void keep_old_files(commit *self) {
    st_error error;
    if (st_try(fill_trash, self, &error))
        return;
    ST_EACH (entry, self->entries)
        if ((*entry)->change.folder)
            st_trash_delete(self->arena, (*entry)->change.folder);
    st_fail("%s", error.message);
}

static st_committed take_steps(const commit *self) {
    st_committed done = {0};
    st_map written = {0};
    ST_EACH (next, self->steps) {
        const char *path = next->edit.path;
        if (next->draft && !st_os_rename(next->draft, next->target))
            st_fail("cannot replace %s: %s", next->target, strerror(errno));
        if (next->draft && st_set_add(self->arena, &written, path))
            ST_PUSH(self->arena, done.written, path);
        if (!next->draft && st_os_remove(path))
            ST_PUSH(self->arena, done.removed, path);
        else if (!next->draft && errno != ENOENT && !next->edit.may_fail)
            st_fail("cannot remove %s: %s", path, strerror(errno));
    }
    return done;
}

st_committed st_commit(const st_transaction *transaction) {
    st_arena *arena = transaction->arena;
    st_transaction *whole = ST_NEW(arena, st_transaction);
    *whole = st_with_union_dropped(transaction);
    commit *self = ST_MAKE(arena, commit, .transaction = whole, .arena = arena);
    st_defer(arena, roll_back, self);
    plan_steps(self);
    st_os_for_each(self->steps.count, st_os_core_count(), write_draft, self);
    if (transaction->title)
        keep_old_files(self);
    st_committed done = take_steps(self);
    self->steps.count = self->new_folders.count = 0;
    ST_EACH (entry, self->entries)
        if ((*entry)->change.folder)
            st_trash_prune(arena, (*entry)->root);
    return done;
}

bool st_commit_writes(const st_overlay *staged, st_strings roots, const char *title) {
    st_transaction transaction = {.arena = staged->arena, .title = title, .roots = roots};
    st_add_writes(&transaction, staged);
    st_committed done = st_commit(&transaction);
    return done.written.count || done.removed.count;
}

void st_commit_one(st_arena *arena, const char *path, st_span bytes, const char *title) {
    st_overlay *staged = st_overlay_new(arena, &st_disk);
    st_overlay_put(staged, path, bytes);
    st_commit_writes(staged, (st_strings){0}, title);
}

void st_remove_drafts(st_arena *arena, const char *root) {
    st_strings folders = st_folders_in(arena, root);
    ST_PUSH(arena, folders, ".");
    ST_EACH (each, folders) {
        const char *folder = st_path_join(arena, root, *each);
        st_strings names = {0};
        st_os_list(arena, folder, ST_PATH_FILE, &names);
        ST_EACH (name, names)
            if (st_ends_with(*name, DRAFT_ENDING))
                st_os_remove(st_path_join(arena, folder, *name));
    }
}
