#include "base/path.h"
#include "os/system.h"

#include <errno.h>

const char *st_os_absolute(st_arena *arena, const char *path) {
    return st_path_tidy(arena, st_system_full_path(arena, path));
}

static bool is_spelled_otherwise(const char *path, char on_disk[ST_SYSTEM_NAME_BYTES]) {
    const char *name = st_path_name(path);
    return strlen(path) > st_path_root_size(path) && name[strspn(name, ".")] &&
           st_system_respell(path, on_disk);
}

const char *st_os_path(st_arena *arena, const char *given) {
    const char *rest = st_system_plain_path(arena, given);
    st_text path = {.arena = arena};
    while (*rest) {
        size_t slashes = strspn(rest, "/"), size = strcspn(rest + slashes, "/");
        char on_disk[ST_SYSTEM_NAME_BYTES];
        st_text_bytes(&path, rest, slashes + size);
        rest += slashes + size;
        if (is_spelled_otherwise(st_text_string(&path), on_disk)) {
            path.size -= size;
            st_text_add(&path, on_disk);
        }
    }
    return st_text_string(&path);
}

bool st_os_is_miscased(const char *path) {
    char on_disk[ST_SYSTEM_NAME_BYTES], folder[ST_SYSTEM_PATH_BYTES];
    if (is_spelled_otherwise(path, on_disk))
        return true;
    size_t size = (size_t)(st_path_name(path) - path);
    if (size < 2 || size > sizeof folder)
        return false;
    memcpy(folder, path, size - 1);
    folder[size - 1] = '\0';
    return is_spelled_otherwise(folder, on_disk);
}

void st_os_make_folders(st_arena *arena, const char *folder, st_strings *made) {
    if (st_os_kind(folder) == ST_PATH_FOLDER)
        return;
    const char *parent = st_path_folder(arena, folder);
    if (st_equal(parent, folder))
        st_fail("cannot find %s", folder);
    st_os_make_folders(arena, parent, made);
    if (st_system_make_folder(folder)) {
        ST_PUSH(arena, *made, folder);
        return;
    }
    int cause = errno;
    if (cause == ENOENT && st_os_kind(parent) == ST_PATH_MISSING) // another took it away
        st_os_make_folders(arena, folder, made);
    else if (cause != EEXIST || st_os_kind(folder) != ST_PATH_FOLDER)
        st_fail("cannot make the folder %s: %s", folder, strerror(cause));
}
