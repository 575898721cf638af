#include "level/own_files.h"

#include "base/path.h"
#include "level/migration.h"
#include "xml/markup.h"

#include <ctype.h>

const char *st_manifest_path(st_arena *arena, const char *main_path, const char *prefix) {
    if (st_ends_with(main_path, ".mesh"))
        return st_format(arena, "%s_model.json", st_without_suffix(arena, main_path, ".mesh"));
    return st_path_join(arena, st_path_folder(arena, main_path),
                        st_format(arena, "%s" ST_MANIFEST_SUFFIX, prefix));
}

st_manifest st_read_manifest(st_arena *arena, st_files *files, const char *path) {
    if (!files->exists(files, path))
        return (st_manifest){0};
    const cJSON *json = st_json_parse(arena, st_files_read(files, arena, path), path);
    st_manifest manifest = st_parse_manifest(arena, json, path);
    st_migrate_manifest(arena, &manifest, json);
    st_sort_manifest(&manifest);
    return manifest;
}

typedef struct {
    st_arena *arena;
    st_files *files;
    const char *path;
    st_manifest manifest;
} attempt;

static void try_reading(void *context) {
    attempt *self = context;
    self->manifest = st_read_manifest(self->arena, self->files, self->path);
}

st_manifest st_try_read_manifest(st_arena *arena, st_files *files, const char *scene_path) {
    const char *id = st_level_id(arena, scene_path);
    attempt self = {.arena = arena,
                    .files = files,
                    .path = id ? st_manifest_path(arena, scene_path, id) : NULL};
    st_error ignored;
    return id && st_try(try_reading, &self, &ignored) ? self.manifest : (st_manifest){0};
}

st_span st_comparable(st_arena *arena, const char *name, st_span bytes) {
    bool is_text = st_ends_with(name, ".xml") || st_ends_with(name, ".material") ||
                   st_ends_with(name, ".scene");
    return is_text ? st_without_returns(arena, bytes) : bytes;
}

const char *st_file_hash(st_arena *arena, const char *name, st_span bytes) {
    return st_hash_text(arena, st_comparable(arena, name, bytes));
}

const char *st_body_hash(st_arena *arena, st_span element) {
    return st_hash_text(arena, st_without_returns(arena, element));
}

st_span st_with_line_ends_of(st_arena *arena, st_span text, st_span old) {
    if (!old.size || !memchr(old.data, '\r', old.size))
        return text;
    st_text out = {.arena = arena};
    st_text_with_returns(&out, text);
    return st_text_span(&out);
}

const char *st_fit_for_file_name(st_arena *arena, const char *name) {
    enum { LONGEST = 60 };
    st_text clean = {.arena = arena};
    for (const char *at = name; *at && clean.size < LONGEST; at++) {
        if (isalnum((unsigned char)*at) || *at == '-' ||
            (*at == '.' && clean.size && at[-1] != '.'))
            st_text_bytes(&clean, at, 1);
        else if (clean.size && clean.data[clean.size - 1] != '_')
            st_text_add(&clean, "_");
    }
    while (clean.size && strchr("_.", clean.data[clean.size - 1]))
        clean.data[--clean.size] = '\0';
    return clean.size ? clean.data : "unnamed";
}
