// The only code that writes, replaces or removes a user's file. A crash or a full disk leaves none
// half-written, and what goes is kept in the trash.
#pragma once

#include "files/files.h"

typedef struct {
    const char *path;
    st_span bytes;
    const char *source; // a file to copy in place of the bytes, or NULL
    bool is_removal;
    bool may_fail; // a removal that only tidies up
} st_file_edit;

// All that one command does to the disk, which one undo takes back.
typedef struct {
    st_arena *arena;
    const char *title; // such as "the removal of keep"; without one, nothing goes to the trash
    st_strings
        roots; // the folders whose trash it uses; a file in none of them uses its own folder's
    bool is_routine, is_undoing; // as in trash.h
    ST_LIST(st_file_edit) edits; // in the order that they are made
} st_transaction;

// Each path and all bytes must last until the commit.
void st_add_writes(st_transaction *transaction, const st_overlay *staged);
void st_add_removal(st_transaction *transaction, const char *path);

typedef struct {
    st_strings written, removed; // each path once
} st_committed;

// Writes every file beside its place and fills the trash, and only then makes the edits. Those that
// would change nothing are left out.
st_committed st_commit(const st_transaction *transaction);

// A transaction of these writes alone. Returns whether any file changed.
bool st_commit_writes(const st_overlay *staged, st_strings roots, const char *title);

void st_commit_one(st_arena *arena, const char *path, st_span bytes, const char *title);

// The files that a crash left beside their places, in a folder and in those directly inside it.
void st_remove_drafts(st_arena *arena, const char *root);
