#include "base/path.h"

#include <ctype.h>

const char *st_path_name(const char *path) {
    for (const char *separator = st_path_separators; *separator; separator++) {
        const char *last = strrchr(path, *separator);
        path = last ? last + 1 : path;
    }
    return path;
}

const char *st_path_folder(st_arena *arena, const char *path) {
    size_t root = st_path_root_size(path), before_name = (size_t)(st_path_name(path) - path);
    if (!before_name)
        return ".";
    return st_copy(arena, (st_span){path, before_name > root ? before_name - 1 : root});
}

const char *st_path_join(st_arena *arena, const char *folder, const char *name) {
    if (st_equal(folder, ".") || st_path_root_size(name))
        return st_copy_string(arena, name);
    return st_format(arena, "%s%s%s", folder, st_ends_with(folder, "/") ? "" : "/", name);
}

const char *st_path_tidy(st_arena *arena, const char *path) {
    size_t root = st_path_root_size(path);
    ST_LIST(st_span) parts = {0};
    for (const char *at = path + root; *at; at += strspn(at, st_path_separators)) {
        st_span part = {at, strcspn(at, st_path_separators)};
        at += part.size;
        bool goes_up = st_span_is(part, "..");
        if (goes_up && parts.count && !st_span_is(*ST_LAST(parts), ".."))
            parts.count--;
        else if (part.size && !st_span_is(part, ".") && !(goes_up && root))
            ST_PUSH(arena, parts, part);
    }
    st_text tidy = {.arena = arena};
    for (size_t i = 0; i < root; i++)
        st_text_bytes(&tidy, strchr(st_path_separators, path[i]) ? "/" : &path[i], 1);
    ST_EACH (part, parts) {
        if (tidy.size && tidy.data[tidy.size - 1] != '/')
            st_text_add(&tidy, "/");
        st_text_bytes(&tidy, part->data, part->size);
    }
    return tidy.size ? tidy.data : ".";
}

const char *st_path_below(const char *folder, const char *path) {
    size_t size = strlen(folder) - st_ends_with(folder, "/");
    if (strncmp(path, folder, size) != 0)
        return NULL;
    return path[size] == '/' ? path + size + 1 : path[size] ? NULL : "";
}

st_span st_folded(st_arena *arena, const char *name) {
    char *lower = st_copy_string(arena, name);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return st_span_of(lower);
}
