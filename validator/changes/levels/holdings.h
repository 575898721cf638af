// The assets and bodies that are one level's alone, and so go where it goes.
#pragma once

#include "level/own_files.h"
#include "level/uses.h"
#include "xml/entries.h"

typedef struct {
    const char *id, *scene_path, *info_path, *manifest_path;
    st_manifest manifest;
    st_strings files; // bare names, sorted
    st_strings bodies;
    st_strings notes; // on those that would be its own, but must stay
} st_holdings;

// A rename loses nothing, so it also takes what a person made or edited for this level.
typedef enum { ST_FOR_RENAME, ST_FOR_REMOVAL } st_purpose;

// Fails if a file that might use them cannot be read. `spared` are paths.
st_holdings st_holdings_of(st_arena *arena, st_project *project, st_xml *xml, const char *id,
                           st_purpose purpose, const st_strings *spared);

// The bare names that the game's code asks for, with the config's enemies, and those in the
// manifests of all levels but one.
st_strings st_needed_without_scenes(st_arena *arena, st_project *project, const char *except_id);

// Whether the level of a manifest or an info file, which is in the levels folder, is gone.
bool st_is_left_over(st_arena *arena, st_project *project, const char *name);

// Of a name in the media folder. A navmesh is read from its top, whatever namesakes it has below.
const char *st_asset_path(st_arena *arena, st_project *project, const char *name);

// What follows the id in the name of a file that is named after it, such as "_wall.mesh", or NULL.
const char *st_past_id(st_arena *arena, const char *name, const char *id);
