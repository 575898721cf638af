#include "base/json.h"

#include "base/conflict.h"
#include "base/unicode.h"

#include <math.h>

static void delete_json(void *root) {
    cJSON_Delete(root);
}

const cJSON *st_json_parse(st_arena *arena, st_span file, const char *path) {
    enum { LARGEST = 16 << 20 };
    if (!file.data || file.size > LARGEST)
        st_fail("%s: cannot be read, or is past the limit of %d MB", path, LARGEST >> 20);
    const char *text = st_copy(arena, st_decode(arena, file)), *end = text;
    cJSON *root = cJSON_ParseWithOpts(text, &end, true);
    if (root) {
        st_defer(arena, delete_json, root);
        return root;
    }
    uint32_t conflict = st_conflict_line(st_span_of(text));
    if (conflict)
        st_fail("%s:%u: " ST_CONFLICT_MESSAGE "; finish the merge", path, conflict);
    size_t line = 1;
    for (const char *at = text; at < end; at++)
        line += *at == '\n';
    st_fail("%s:%zu: this is not valid JSON, which has straight double quotes, and no comments or "
            "trailing commas",
            path, line);
}

const cJSON *st_json_parse_bytes(st_arena *arena, st_span file) {
    cJSON *root = cJSON_ParseWithLength(file.data, file.size);
    st_defer(arena, delete_json, root);
    return root;
}

cJSON *st_json_root(st_arena *arena) {
    cJSON *root = st_allocated(cJSON_CreateObject());
    st_defer(arena, delete_json, root);
    return root;
}

static cJSON *add(cJSON *parent, const char *key, cJSON *item) {
    if (key ? cJSON_AddItemToObject(parent, key, item) : cJSON_AddItemToArray(parent, item))
        return item;
    cJSON_Delete(item);
    return st_allocated(NULL);
}

cJSON *st_json_object(cJSON *parent, const char *key) {
    return add(parent, key, cJSON_CreateObject());
}

cJSON *st_json_array(cJSON *parent, const char *key) {
    return add(parent, key, cJSON_CreateArray());
}

void st_json_bytes(cJSON *parent, const char *key, const char *value) {
    add(parent, key, value ? cJSON_CreateString(value) : cJSON_CreateNull());
}

void st_json_string(st_arena *arena, cJSON *parent, const char *key, const char *value) {
    st_json_bytes(parent, key, value ? st_valid_utf8(arena, value) : NULL);
}

static void add_rounded(cJSON *parent, const char *key, double value, double steps) {
    add(parent, key,
        isfinite(value) ? cJSON_CreateNumber(round(value * steps) / steps + 0.0)
                        : cJSON_CreateNull());
}

void st_json_number(cJSON *parent, const char *key, double value) {
    add_rounded(parent, key, value, 1e3);
}

void st_json_precise_number(cJSON *parent, const char *key, double value) {
    add_rounded(parent, key, value, 1e6);
}

void st_json_bool(cJSON *parent, const char *key, bool value) {
    add(parent, key, cJSON_CreateBool(value));
}

void st_text_json(st_text *text, const cJSON *root) {
    char *printed = st_allocated(cJSON_Print(root));
    st_defer(text->arena, cJSON_free, printed);
    st_text_add(text, printed);
    st_text_add(text, "\n");
}
