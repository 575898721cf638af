// A folder's trash holds what the last changes in it removed or replaced. Each change has a folder
// there, with the old files and a record. Whoever writes to a trash holds its folder's lock.
#pragma once

#include "files/files.h"

#define ST_TRASH ".stvalidate-trash"

// What a change did to one file.
typedef struct {
    const char *path;  // from the trash's own folder
    const char *kept;  // the name of the old file in the change's folder, or NULL if there was none
    st_strings states; // the hash of each version that the change wrote, or "" where it removed it
} st_trashed_file;

typedef struct {
    size_t number, kilobytes;
    // All that it holds can be made again. Such changes have a limit of their own, so that a day's
    // exports never push out a removed level.
    bool is_routine;
    const char *folder;
    // From its record:
    const char *title;
    int64_t time;
    bool is_undoing; // it holds what undoing the change of that title took away
    ST_LIST(st_trashed_file) files;
} st_trashed_change;

typedef ST_LIST(st_trashed_change) st_trashed_changes;

bool st_has_trash(st_arena *arena, const char *root);

// Newest first, without their records.
st_trashed_changes st_trash_list(st_arena *arena, const char *root);

// Returns false if there is no record, as after a crash before the change began, or if it is
// damaged.
bool st_trash_read(st_arena *arena, st_trashed_change *change);

// Gives a new change its number and an empty folder, and makes the trash if need be.
void st_trash_open(st_arena *arena, const char *root, st_trashed_change *change);

// A file's name, or a stand-in if the disk would not let anything be added to it.
const char *st_short_name(st_arena *arena, const char *path);

// Puts a copy of `source` in the change's folder, as the old version of the file at that place.
void st_trash_keep(st_arena *arena, const st_trashed_change *change, size_t place,
                   const char *source);

void st_trash_write(st_arena *arena, const st_trashed_change *change);

// A change's folder, for good. What cannot be deleted stays.
void st_trash_delete(st_arena *arena, const char *folder);

// Deletes the oldest changes that are past the limits.
void st_trash_prune(st_arena *arena, const char *root);
