// Which files in the media folder a level's export wrote, and so may write again.
//
// A file is the level's own if its <id>_export.json lists it, it has not been edited since, and no
// other level has come to use it. Any other file is never replaced: the export takes another name.
#pragma once

#include "base/json.h"
#include "write/listing.h"

typedef struct st_ledger st_ledger;

// A dry run writes nothing, so it does not look at what other levels use.
st_ledger *st_ledger_open(st_overlay *staged, st_project *project, st_xml *xml,
                          const char *scene_path, const char *prefix, bool is_dry_run);

// Whether the last export wrote the file of this bare name.
bool st_ledger_lists(const st_ledger *ledger, const char *name);

// Stages a file in a folder of the media. Returns false if its name is not the level's to use.
bool st_ledger_put(st_ledger *ledger, const char *folder, const char *name, st_span bytes);

// A drawn icon follows the level, until one is rendered or someone edits it.
typedef enum { ST_RENDERED_ICON, ST_DRAWN_ICON } st_icon_origin;

bool st_ledger_wants_drawn_icon(st_ledger *ledger);
bool st_ledger_put_icon(st_ledger *ledger, st_span png, st_icon_origin origin);

// The `attempt`th name for a file: <prefix>_<stem><ending>, then with _2, _3 and so on.
// `stem` may be NULL.
const char *st_ledger_name(const st_ledger *ledger, const char *stem, const char *ending,
                           size_t attempt);

// Stages the bytes under the first name that may be written, and returns it. Equal bytes share one.
const char *st_ledger_add(st_ledger *ledger, const char *folder, const char *stem,
                          const char *ending, st_span bytes);

// The level's own bodies in the catalog go by the same rules as its files. `text` is an element.
st_strings st_ledger_old_bodies(const st_ledger *ledger);
bool st_ledger_wrote_body(const st_ledger *ledger, const char *name, st_span text);
bool st_ledger_others_use_body(st_ledger *ledger, const char *name);
// Takes a body for one that the last export wrote.
void st_ledger_adopt_body(st_ledger *ledger, const char *name, st_span text);
// From this call on, the ledger lists only the bodies that are added.
void st_ledger_start_bodies(st_ledger *ledger);
void st_ledger_add_body(st_ledger *ledger, const char *name, st_span text);

// Whether the last export was by a release that kept no list of bodies.
bool st_ledger_predates_bodies(const st_ledger *ledger);

// What a designer chose for an object's collider, which no other file tells an import. The first
// returns a record to fill; the second all of them by name, or NULL.
cJSON *st_ledger_add_choice(st_ledger *ledger, const char *object);
const cJSON *st_recorded_choices(st_arena *arena, st_files *files, const char *scene_path);

// Leaves out the fields that are as the last export gave them, so that later edits by hand stay.
st_info_fields st_ledger_changed_info(st_ledger *ledger, st_info_fields fields,
                                      const st_info *held);

// A level's name and description as they were typed. Each is NULL if no typing would give the
// file's.
st_info_fields st_typed_info(st_arena *arena, st_files *files, const char *scene_path,
                             const st_info *held);

// Stages the ledger itself, and returns the paths of the level's own files that it no longer needs.
st_strings st_ledger_close(st_ledger *ledger);

// Keeps letters, digits and a little punctuation.
const char *st_clean_file_name(st_arena *arena, const char *name);
