#include "level/record.h"

#include "base/path.h"
#include "level/layout.h"

#include <ctype.h>

const char *st_record_path(st_arena *arena, const char *scene_path, const char *prefix) {
    return st_path_join(arena, st_path_folder(arena, scene_path),
                        st_format(arena, "%s" ST_RECORD_SUFFIX, prefix));
}

const cJSON *st_read_record(st_arena *arena, st_files *files, const char *path) {
    if (!files->exists(files, path))
        return NULL;
    const cJSON *record = st_json_parse(arena, st_files_read(files, arena, path), path);
    if (cJSON_GetNumberValue(cJSON_GetObjectItem(record, "format")) != ST_RECORD_FORMAT)
        st_fail("%s was not written by this version of the add-on: update the add-on, or delete "
                "that file",
                path);
    return record;
}

typedef struct {
    st_arena *arena;
    st_files *files;
    const char *path;
    const cJSON *record;
} glance;

static void take_glance(void *context) {
    glance *self = context;
    self->record = st_read_record(self->arena, self->files, self->path);
}

const cJSON *st_glance_at_record(st_arena *arena, st_files *files, const char *scene_path) {
    const char *id = st_level_id(arena, scene_path);
    glance self = {
        .arena = arena, .files = files, .path = id ? st_record_path(arena, scene_path, id) : NULL};
    st_error ignored;
    return id && st_try(take_glance, &self, &ignored) ? self.record : NULL;
}

const char *st_recorded(const cJSON *record, const char *object, const char *key) {
    return cJSON_GetStringValue(
        cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(record, object), key));
}

st_span st_comparable(st_arena *arena, const char *name, st_span bytes) {
    bool is_text = st_ends_with(name, ".xml") || st_ends_with(name, ".material") ||
                   st_ends_with(name, ".scene");
    return is_text ? st_without_returns(arena, bytes) : bytes;
}

const char *st_recorded_hash(st_arena *arena, st_span comparable) {
    return st_format(arena, "%016llx", (unsigned long long)st_hash(comparable, 0));
}

const char *st_recorded_body_hash(st_arena *arena, st_span element) {
    return st_recorded_hash(arena, st_without_returns(arena, element));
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
