// What the ledger's own source files share.
#pragma once

#include "level/uses.h"
#include "native/ledger/ledger.h"

struct st_ledger {
    st_arena *arena;
    st_plan *plan;
    st_overlay *staged;
    st_project *project;
    st_xml *xml;
    const char *main_path, *manifest_path, *prefix;
    const char *icon; // its bare name; empty for a model
    st_manifest old, new;
    st_ownership ownership;
    st_map present, claimed; // by name in lower case, as some file systems compare them
    st_map pinned;           // bare names, and the st_body_use of bodies
    st_map sources;          // the real paths of the files that the .blend file refers to
    st_map old_names_by_hash, added_by_hash;
    st_map attempts; // how many names have been tried, by the first of them
    const char *inherited_stamp;
    bool replaces_anothers;         // some file that no export of this .blend file wrote
    const st_uses *others, *linked; // found when first needed; `linked` has what meshes link to
    const char *possible_user;      // a file that could not be read, once it has made another stay
};

// In users.c. Each takes a bare name.

// The file, comparable. No data if there is none.
st_span st_ledger_read(st_ledger *ledger, st_arena *scratch, const char *name);
bool st_ledger_is_as_listed(const st_ledger *ledger, st_arena *scratch, const char *name,
                            st_span comparable);
bool st_ledger_is_source(const st_ledger *ledger, const char *name);
bool st_ledger_others_use(st_ledger *ledger, const char *name);
// Whether it is pinned, a source, or used by others.
bool st_ledger_is_needed(st_ledger *ledger, const char *name);
const st_uses *st_ledger_linked_by_others(st_ledger *ledger);

// In new_files.c.

// The name under which these bytes were added, or NULL.
const char *st_ledger_added_name(const st_ledger *ledger, const char *hash, st_span bytes);
// For a file that `bytes` will replace, and that this .blend file did not write.
void st_ledger_replace_anothers(st_ledger *ledger, const char *path, st_span bytes);

// In old_files.c. Returns the paths to remove, and lists the files that a later export may remove.
st_strings st_ledger_find_stale(st_ledger *ledger);
