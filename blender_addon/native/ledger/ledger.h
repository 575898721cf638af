// Which files in the media folder an export wrote, and so may write again. "Level" here also stands
// for a scene for Ogre and for a model, and the "main file" is its scene or its mesh.
//
// A file is the level's own if its manifest lists it, it has not been edited since, and nothing
// else has come to use it. Any other file is never replaced: the export takes another name.
#pragma once

#include "native/ledger/ownership.h"

typedef struct st_ledger st_ledger;

// A dry run writes nothing, so it asks neither whose level is there nor what others use.
st_ledger *st_ledger_open(st_plan *plan, st_overlay *staged, st_project *project, st_xml *xml,
                          const char *main_path, const char *prefix);

// For a model. It replaces what is there, and says so if that is someone else's work. A
// skeleton that another mesh uses stays, and the new one takes another name, which is returned.
const char *st_ledger_put_skeleton(st_ledger *ledger, st_span bytes);

// As the last export left it.
const st_manifest *st_old_manifest(const st_ledger *ledger);

// The ledger lists the files in it. Those who stage bodies, bakes and colliders list their own.
st_manifest *st_new_manifest(st_ledger *ledger);

st_ownership st_ledger_ownership(const st_ledger *ledger);

// The level goes on using a file as it is, so it is neither replaced nor removed.
void st_ledger_pin(st_ledger *ledger, const char *name);
// The same for all its scripts and textures.
void st_ledger_pin_looks(st_ledger *ledger);

// Whether the file of this bare name is still as the last export wrote it.
bool st_ledger_wrote(st_ledger *ledger, const char *name);

// Whether the last export wrote the file of this bare name.
bool st_ledger_lists(const st_ledger *ledger, const char *name);

// Stages a file in a folder of the media. Returns false if its name is not the level's to use.
bool st_ledger_put(st_ledger *ledger, const char *folder, const char *name, st_span bytes);

// For a file that the level came with, which no manifest lists: it is known by a stamp from its
// import. Stages new bytes for it, or keeps it if they have no data. Returns false if it may not be
// replaced.
bool st_ledger_put_inherited(st_ledger *ledger, const char *path, st_span bytes);

// A drawn icon follows the level, until one is rendered or someone edits it.
typedef enum { ST_RENDERED_ICON, ST_DRAWN_ICON } st_icon_origin;

bool st_ledger_wants_drawn_icon(st_ledger *ledger);
bool st_ledger_put_icon(st_ledger *ledger, st_span png, st_icon_origin origin);

// Stages the bytes under the first name that may be written, and returns it. Equal bytes share one.
const char *st_ledger_add(st_ledger *ledger, const char *folder, const char *stem,
                          const char *ending, st_span bytes);

// The slow part of st_ledger_add, which many threads may do at once: hashing and comparing.
typedef struct {
    st_span bytes;
    const char *hash;
    const char *twin; // the name of one of the level's files that has these very bytes, or NULL
} st_new_file;

st_new_file st_ledger_examine(const st_ledger *ledger, st_arena *arena, const char *ending,
                              st_span bytes);
const char *st_ledger_add_examined(st_ledger *ledger, const char *folder, const char *stem,
                                   const char *ending, const st_new_file *file);

// The level's own bodies in the catalog go by the same rules as its files.
bool st_ledger_others_use_body(st_ledger *ledger, const char *name);
void st_ledger_pin_body(st_ledger *ledger, const char *name);

typedef struct {
    st_strings stale;      // the paths of the level's own files that it no longer needs
    const char *objection; // why the scene must not be replaced unasked, or NULL
    const char *stamp;     // of the level as it is staged
    bool is_routine;       // it replaces only what this .blend file's last export wrote
} st_closed_ledger;

// Stages the main file, and then the manifest. An imported level gets none until
// there is something to list.
st_closed_ledger st_ledger_close(st_ledger *ledger, st_span bytes);
