// <id>_export.json, as the last export left it.
#pragma once

#include "base/json.h"
#include "files/files.h"

#define ST_RECORD_SUFFIX "_export.json"

#define ST_SCRIPT_HEADING                                                                          \
    "// Exported from Blender. Once edited, this file is left alone and no longer used.\n"

enum { ST_RECORD_FORMAT = 1 };

const char *st_record_path(st_arena *arena, const char *scene_path, const char *prefix);

// NULL if there is none. Fails if it is damaged, or from a later release.
const cJSON *st_read_record(st_arena *arena, st_files *files, const char *path);

// A game level's, for an import: NULL if there is none that can be read.
const cJSON *st_glance_at_record(st_arena *arena, st_files *files, const char *scene_path);

// A text in one of its objects, or NULL.
const char *st_recorded(const cJSON *record, const char *object, const char *key);

// Git may change a text's line ends, which is no edit. A file's name tells whether it is one.
st_span st_comparable(st_arena *arena, const char *name, st_span bytes);
const char *st_recorded_hash(st_arena *arena, st_span comparable);

// Of a body's element in the catalog.
const char *st_recorded_body_hash(st_arena *arena, st_span element);

// What a name becomes in a file's: it keeps letters, digits and a little punctuation.
const char *st_fit_for_file_name(st_arena *arena, const char *name);
