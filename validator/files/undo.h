// Takes a change back, from the trash. The caller holds the folder's lock.
#pragma once

#include "files/commit.h"
#include "files/trash.h"

// The change of this number, with its record. Number 0 is the last one that is not undone. It has
// no title if there is none.
st_trashed_change st_find_change(st_arena *arena, const char *root, size_t number);

// Fails if a file has changed since or has left the trash, unless `is_forced`. What it replaces or
// removes goes to the trash in its turn, as a change that can be undone.
st_transaction st_plan_undo(st_arena *arena, const char *root, const st_trashed_change *change,
                            bool is_forced);

void st_commit_undo(const st_transaction *plan, const st_trashed_change *change);
