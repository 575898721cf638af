// An export is staged in memory, checked by stvalidate's rules, and only then written.
#pragma once

#include "formats/manifest.h"
#include "level/level.h"
#include "native/convert/scene_path.h"
#include "native/ledger/previous.h"
#include "native/navmesh/navmesh.h"
#include "rules/config.h"
#include "rules/finding.h"

typedef struct {
    st_plan *plan;
    st_project *project; // as it was before
    const st_config *config;
    st_xml *xml;
    st_overlay *staged;
    const char *main_path;       // of the scene, or of a model's mesh
    const st_previous *previous; // NULL unless it is a level
    st_report report;
    st_strings reused, stale_bodies;
    st_plan_navmesh new_navmesh; // without triangles unless a baked navmesh had to follow the level
} st_export;

// Only the plan and the project, for work that needs no files made. Unless it is a dry run, the
// media folder is locked until the arena is cleared.
st_export st_export_begin(st_arena *arena, const st_snapshot *snapshot,
                          const st_export_options *options);

// In memory alone.
st_export st_dry_run(st_arena *arena, const st_snapshot *snapshot,
                     const st_export_options *options);

// What the last export with these options left.
st_manifest st_last_manifest(st_arena *arena, const st_export_options *options);

// The level as the game would load it from a staged export.
const st_level *st_staged_level(const st_export *export);
