// The files that an export writes: their names, their hashes, and the manifest that lists them.
#pragma once

#include "files/files.h"
#include "formats/manifest.h"

#define ST_MANIFEST_SUFFIX "_export.json"

#define ST_SCRIPT_HEADING                                                                          \
    "// Exported from Blender. Once edited, this file is left alone and no longer used.\n"

// `main_path` is a scene's, or a model's mesh's.
const char *st_manifest_path(st_arena *arena, const char *main_path, const char *prefix);

// Zeroed if there is none. Fails if it is damaged, or from a later release.
st_manifest st_read_manifest(st_arena *arena, st_files *files, const char *path);

// A game level's. Zeroed if there is none that can be read.
st_manifest st_try_read_manifest(st_arena *arena, st_files *files, const char *scene_path);

// Git may change a text's line ends, which is no edit. A file's name tells whether it is a text.
st_span st_comparable(st_arena *arena, const char *name, st_span bytes);
const char *st_file_hash(st_arena *arena, const char *name, st_span bytes);

// Of a body's element in the catalog.
const char *st_body_hash(st_arena *arena, st_span element);

// Gives a text Windows line ends if `old` has them.
st_span st_with_line_ends_of(st_arena *arena, st_span text, st_span old);

// What a name becomes in a file's: it keeps letters, digits and a little punctuation.
const char *st_fit_for_file_name(st_arena *arena, const char *name);
