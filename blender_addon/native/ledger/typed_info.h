// A level's name, description and song can be changed in Blender and in its info file. The manifest
// has them as they were last exported, which tells who changed what.
#pragma once

#include "formats/manifest.h"
#include "native/records/records.h"

// Leaves out the fields that were not changed in Blender, so that edits by hand stay.
st_info_fields st_changed_info(st_arena *arena, const st_manifest *manifest,
                               const st_export_options *options, const st_info *held);

// The name and description as they were typed. Each is NULL if no typing would give the file's.
st_info_fields st_typed_info(st_arena *arena, const st_manifest *manifest, const st_info *held);
