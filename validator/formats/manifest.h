// <id>_export.json and <name>_model.json: what an export wrote, and from which .blend file.
// schemas/manifest.schema.json describes each field.
#pragma once

#include "base/json.h"
#include "base/string_map.h"
#include "formats/info.h"
#include "geometry/fit.h"

enum { ST_MANIFEST_FORMAT = 2 };

typedef struct {
    const char *node;
    st_fit_method method;
    ST_LIST(mat4s) boxes;
} st_collider_choice;

// A zeroed struct stands for a manifest that is not there. Strings are NULL where they are absent.
typedef struct {
    int format;
    const char *blend_name, *blend_place;
    st_string_map main_files, files, bodies; // hashes, by name
    st_string_map merged_files; // a second hash, for a file that both sides of a merge wrote
    st_strings former_names;
    st_info_fields info;
    bool has_drawn_icon;
    st_string_map baked; // textures, by the key of their bake
    const char *light_quality, *light_sources, *light_key;
    st_string_map unlit; // for each mesh with baked light, the one that it was made from
    ST_LIST(st_collider_choice) colliders;
    const char *migrated_digest; // the digest that it had, if it was read from an older format
} st_manifest;

// Fails if a value is of the wrong type. st_read_manifest also migrates and sorts it.
st_manifest st_parse_manifest(st_arena *arena, const cJSON *json, const char *path);

st_strings st_former_names_but(st_arena *arena, const st_manifest *manifest, const char *name);

void st_sort_manifest(st_manifest *manifest);

// It has a line for each entry, in order of name, so that git can merge it.
st_span st_write_manifest(st_arena *arena, st_manifest *manifest);

// `base` is NULL if both sides made the file. Fails if they changed one entry in two ways,
// other than a hash in `files`.
st_span st_merge_manifests(st_arena *arena, const cJSON *base, const cJSON *ours,
                           const cJSON *theirs, const char *path);

// A hash of the files, the bodies and the info. Stamps in .blend files hold it, so it cannot
// change.
const char *st_manifest_digest(st_arena *arena, const st_manifest *manifest);
