#include "git/tree.h"

#include "base/path.h"
#include "files/input_limits.h"
#include "files/system_files.h"
#include "level/layout.h"
#include "os/os.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    st_files files;
    st_arena *arena;
    const char *top;
    st_map entries;   // by path: its st_git_entry
    st_map changed;   // by path: the entry of the next commit
    bool is_before;   // the change, so that the disk is newer
    st_map folders;   // by path: the st_strings of its files
    st_map elsewhere; // by path: those that are ST_GIT_ON_DISK
    st_map infos;     // by path: the st_input of an info file that has been read
    st_lock *lock;
    st_process *reader;
} git_tree;

// The path as git has it, or NULL if it is the disk's to answer.
static const char *tree_path(const git_tree *tree, st_arena *arena, const char *path) {
    const char *relative =
        st_path_below(tree->top, st_path_tidy(arena, st_path_join(arena, tree->top, path)));
    for (size_t size = 0; relative && relative[size];) {
        size += 1 + strcspn(relative + size + 1, "/");
        if (st_map_get(&tree->elsewhere, (st_span){relative, size}))
            return NULL;
    }
    return relative;
}

typedef struct {
    git_tree *tree;
    const char *path;
    bool exists;
} existence;

static void look_up(void *context) {
    existence *asked = context;
    const char *path = tree_path(asked->tree, asked->tree->arena, asked->path);
    asked->exists = path ? st_map_get(&asked->tree->entries, st_span_of(path)) != NULL
                         : st_disk.exists(&st_disk, asked->path);
}

static bool tree_exists(st_files *self, const char *path) {
    existence asked = {.tree = (git_tree *)self, .path = path};
    st_os_locked(asked.tree->lock, look_up, &asked);
    return asked.exists;
}

typedef struct {
    git_tree *tree;
    st_arena *arena;
    const char *path;
    const st_git_entry *entry;
    st_input *input;
} blob_request;

static void ask_for_blob(git_tree *tree, const st_git_entry *entry) {
    if (!tree->reader)
        tree->reader =
            st_os_start(tree->arena, (const char *[]){"git", "cat-file", "--batch", NULL});
    fprintf(tree->reader->input, "%.*s\n", ST_SPAN_ARGS(entry->id));
}

// `git cat-file --batch` answers "<id> blob <size>", the bytes, and a line end.
static st_input take_blob(git_tree *tree, st_arena *arena, const st_git_entry *entry) {
    const char *path = entry->path;
    char header[160];
    fflush(tree->reader->input);
    if (!fgets(header, sizeof header, tree->reader->output) || !strstr(header, " blob "))
        st_fail("git cannot read %s", path);
    size_t size = strtoull(strrchr(header, ' '), NULL, 10);
    if (size > ST_MAX_FILE_BYTES)
        st_fail("%s is past the limit of %d MB", path, ST_MAX_FILE_BYTES >> 20);
    char *bytes = st_alloc(arena, size + 1, 1);
    if (fread(bytes, 1, size + 1, tree->reader->output) != size + 1)
        st_fail("git stopped while reading %s", path);
    return (st_input){.data = bytes, .size = size};
}

// Any level's check reads every listed level's info. Asking for many at once saves a wait for each.
static void read_infos_in(git_tree *tree, const char *folder) {
    enum { BATCH = 50 }; // few enough that asking never fills a pipe
    st_arena *arena = tree->arena;
    const st_strings *names =
        st_map_get(&tree->folders, st_span_of(st_equal(folder, ".") ? "" : folder));
    ST_LIST(const st_git_entry *) infos = {0};
    ST_EACH (name, *names) {
        const char *path = st_path_join(arena, folder, *name);
        if (st_file_kind_of(path) == ST_INFO_FILE &&
            !st_map_get(&tree->elsewhere, st_span_of(path)))
            ST_PUSH(arena, infos, st_map_get(&tree->entries, st_span_of(path)));
    }
    for (size_t first = 0; first < infos.count; first += BATCH) {
        size_t end = first + BATCH < infos.count ? first + BATCH : infos.count;
        for (size_t i = first; i < end; i++)
            ask_for_blob(tree, infos.items[i]);
        for (size_t i = first; i < end; i++) {
            st_span path = st_span_of(infos.items[i]->path);
            st_input *input = st_map_ensure(arena, &tree->infos, path, sizeof *input);
            *input = take_blob(tree, arena, infos.items[i]);
        }
    }
}

static void read_blob(void *context) {
    const blob_request *request = context;
    git_tree *tree = request->tree;
    st_span path = st_span_of(request->path);
    if (st_file_kind_of(request->path) == ST_INFO_FILE && !st_map_get(&tree->infos, path))
        read_infos_in(tree, st_path_folder(tree->arena, request->path));
    const st_input *info = st_map_get(&tree->infos, path);
    if (!info)
        ask_for_blob(tree, request->entry);
    *request->input = info ? *info : take_blob(tree, request->arena, request->entry);
}

static bool is_as_on_disk(const git_tree *tree, const char *path) {
    return !tree->is_before || !st_map_get(&tree->changed, st_span_of(path));
}

static bool tree_open(st_files *self, st_arena *arena, const char *path, st_input *input) {
    git_tree *tree = (git_tree *)self;
    const char *relative = tree_path(tree, arena, path);
    if (!relative)
        return st_disk.open(&st_disk, arena, path, input);
    blob_request request = {.tree = tree,
                            .arena = arena,
                            .path = relative,
                            .entry = st_map_get(&tree->entries, st_span_of(relative)),
                            .input = input};
    errno = ENOENT;
    if (!request.entry)
        return false;
    st_os_locked(tree->lock, read_blob, &request);
    if (st_is_lfs_pointer((st_span){input->data, input->size}) && is_as_on_disk(tree, relative) &&
        st_disk.exists(&st_disk, path))
        return st_disk.open(&st_disk, arena, path, input);
    return true;
}

static void tree_list(st_files *self, st_arena *arena, const char *folder, st_strings *names) {
    const git_tree *tree = (git_tree *)self;
    const char *relative = tree_path(tree, arena, folder);
    const st_strings *listed = relative ? st_map_get(&tree->folders, st_span_of(relative)) : NULL;
    if (!relative)
        st_disk.list(&st_disk, arena, folder, names);
    if (listed)
        ST_EACH (name, *listed)
            ST_PUSH(arena, *names, *name);
}

static void add_entry(git_tree *tree, const st_git_entry *entry, st_strings *paths) {
    st_arena *arena = tree->arena;
    const char *path = entry->path, *name = st_path_name(path);
    if (entry->storage == ST_GIT_ABSENT ||
        (entry->storage == ST_GIT_ON_DISK && !is_as_on_disk(tree, path)))
        return;
    *st_map_slot(arena, &tree->entries, st_span_of(path)) = (void *)entry;
    if (entry->storage == ST_GIT_ON_DISK)
        st_set_add(arena, &tree->elsewhere, path);
    st_strings *names =
        st_map_ensure(arena, &tree->folders,
                      (st_span){path, name > path ? (size_t)(name - path) - 1 : 0}, sizeof *names);
    ST_PUSH(arena, *names, name);
    if (paths && !st_is_system_file(name) && !st_is_in_system_folder(arena, path))
        ST_PUSH(arena, *paths, path);
}

static git_tree *new_tree(st_arena *arena, const st_git_change *change) {
    git_tree *tree = ST_MAKE(arena, git_tree, .files = {tree_exists, tree_open, tree_list},
                             .arena = st_subarena(arena), .top = st_os_absolute(arena, "."),
                             .lock = st_os_new_lock(arena));
    ST_EACH (entry, change->staged)
        *st_map_slot(arena, &tree->changed, st_span_of(entry->path)) = entry;
    return tree;
}

st_files *st_git_files_after(st_arena *arena, const st_git_change *change, st_strings *paths) {
    git_tree *tree = new_tree(arena, change);
    ST_EACH (entry, change->head.files)
        if (!st_map_get(&tree->changed, st_span_of(entry->path)))
            add_entry(tree, entry, paths);
    ST_EACH (entry, change->staged)
        add_entry(tree, entry, paths);
    return &tree->files;
}

st_files *st_git_files_before(st_arena *arena, const st_git_change *change) {
    git_tree *tree = new_tree(arena, change);
    tree->is_before = true;
    ST_EACH (entry, change->head.files)
        add_entry(tree, entry, NULL);
    return &tree->files;
}
