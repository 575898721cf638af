// Whether a level on the disk is a .blend file's to replace.
//
// It is if the record names that .blend file, and the scene is as it was written. A .blend file
// also keeps a stamp of each level that it writes or imports, which holds when it is unsaved,
// renamed or saved elsewhere.
#pragma once

#include "native/ledger/record.h"
#include "native/plan/plan.h"

typedef struct {
    const char *objection; // why the scene must not be replaced unasked, or NULL
    bool owns_files;       // those that the record lists
    st_span scene;         // as it is on the disk, comparable; no data if there is none
} st_ownership;

// `record` may be NULL.
st_ownership st_judge_ownership(const st_plan *plan, st_xml *xml, const char *scene_path,
                                const cJSON *record);

// The same for a model, which goes by the .blend file's place alone.
st_ownership st_judge_model(const st_plan *plan, const char *mesh_path, const cJSON *record);

// Says in a new record who wrote the scene, and what.
void st_record_ownership(st_arena *arena, cJSON *record, const cJSON *old, const st_blend *blend,
                         const char *scene_path, st_span scene);

// It changes with the scene, and with any file, body or menu text that the record lists.
const char *st_level_stamp(st_arena *arena, const char *scene_path, st_span scene,
                           const cJSON *record);

// Of a file that no record lists. Several stamps are handed over with a space between them.
const char *st_file_stamp(st_arena *arena, const char *path, st_span bytes);

// The stamp of a game level that this .blend file wrote last and nobody has edited, or NULL.
const char *st_stamp_if_written_by(st_arena *arena, const st_blend *blend, const char *scene_path);

// Whether a file is there that the game loads, or would if it were whole.
bool st_is_game_level(st_arena *arena, const char *path);
