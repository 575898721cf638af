// Whether a level, a scene for Ogre or a model on the disk is a .blend file's to replace.
//
// It is if the manifest names that .blend file, and the main file is as it was written. A .blend
// file also keeps a stamp of all that it exports and each level that it imports, which holds when
// it is unsaved, renamed or saved elsewhere.
#pragma once

#include "level/own_files.h"
#include "native/plan/plan.h"

typedef struct {
    const char *objection; // why the main file must not be replaced unasked, or NULL
    bool owns_files;       // those that the manifest lists
    bool has_stamp;        // of the level just as it is
    const char *hash;      // of the main file on the disk, or NULL if there is none
} st_ownership;

st_ownership st_judge_ownership(const st_plan *plan, st_xml *xml, const char *main_path,
                                const st_manifest *manifest);

// Says in a new manifest which .blend file wrote the main file of this name and hash.
void st_sign_manifest(st_arena *arena, st_manifest *new, const st_manifest *old,
                      const st_blend *blend, const char *name, const char *hash);

// It changes with the main file's hash, and with any file, body or menu text in the manifest.
const char *st_export_stamp(st_arena *arena, const char *hash, const st_manifest *manifest);

// The same, of a level as these files have it.
const char *st_level_stamp(st_arena *arena, st_files *files, const char *scene_path);

// Of a file that no manifest lists. Several stamps are handed over with a space between them.
const char *st_file_stamp(st_arena *arena, const char *path, st_span bytes);

// The stamp of a game level that this .blend file wrote last and nobody has edited, or NULL.
const char *st_stamp_if_written_by(st_arena *arena, const st_blend *blend, const char *scene_path);

// Whether a file is there that the game loads, or would if it were whole.
bool st_is_game_level(st_arena *arena, const char *path);
