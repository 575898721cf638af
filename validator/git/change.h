// What git says of the next commit. The current folder must be the top of the working tree.
#pragma once

#include "base/text.h"

// What git prints, without a last line end. `arguments` follow "git" and end with NULL.
st_span st_git(st_arena *arena, const char *const *arguments);

typedef enum {
    ST_GIT_BLOB,
    ST_GIT_ON_DISK, // a link, a submodule, or a file that is not merged yet
    ST_GIT_ABSENT,
} st_git_storage;

typedef struct {
    const char *path; // from the top of the working tree
    st_git_storage storage;
    st_span id;
} st_git_entry;

typedef ST_LIST(st_git_entry) st_git_entries;

// What the next commit adds, changes or deletes. It leaves out what has had only `git add -N`.
st_git_entries st_git_staged(st_arena *arena);

typedef struct {
    st_git_entries files; // none, before the first commit
    bool is_in_merge;     // the next commit joins another to it
} st_git_head;

st_git_head st_git_read_head(st_arena *arena);
