#include "base/path.h"

const char *st_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *st_path_folder(st_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : st_copy(arena, (st_span){path, (size_t)(slash - path)});
}

const char *st_path_join(st_arena *arena, const char *folder, const char *name) {
    if (st_equal(folder, ".") || name[0] == '/')
        return st_copy_string(arena, name);
    return st_format(arena, "%s%s%s", folder, st_ends_with(folder, "/") ? "" : "/", name);
}

const char *st_path_tidy(st_arena *arena, const char *path) {
    bool is_absolute = path[0] == '/';
    ST_LIST(st_span) parts = {0};
    for (const char *at = path; *at; at += strspn(at, "/")) {
        st_span part = {at, strcspn(at, "/")};
        at += part.size;
        bool goes_up = st_span_is(part, "..");
        if (goes_up && parts.count && !st_span_is(*ST_LAST(parts), ".."))
            parts.count--;
        else if (part.size && !st_span_is(part, ".") && !(goes_up && is_absolute))
            ST_PUSH(arena, parts, part);
    }
    st_text tidy = {.arena = arena};
    ST_EACH (part, parts) {
        if (is_absolute || tidy.size)
            st_text_add(&tidy, "/");
        st_text_bytes(&tidy, part->data, part->size);
    }
    return tidy.size ? tidy.data : is_absolute ? "/" : ".";
}

const char *st_path_below(const char *folder, const char *path) {
    size_t size = st_equal(folder, "/") ? 0 : strlen(folder);
    if (strncmp(path, folder, size) != 0)
        return NULL;
    return path[size] == '/' ? path + size + 1 : path[size] ? NULL : "";
}
