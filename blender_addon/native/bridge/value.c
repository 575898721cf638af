#include "native/bridge/value.h"

#include "native/model/axes.h"

static const st_value *take(st_fields *fields, int kind, const char *what) {
    if (!fields->left || (int)fields->next->kind != kind)
        st_fail("the add-on was handed something other than %s", what);
    fields->left--;
    return fields->next++;
}

st_fields st_take_list(st_fields *fields) {
    const st_value *list = take(fields, ST_VALUE_LIST, "a list");
    return (st_fields){list->items, list->count};
}

bool st_take_none(st_fields *fields) {
    return fields->left && fields->next->kind == ST_VALUE_NONE &&
           take(fields, ST_VALUE_NONE, "None");
}

// Far past any real scene, and small enough that products of a few stay finite.
static bool is_in_range(double number) {
    return fabs(number) <= 1e12;
}

float st_take_number(st_fields *fields) {
    double number = take(fields, ST_VALUE_NUMBER, "a number")->number;
    if (!is_in_range(number))
        st_fail("a number is NaN, infinite or absurdly large");
    return (float)number;
}

bool st_take_flag(st_fields *fields) {
    return st_take_number(fields) != 0;
}

uint32_t st_take_index(st_fields *fields, size_t limit) {
    double number = take(fields, ST_VALUE_NUMBER, "an index")->number;
    if (!(number >= 0 && number < (double)limit && number < ST_NONE))
        st_fail("the add-on was handed an index that is out of range");
    return (uint32_t)number;
}

uint32_t st_take_optional_index(st_fields *fields, size_t limit) {
    return st_take_none(fields) ? ST_NONE : st_take_index(fields, limit);
}

const char *st_take_text(st_fields *fields) {
    return take(fields, ST_VALUE_TEXT, "text")->text;
}

const char *st_take_optional_text(st_fields *fields) {
    return st_take_none(fields) ? NULL : st_take_text(fields);
}

st_strings st_take_strings(st_arena *arena, st_fields *fields) {
    st_strings strings = {0};
    for (st_fields list = st_take_list(fields); list.left;)
        ST_PUSH(arena, strings, st_take_text(&list));
    return strings;
}

void st_take_numbers(st_fields *fields, float *values, size_t count) {
    st_fields list = st_take_list(fields);
    for (size_t i = 0; i < count; i++)
        values[i] = st_take_number(&list);
}

vec3s st_take_vector(st_fields *fields) {
    vec3s vector;
    st_take_numbers(fields, vector.raw, 3);
    return vector;
}

mat4s st_take_matrix(st_fields *fields) {
    st_fields rows = st_take_list(fields);
    mat4s transposed;
    for (int i = 0; i < 4; i++)
        st_take_numbers(&rows, transposed.raw[i], 4);
    return glms_mat4_transpose(transposed);
}

st_span st_take_bytes(st_fields *fields) {
    const st_value *array = take(fields, ST_VALUE_ARRAY, "bytes");
    return (st_span){array->data, array->count};
}

static const void *take_array(st_fields *fields, const char *formats, size_t width, size_t *count) {
    const st_value *array = take(fields, ST_VALUE_ARRAY, "an array");
    *count = array->count / (4 * width);
    if (!array->format || !strchr(formats, array->format) || array->count % (4 * width) ||
        (array->count && (uintptr_t)array->data % 4) || array->count / 4 >= ST_NONE)
        st_fail("the add-on was handed an array of the wrong type or length");
    return array->data;
}

const void *st_take_floats(st_fields *fields, size_t width, size_t *count) {
    const float *values = take_array(fields, "f", width, count);
    int wrong = 0;
    for (size_t i = 0; i < *count * width; i++)
        wrong |= !is_in_range(values[i]);
    if (wrong)
        st_fail("a coordinate is NaN, infinite or absurdly large");
    return values;
}

const uint32_t *st_take_indices(st_fields *fields, size_t width, size_t limit, size_t *count) {
    const uint32_t *indices = take_array(fields, "Ii", width, count);
    int wrong = 0;
    for (size_t i = 0; i < *count * width; i++)
        wrong |= indices[i] >= limit;
    if (wrong)
        st_fail("an index is out of range");
    return indices;
}

void st_reply_array(st_reply *reply, cJSON *parent, const char *key, char format, const void *data,
                    size_t size) {
    cJSON *reference = st_json_array(st_json_object(parent, key), "$array");
    st_json_string(reply->arena, reference, NULL, (char[]){format, '\0'});
    st_json_number(reference, NULL, (double)reply->bytes.size);
    st_text_bytes(&reply->bytes, data, size);
    st_json_number(reference, NULL, (double)reply->bytes.size);
}

void st_reply_strings(st_reply *reply, cJSON *parent, const char *key, const st_strings *strings) {
    cJSON *list = st_json_array(parent, key);
    ST_EACH (string, *strings)
        st_json_string(reply->arena, list, NULL, *string);
}

void st_reply_point(cJSON *parent, const char *key, vec3s point) {
    cJSON *list = st_json_array(parent, key);
    for (int i = 0; i < 3; i++)
        st_json_number(list, NULL, st_to_blender(point).raw[i]);
}

void st_reply_points(st_reply *reply, cJSON *parent, const char *key, const vec3s *points,
                     size_t count) {
    vec3s *turned = ST_ARRAY(reply->arena, vec3s, count);
    for (size_t i = 0; i < count; i++)
        turned[i] = st_to_blender(points[i]);
    st_reply_array(reply, parent, key, 'f', turned, count * sizeof *turned);
}

void st_reply_triangles(st_reply *reply, cJSON *parent, const st_triangles *mesh) {
    st_reply_points(reply, parent, "positions", mesh->vertices, mesh->vertex_count);
    st_reply_array(reply, parent, "corners", 'i', mesh->indices,
                   3 * mesh->triangle_count * sizeof(uint32_t));
}
