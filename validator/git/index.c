#include "git/index.h"

#include "base/os.h"
#include "base/path.h"
#include "level/input_limits.h"
#include "level/layout.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    st_files files;
    st_arena *arena;
    const char *top;
    st_map records;   // by path: the line of `git ls-files --stage`
    st_map folders;   // by path: the st_strings of its files
    st_map elsewhere; // links and submodules
    st_map infos;     // by path: the st_input of an info file that has been read
    st_lock *lock;
    st_process *reader;
} git_index;

st_span st_git(st_arena *arena, const char *const *arguments) {
    st_strings command = {0};
    ST_PUSH(arena, command, "git");
    do
        ST_PUSH(arena, command, *arguments);
    while (*arguments++);
    st_process *git = st_os_start(arena, command.items);
    st_span output = st_read_stream(arena, git->output, ST_MAX_FILE_BYTES);
    if (!st_os_finish(git))
        st_fail("`git %s` failed; is this a git repository?", command.items[1]);
    output.size -= output.size && output.data[output.size - 1] == '\n';
    return output;
}

static st_strings git_records(st_arena *arena, const char *const *arguments) {
    st_span output = st_git(arena, arguments);
    st_strings records = {0};
    for (const char *at = output.data; at < output.data + output.size; at += strlen(at) + 1)
        ST_PUSH(arena, records, at);
    return records;
}

st_strings st_git_staged_paths(st_arena *arena) {
    return git_records(arena, (const char *[]){"diff", "--cached", "--name-only", "--no-renames",
                                               "--no-relative", "-z", NULL});
}

// The path as the index has it, or NULL if it is the disk's to answer.
static const char *index_path(const git_index *index, st_arena *arena, const char *path) {
    const char *relative =
        st_path_below(index->top, st_path_tidy(arena, st_path_join(arena, index->top, path)));
    for (size_t size = 0; relative && relative[size];) {
        size += 1 + strcspn(relative + size + 1, "/");
        if (st_map_get(&index->elsewhere, (st_span){relative, size}))
            return NULL;
    }
    return relative;
}

typedef struct {
    git_index *index;
    const char *path;
    bool exists;
} existence;

static void look_up(void *context) {
    existence *asked = context;
    const char *path = index_path(asked->index, asked->index->arena, asked->path);
    asked->exists = path ? st_map_get(&asked->index->records, st_span_of(path)) != NULL
                         : st_disk.exists(&st_disk, asked->path);
}

static bool index_exists(st_files *self, const char *path) {
    existence asked = {(git_index *)self, .path = path};
    st_os_locked(asked.index->lock, look_up, &asked);
    return asked.exists;
}

typedef struct {
    git_index *index;
    st_arena *arena;
    const char *path, *record;
    st_input *input;
} blob_request;

// A record is "<mode> <id> <stage>\t<path>".
static const char *path_in(const char *record) {
    return strchr(record, '\t') + 1;
}

static void ask_for_blob(git_index *index, const char *record) {
    if (!index->reader)
        index->reader =
            st_os_start(index->arena, (const char *[]){"git", "cat-file", "--batch", NULL});
    const char *id = strchr(record, ' ') + 1;
    fprintf(index->reader->input, "%.*s\n", (int)strcspn(id, " "), id);
}

// `git cat-file --batch` answers "<id> blob <size>", the bytes, and a line end.
static st_input take_blob(git_index *index, st_arena *arena, const char *record) {
    const char *path = path_in(record);
    char header[160];
    fflush(index->reader->input);
    if (!fgets(header, sizeof header, index->reader->output) || !strstr(header, " blob "))
        st_fail("git cannot read %s from the index", path);
    size_t size = strtoull(strrchr(header, ' '), NULL, 10);
    if (size > ST_MAX_FILE_BYTES)
        st_fail("%s is past the limit of %d MB", path, ST_MAX_FILE_BYTES >> 20);
    char *bytes = st_alloc(arena, size + 1, 1);
    if (fread(bytes, 1, size + 1, index->reader->output) != size + 1)
        st_fail("git stopped while reading %s from the index", path);
    return (st_input){.data = bytes, .size = size};
}

// Any level's check reads every listed level's info. Asking for many at once saves a wait for each.
static void read_infos_in(git_index *index, const char *folder) {
    enum { BATCH = 50 }; // few enough that asking never fills a pipe
    st_arena *arena = index->arena;
    const st_strings *names =
        st_map_get(&index->folders, st_span_of(st_equal(folder, ".") ? "" : folder));
    st_strings records = {0};
    ST_EACH (name, *names) {
        const char *path = st_path_join(arena, folder, *name);
        if (st_file_kind_of(path) == ST_INFO_FILE &&
            !st_map_get(&index->elsewhere, st_span_of(path)))
            ST_PUSH(arena, records, st_map_get(&index->records, st_span_of(path)));
    }
    for (size_t first = 0; first < records.count; first += BATCH) {
        size_t end = first + BATCH < records.count ? first + BATCH : records.count;
        for (size_t i = first; i < end; i++)
            ask_for_blob(index, records.items[i]);
        for (size_t i = first; i < end; i++) {
            st_span path = st_span_of(path_in(records.items[i]));
            st_input *input = st_map_record(arena, &index->infos, path, sizeof *input);
            *input = take_blob(index, arena, records.items[i]);
        }
    }
}

static void read_blob(void *context) {
    const blob_request *request = context;
    git_index *index = request->index;
    st_span path = st_span_of(request->path);
    if (st_file_kind_of(request->path) == ST_INFO_FILE && !st_map_get(&index->infos, path))
        read_infos_in(index, st_path_folder(index->arena, request->path));
    const st_input *info = st_map_get(&index->infos, path);
    if (!info)
        ask_for_blob(index, request->record);
    *request->input = info ? *info : take_blob(index, request->arena, request->record);
}

static bool index_open(st_files *self, st_arena *arena, const char *path, st_input *input) {
    git_index *index = (git_index *)self;
    const char *relative = index_path(index, arena, path);
    if (!relative)
        return st_disk.open(&st_disk, arena, path, input);
    blob_request request = {index, arena, relative,
                            st_map_get(&index->records, st_span_of(relative)), input};
    errno = ENOENT;
    if (!request.record)
        return false;
    st_os_locked(index->lock, read_blob, &request);
    if (st_is_lfs_pointer((st_span){input->data, input->size}) && st_disk.exists(&st_disk, path))
        return st_disk.open(&st_disk, arena, path, input);
    return true;
}

static void index_list(st_files *self, st_arena *arena, const char *folder, st_strings *names) {
    const git_index *index = (git_index *)self;
    const char *relative = index_path(index, arena, folder);
    const st_strings *listed = relative ? st_map_get(&index->folders, st_span_of(relative)) : NULL;
    if (!relative)
        st_disk.list(&st_disk, arena, folder, names);
    if (listed)
        ST_EACH (name, *listed)
            ST_PUSH(arena, *names, *name);
}

// In a merge, one path may have several.
static void add_record(git_index *index, const char *record, st_strings *paths) {
    st_arena *arena = index->arena;
    const char *path = path_in(record), *name = st_path_name(path);
    void **known = st_map_slot(arena, &index->records, st_span_of(path));
    if (*known)
        return;
    *known = (void *)record;
    if (!st_starts_with(record, "100"))
        st_set_add(arena, &index->elsewhere, path);
    st_strings *names =
        st_map_record(arena, &index->folders,
                      (st_span){path, name > path ? (size_t)(name - path) - 1 : 0}, sizeof *names);
    ST_PUSH(arena, *names, name);
    ST_PUSH(arena, *paths, path);
}

st_files *st_git_index(st_arena *arena, st_strings *paths) {
    git_index *index = ST_NEW(arena, git_index);
    *index = (git_index){{index_exists, index_open, index_list},
                         st_subarena(arena),
                         st_os_absolute(arena, "."),
                         .lock = st_os_new_lock(arena)};
    st_strings records = git_records(arena, (const char *[]){"ls-files", "--stage", "-z", NULL});
    ST_EACH (record, records)
        add_record(index, *record, paths);
    return &index->files;
}
