// All that the validator knows of what older releases exported. Whether such a level is a .blend
// file's own is judged in the add-on, by native/ledger/migration.h.
//
// Format 1 has two shapes. Release 1.0 listed only the files and the info. The next release had all
// that format 2 has, but some of it under other keys, or only in the order of its entries.
#pragma once

#include "formats/manifest.h"
#include "level/project.h"
#include "xml/entries.h"

// Brings a manifest that has just been parsed from `json` up to date. One of release 1.0 stays in
// format 1, since only the next export can say what it lacks.
void st_migrate_manifest(st_arena *arena, st_manifest *manifest, const cJSON *json);

// The hashes of a level's own bodies, by name. Release 1.0 gave each chunk a body,
// <id>_blocks<number>, and listed none: those count that show no sign of an edit.
st_string_map st_listed_bodies(st_arena *arena, const st_manifest *manifest, st_project *project,
                               st_xml *xml, const st_entries *catalog_file, const char *scene_path);

// All that comes before the number in the names of those bodies, for a level with this id.
const char *st_body_prefix(st_arena *arena, const st_manifest *manifest, const char *id);
