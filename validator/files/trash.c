#include "files/trash.h"

#include "base/json.h"
#include "base/path.h"
#include "os/os.h"

#include <errno.h>
#include <stdlib.h>

#define RECORD_FILE "change.json"
#define ROUTINE_MARK "-routine"

enum { RECORD_FORMAT = 1 };

typedef struct {
    size_t changes, kilobytes;
} allowance;

static const allowance lasting_limit = {.changes = 200, .kilobytes = 1 << 20},
                       routine_limit = {.changes = 20, .kilobytes = 256 << 10};

bool st_has_trash(st_arena *arena, const char *root) {
    return st_os_kind(st_path_join(arena, root, ST_TRASH)) == ST_PATH_FOLDER;
}

// The name says all that pruning needs, so that an export reads no record.
static const char *folder_name(st_arena *arena, const st_trashed_change *change) {
    return st_format(arena, "%zu-%zukB%s", change->number, change->kilobytes,
                     change->is_routine ? ROUTINE_MARK : "");
}

static int newest_first(const void *a, const void *b) {
    return ST_ORDER(((const st_trashed_change *)b)->number, ((const st_trashed_change *)a)->number);
}

st_trashed_changes st_trash_list(st_arena *arena, const char *root) {
    const char *trash = st_path_join(arena, root, ST_TRASH);
    st_strings names = {0};
    st_os_list(arena, trash, ST_PATH_FOLDER, &names);
    st_trashed_changes changes = {0};
    ST_EACH (name, names) {
        char *rest;
        st_trashed_change change = {.number = strtoul(*name, &rest, 10),
                                    .is_routine = st_ends_with(*name, ROUTINE_MARK),
                                    .folder = st_path_join(arena, trash, *name)};
        change.kilobytes = strtoul(rest + (*rest == '-'), NULL, 10);
        if (st_equal(folder_name(arena, &change), *name))
            ST_PUSH(arena, changes, change);
    }
    ST_SORT(changes, newest_first);
    return changes;
}

static const char *string_at(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

// A record may have come with someone else's project, so it must not reach out of the folder.
static bool stays_inside(st_arena *arena, const char *path) {
    const char *parts = st_format(arena, "/%s/", st_folded(arena, path).data);
    return !st_path_root_size(path) && st_equal(st_path_tidy(arena, path), path) &&
           !strstr(parts, "/../") && !strstr(parts, "/.git/");
}

bool st_trash_read(st_arena *arena, st_trashed_change *change) {
    const cJSON *entry, *state,
        *record = st_json_parse_bytes(
            arena,
            st_files_read(&st_disk, arena, st_path_join(arena, change->folder, RECORD_FILE)));
    double time = cJSON_GetNumberValue(cJSON_GetObjectItem(record, "time"));
    change->time = time > 0 && time < 1e11 ? (int64_t)time : 0;
    change->title = string_at(record, "title");
    change->is_undoing = cJSON_IsTrue(cJSON_GetObjectItem(record, "undone"));
    cJSON_ArrayForEach (entry, cJSON_GetObjectItem(record, "files")) {
        st_trashed_file file = {.path = string_at(entry, "path"), .kept = string_at(entry, "kept")};
        cJSON_ArrayForEach (state, cJSON_GetObjectItem(entry, "states")) {
            if (cJSON_IsString(state))
                ST_PUSH(arena, file.states, state->valuestring);
        }
        if (!file.path || !stays_inside(arena, file.path) ||
            (file.kept && st_path_name(file.kept) != file.kept))
            return false;
        ST_PUSH(arena, change->files, file);
    }
    return change->title &&
           cJSON_GetNumberValue(cJSON_GetObjectItem(record, "format")) == RECORD_FORMAT;
}

static void write_new_file(const char *path, st_span bytes) {
    st_os_write_draft(path, path, bytes);
}

void st_trash_open(st_arena *arena, const char *root, st_trashed_change *change) {
    const char *trash = st_path_join(arena, root, ST_TRASH),
               *ignored = st_path_join(arena, trash, ".gitignore");
    st_trashed_changes earlier = st_trash_list(arena, root);
    change->number = earlier.count ? earlier.items[0].number + 1 : 1;
    change->folder = st_path_join(arena, trash, folder_name(arena, change));
    st_os_make_folders(arena, change->folder, &(st_strings){0});
    // A full disk may have left it empty.
    if (!st_files_read(&st_disk, arena, ignored).size)
        write_new_file(ignored, st_span_of("*\n"));
}

const char *st_short_name(st_arena *arena, const char *path) {
    enum { LONGEST = 200 };
    const char *name = st_path_name(path);
    return strlen(name) < LONGEST ? name : st_hash_text(arena, st_span_of(name));
}

// The ending hides it from a program that searches every folder for scripts or meshes.
void st_trash_keep(st_arena *arena, const st_trashed_change *change, size_t place,
                   const char *source) {
    st_trashed_file *file = &change->files.items[place];
    file->kept = st_format(arena, "%zu_%s.kept", place + 1, st_short_name(arena, file->path));
    if (!st_os_duplicate(source, st_path_join(arena, change->folder, file->kept)))
        st_fail("cannot put a copy of %s in the trash, so nothing was changed: %s", source,
                strerror(errno));
}

void st_trash_write(st_arena *arena, const st_trashed_change *change) {
    cJSON *record = st_json_root(arena);
    st_json_number(record, "format", RECORD_FORMAT);
    st_json_string(arena, record, "title", change->title);
    st_json_number(record, "time", (double)change->time);
    st_json_bool(record, "undone", change->is_undoing);
    cJSON *files = st_json_array(record, "files");
    ST_EACH (file, change->files) {
        cJSON *entry = st_json_object(files, NULL);
        st_json_bytes(entry, "path", file->path);
        st_json_bytes(entry, "kept", file->kept);
        cJSON *states = st_json_array(entry, "states");
        ST_EACH (state, file->states)
            st_json_bytes(states, NULL, *state);
    }
    st_text text = {.arena = arena};
    st_text_json(&text, record);
    write_new_file(st_path_join(arena, change->folder, RECORD_FILE), st_text_span(&text));
}

// The record goes first, so that a change is never offered with half of its files.
void st_trash_delete(st_arena *arena, const char *folder) {
    st_trashed_change change = {.folder = folder};
    st_trash_read(arena, &change);
    st_os_remove(st_path_join(arena, folder, RECORD_FILE));
    st_strings names = {0};
    st_os_list(arena, folder, ST_PATH_FILE, &names);
    ST_EACH (name, names)
        st_os_remove(st_path_join(arena, folder, *name));
    // A link that leads nowhere from here is in no listing.
    if (!st_os_remove(folder)) {
        ST_EACH (file, change.files)
            if (file->kept)
                st_os_remove(st_path_join(arena, folder, file->kept));
        st_os_remove(folder);
    }
}

// The newest change of each kind stays, however large it is.
void st_trash_prune(st_arena *arena, const char *root) {
    st_trashed_changes changes = st_trash_list(arena, root);
    allowance lasting = {0}, routine = {0};
    ST_EACH (change, changes) {
        allowance *used = change->is_routine ? &routine : &lasting,
                  limit = change->is_routine ? routine_limit : lasting_limit;
        used->kilobytes += change->kilobytes;
        if (used->changes++ && (used->changes > limit.changes || used->kilobytes > limit.kilobytes))
            st_trash_delete(arena, change->folder);
    }
}
