#include "formats/manifest.h"

#include "base/unicode.h"

// A box is the three upper rows of its matrix.
enum { BOX_NUMBERS = 12 };

// The objects of strings, in the order that they are written. One with a key is a string in the
// struct, and one without is a whole st_string_map.
static const struct {
    const char *section, *key;
    size_t offset;
} fields[] = {
    {"blend", "name", offsetof(st_manifest, blend_name)},
    {"blend", "place", offsetof(st_manifest, blend_place)},
    {"main_files", NULL, offsetof(st_manifest, main_files)},
    {"info", "name", offsetof(st_manifest, info.name)},
    {"info", "description", offsetof(st_manifest, info.description)},
    {"info", "song", offsetof(st_manifest, info.song)},
    {"files", NULL, offsetof(st_manifest, files)},
    {"bodies", NULL, offsetof(st_manifest, bodies)},
    {"baked", NULL, offsetof(st_manifest, baked)},
    {"light", "quality", offsetof(st_manifest, light_quality)},
    {"light", "sources", offsetof(st_manifest, light_sources)},
    {"light", "key", offsetof(st_manifest, light_key)},
    {"unlit", NULL, offsetof(st_manifest, unlit)},
};

#define FIELD_OF(manifest, i, type) ((type *)(void *)((char *)(manifest) + fields[i].offset))

typedef struct {
    st_arena *arena;
    const char *path;
} reader;

static void require(const reader *self, bool holds, const char *key) {
    if (!holds)
        st_fail("%s: \"%s\" is not as an export writes it: restore the file, or delete it",
                self->path, key);
}

// NULL if it is absent.
static const cJSON *member(const reader *self, const cJSON *object, const char *key, int types) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    require(self, !found || found->type & types, key);
    return found;
}

static void read_fields(const reader *self, const cJSON *json, st_manifest *manifest) {
    for (size_t i = 0; i < ST_COUNT(fields); i++) {
        const cJSON *section = member(self, json, fields[i].section, cJSON_Object), *entry;
        cJSON_ArrayForEach (entry, section) {
            require(self, cJSON_IsString(entry), entry->string);
            if (!fields[i].key)
                st_string_map_add(self->arena, FIELD_OF(manifest, i, st_string_map), entry->string,
                                  entry->valuestring);
            else if (st_equal(entry->string, fields[i].key))
                *FIELD_OF(manifest, i, const char *) = entry->valuestring;
        }
    }
}

static st_collider_choice read_choice(const reader *self, const cJSON *json) {
    st_collider_choice choice = {.node = json->string};
    const char *shape = cJSON_GetStringValue(member(self, json, "shape", cJSON_String));
    require(self, shape, choice.node);
    while (!st_equal(shape, st_fit_method_names[choice.method]))
        require(self, st_fit_method_names[++choice.method], choice.node);
    const cJSON *boxes = member(self, json, "boxes", cJSON_Array), *box;
    cJSON_ArrayForEach (box, boxes) {
        require(self, cJSON_GetArraySize(box) == BOX_NUMBERS, choice.node);
        mat4s matrix = glms_mat4_identity();
        for (int i = 0; i < BOX_NUMBERS; i++) {
            const cJSON *number = cJSON_GetArrayItem(box, i);
            require(self, cJSON_IsNumber(number) || cJSON_IsNull(number), choice.node);
            float value = (float)number->valuedouble;
            matrix.raw[i % 4][i / 4] = isfinite(value) ? value : 0;
        }
        ST_PUSH(self->arena, choice.boxes, matrix);
    }
    return choice;
}

st_manifest st_parse_manifest(st_arena *arena, const cJSON *json, const char *path) {
    const reader *self = &(reader){arena, path};
    const cJSON *format = member(self, json, "format", cJSON_Number), *each;
    require(self, format && format->valueint > 0 && format->valuedouble == format->valueint,
            "format");
    if (format->valueint > ST_MANIFEST_FORMAT)
        st_fail("%s was not written by this version of the add-on: update the add-on, or delete "
                "that file",
                path);
    const cJSON *files = member(self, json, "files", cJSON_Object);
    require(self, files, "files");
    st_manifest read = {.format = format->valueint,
                        .has_drawn_icon = cJSON_IsTrue(
                            member(self, json, "has_drawn_icon", cJSON_True | cJSON_False))};
    read_fields(self, json, &read);
    cJSON_ArrayForEach (each, files)
        if (!st_equal(each->valuestring, st_string_map_get(&read.files, each->string)))
            st_string_map_add(arena, &read.merged_files, each->string, each->valuestring);
    const cJSON *names = member(self, json, "former_names", cJSON_Array),
                *colliders = member(self, json, "colliders", cJSON_Object);
    cJSON_ArrayForEach (each, names) {
        require(self, cJSON_IsString(each), "former_names");
        ST_PUSH(arena, read.former_names, each->valuestring);
    }
    cJSON_ArrayForEach (each, colliders)
        ST_PUSH(arena, read.colliders, read_choice(self, each));
    return read;
}

st_strings st_former_names_but(st_arena *arena, const st_manifest *manifest, const char *name) {
    st_strings others = {0};
    ST_EACH (each, manifest->former_names)
        if (!st_equal(*each, name))
            ST_PUSH(arena, others, *each);
    return others;
}

static int compare_choices(const void *a, const void *b) {
    return strcmp(((const st_collider_choice *)a)->node, ((const st_collider_choice *)b)->node);
}

void st_sort_manifest(st_manifest *manifest) {
    for (size_t i = 0; i < ST_COUNT(fields); i++)
        if (!fields[i].key)
            st_string_map_sort(FIELD_OF(manifest, i, st_string_map));
    st_strings_sort(&manifest->former_names);
    ST_SORT(manifest->colliders, compare_choices);
}

// A section is made with its first entry, so an empty one is left out.
static cJSON *section_of(cJSON *root, const char *key, cJSON *(*make)(cJSON *, const char *)) {
    cJSON *section = cJSON_GetObjectItemCaseSensitive(root, key);
    return section ? section : make(root, key);
}

static void write_fields(st_arena *arena, cJSON *root, st_manifest *manifest) {
    for (size_t i = 0; i < ST_COUNT(fields); i++) {
        const char *section = fields[i].section, *key = fields[i].key;
        if (!key)
            ST_EACH (entry, *FIELD_OF(manifest, i, st_string_map))
                st_json_string(arena, section_of(root, section, st_json_object), entry->key,
                               entry->value);
        else if (*FIELD_OF(manifest, i, const char *))
            st_json_string(arena, section_of(root, section, st_json_object), key,
                           *FIELD_OF(manifest, i, const char *));
    }
    cJSON *files = section_of(root, "files", st_json_object);
    ST_EACH (entry, manifest->merged_files)
        st_json_string(arena, files, entry->key, entry->value);
}

static void write_choice(st_arena *arena, cJSON *colliders, const st_collider_choice *choice) {
    cJSON *json = st_json_object(colliders, choice->node), *boxes = st_json_array(json, "boxes");
    st_json_string(arena, json, "shape", st_fit_method_names[choice->method]);
    ST_EACH (box, choice->boxes) {
        cJSON *numbers = st_json_array(boxes, NULL);
        for (int i = 0; i < BOX_NUMBERS; i++)
            st_json_precise_number(numbers, NULL, box->raw[i % 4][i / 4]);
    }
}

st_span st_write_manifest(st_arena *arena, st_manifest *manifest) {
    ST_ASSERT(manifest->format);
    st_sort_manifest(manifest);
    cJSON *root = st_json_root(arena);
    st_json_number(root, "format", manifest->format);
    ST_EACH (name, manifest->former_names)
        st_json_string(arena, section_of(root, "former_names", st_json_array), NULL, *name);
    if (manifest->has_drawn_icon)
        st_json_bool(root, "has_drawn_icon", true);
    write_fields(arena, root, manifest);
    ST_EACH (choice, manifest->colliders)
        write_choice(arena, section_of(root, "colliders", st_json_object), choice);
    st_text text = {.arena = arena};
    st_text_json(&text, root);
    return st_text_span(&text);
}

const char *st_manifest_digest(st_arena *arena, const st_manifest *manifest) {
    st_text text = {.arena = arena};
    ST_EACH (file, manifest->files)
        st_text_format(&text, "%s=%s\n", file->key, file->value);
    ST_EACH (body, manifest->bodies)
        st_text_format(&text, "%s=%s\n", body->key, body->value);
    st_info_fields info = manifest->info;
    if (info.name && info.description && info.song)
        st_text_format(&text, "name=%s\ndescription=%s\nsong=%s\n", st_valid_utf8(arena, info.name),
                       st_valid_utf8(arena, info.description), st_valid_utf8(arena, info.song));
    return st_hash_text(arena, st_text_span(&text));
}
