#include "files/commit.h"

#include "base/path.h"
#include "os/os.h"

#include <errno.h>

typedef struct {
    const char *draft, *target;
    st_span bytes;
} pending_file;

typedef struct {
    ST_LIST(pending_file) files;
    st_strings new_folders;
} transaction;

static void roll_back(void *context) {
    const transaction *undone = context;
    ST_EACH (file, undone->files)
        st_os_remove(file->draft);
    for (size_t i = undone->new_folders.count; i-- > 0;)
        st_os_remove(undone->new_folders.items[i]);
}

static void write_draft(void *context, size_t number) {
    const pending_file *file = &((const transaction *)context)->files.items[number];
    st_os_write_draft(file->draft, file->target, file->bytes);
}

st_strings st_commit(st_arena *arena, const st_overlay *staged) {
    transaction *open = ST_NEW(arena, transaction);
    st_strings written = {0};
    st_defer(arena, roll_back, open);
    ST_EACH (held, staged->held) {
        if ((*held)->is_on_disk || st_files_hold(&st_disk, arena, (*held)->path, (*held)->bytes))
            continue;
        if (st_os_is_miscased((*held)->path))
            st_fail("cannot write %s: this disk takes it for %s, so rename one of them",
                    (*held)->path, st_os_path(arena, (*held)->path));
        const char *target = st_os_link_target(arena, (*held)->path),
                   *folder = st_path_folder(arena, target);
        // A fixed name, so that the next export replaces a draft that a crash left.
        const char *draft =
            st_path_join(arena, folder, st_format(arena, ".%s.draft", st_path_name(target)));
        st_os_make_folders(arena, folder, &open->new_folders);
        ST_PUSH(arena, open->files, (pending_file){draft, target, (*held)->bytes});
        ST_PUSH(arena, written, (*held)->path);
    }
    st_os_for_each(open->files.count, st_os_core_count(), write_draft, open);
    ST_EACH (file, open->files)
        if (!st_os_rename(file->draft, file->target))
            st_fail("cannot replace %s: %s", file->target, strerror(errno));
    *open = (transaction){0};
    return written;
}

void st_commit_one(st_arena *arena, const char *path, st_span bytes) {
    st_overlay *staged = st_overlay_new(arena, &st_disk);
    st_overlay_put(staged, path, bytes);
    st_commit(arena, staged);
}

bool st_commit_removal(const char *path) {
    if (!st_disk.exists(&st_disk, path))
        return false;
    if (!st_os_remove(path))
        st_fail("cannot remove %s: %s", path, strerror(errno));
    return true;
}
