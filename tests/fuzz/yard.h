// The level "yard" and a rigged model, held in memory, so that no input waits for a disk.
#pragma once

#include "rules/check.h"

#define YARD "/none/media/"
#define YARD_SCENE YARD "levels/yard_scene.xml"
#define YARD_CATALOG YARD "levels/" ST_CATALOG_FILE
#define YARD_NAVMESH YARD "yard.mesh.xml"

// The yard's files, with this one put in.
st_overlay *yard_with(st_arena *arena, const char *path, st_span bytes);

// A project that has read nothing yet.
st_project *yard_project(st_arena *arena, st_files *files, st_dialect dialect);

// One that keeps what it has read for later inputs. So `path` must be a scene, which it never
// keeps.
st_project *yard_project_for_scene(const char *path, st_span bytes, st_dialect dialect);

// A parser that keeps its DTDs for later inputs, as it does for the files of a folder.
st_xml *yard_xml(void);

// Runs one file's rules, and not those of the files that it uses. A backdrop is spared the play.
st_report yard_check(st_arena *arena, st_project *project,
                     void (*rules)(st_check *, const char *path), const char *path,
                     bool is_backdrop);
