// cJSON, owned by an arena, failing when memory runs out.
#pragma once

#include "base/text.h"

#include <cjson/cJSON.h>

// Fails, with `path` and the line, unless `file` is JSON.
const cJSON *st_json_parse(st_arena *arena, st_span file, const char *path);

// For a file of our own, whose strings may be any bytes. NULL unless it is JSON.
const cJSON *st_json_parse_bytes(st_arena *arena, st_span file);

cJSON *st_json_root(st_arena *arena);

// Each adds to an object, or to an array if `key` is NULL.
cJSON *st_json_object(cJSON *parent, const char *key);
cJSON *st_json_array(cJSON *parent, const char *key);
// NULL is written as null.
void st_json_string(st_arena *arena, cJSON *parent, const char *key, const char *value);
// The same without making it valid UTF-8, as a file's name need not be.
void st_json_bytes(cJSON *parent, const char *key, const char *value);
// Rounded to thousandths. What is not finite is written as null.
void st_json_number(cJSON *parent, const char *key, double value);
// The same, to millionths.
void st_json_precise_number(cJSON *parent, const char *key, double value);
void st_json_bool(cJSON *parent, const char *key, bool value);

void st_text_json(st_text *text, const cJSON *root);
