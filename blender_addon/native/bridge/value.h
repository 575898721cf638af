// Python's arguments as plain C, and the reply. Every reader checks what it is given and fails
// otherwise: a crash here would cost a designer unsaved work.
#pragma once

#include "base/json.h"
#include "geometry/vector.h"

typedef struct st_value {
    enum { ST_VALUE_NONE, ST_VALUE_NUMBER, ST_VALUE_TEXT, ST_VALUE_ARRAY, ST_VALUE_LIST } kind;
    char format;  // of an array, as in Python's struct module: f, I, i or B
    size_t count; // of a list's items, or of an array's bytes
    union {
        double number;
        const char *text;
        const void *data;
        struct st_value *items;
    };
} st_value;

// A list that is read from the front.
typedef struct {
    const st_value *next;
    size_t left;
} st_fields;

st_fields st_take_list(st_fields *fields);
// Takes the next field if it is None.
bool st_take_none(st_fields *fields);
// Always finite.
float st_take_number(st_fields *fields);
bool st_take_flag(st_fields *fields);
// A whole number below `limit`.
uint32_t st_take_index(st_fields *fields, size_t limit);
// The same, or ST_NONE for None.
uint32_t st_take_optional_index(st_fields *fields, size_t limit);
const char *st_take_text(st_fields *fields);
const char *st_take_optional_text(st_fields *fields);
st_strings st_take_strings(st_arena *arena, st_fields *fields);
void st_take_numbers(st_fields *fields, float *values, size_t count);
vec3s st_take_vector(st_fields *fields);
// From four rows.
mat4s st_take_matrix(st_fields *fields);
st_span st_take_bytes(st_fields *fields);

// An array of records of `width` finite floats.
const void *st_take_floats(st_fields *fields, size_t width, size_t *count);
// An array of records of `width` indices, each below `limit`.
const uint32_t *st_take_indices(st_fields *fields, size_t width, size_t limit, size_t *count);

// JSON, with arrays kept aside as bytes.
typedef struct {
    st_arena *arena;
    cJSON *root;
    st_text bytes;
} st_reply;

void st_reply_array(st_reply *reply, cJSON *parent, const char *key, char format, const void *data,
                    size_t size);
void st_reply_strings(st_reply *reply, cJSON *parent, const char *key, const st_strings *strings);
// Points of the game's, as an array in Blender's axes.
void st_reply_points(st_reply *reply, cJSON *parent, const char *key, const vec3s *points,
                     size_t count);
// A point of the game's, in Blender's axes.
void st_reply_point(cJSON *parent, const char *key, vec3s point);
// As "positions" and "corners".
void st_reply_triangles(st_reply *reply, cJSON *parent, const st_triangles *mesh);
