// A media folder's levels as a set. Whoever carries out a change holds the folder's lock from
// before planning it.
#pragma once

#include "level/project.h"

typedef struct {
    const char *id, *scene_path;
    const char *name; // as the menu shows it, or NULL
    size_t place;     // in the menu, from 1; 0 if it is not there
    bool has_scene, is_backdrop;
} st_set_entry;

typedef ST_LIST(st_set_entry) st_set_entries;

// The menu's levels in its order, then the other scenes by id.
st_set_entries st_list_levels(st_arena *arena, st_project *project, st_xml *xml);

typedef struct {
    const char *old, *new;
} st_renaming;

typedef ST_LIST(st_renaming) st_renamings;

// The steps of a change. Whichever is the last to be taken, every level in the menu loads.
typedef struct {
    const char *media, *title; // for the trash
    st_overlay *written;       // first
    st_strings removed;        // then these paths, in order
    st_overlay *tidied;        // then the catalog without the bodies that nothing needs any more
    const char *manifest; // a path, removed last so that a removal that was cut short can go on
    st_renamings files;   // by path
    st_renamings materials;
    st_strings notes; // what was kept, and why
} st_set_change;

st_set_change st_plan_rename(st_arena *arena, st_project *project, st_xml *xml, const char *id,
                             const char *new_id);

// `spared` are paths that stay in any case, unless they are the scene's, the info's or the
// manifest's.
st_set_change st_plan_removal(st_arena *arena, st_project *project, st_xml *xml, const char *id,
                              const st_strings *spared);

// `place` counts from 1. A level that the menu lacks is added to it.
st_set_change st_plan_move(st_arena *arena, st_project *project, st_xml *xml, const char *id,
                           size_t place);

// The paths of all the files that it takes away.
st_strings st_removed_by(st_arena *arena, const st_set_change *change);

void st_carry_out(st_arena *arena, const st_set_change *change);

// What undoing a rename would stage, so that a .blend file can follow it. False if it cannot be
// told.
bool st_plan_rename_back(st_arena *arena, st_project *project, st_xml *xml, const char *id,
                         const char *old_id, st_set_change *change);

// The paths of the assets and leftovers that nothing uses, sorted. Fails if a file that might use
// them cannot be read.
st_strings st_unused_files(st_arena *arena, st_project *project, st_xml *xml);
