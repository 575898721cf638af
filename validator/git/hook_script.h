// Our lines in a git hook, among any that people have added. They are plain POSIX sh.
#pragma once

#include "base/text.h"

// Ends the name of the hook that was there before ours.
#define ST_EARLIER_HOOK ".before-stvalidate"

typedef struct {
    const char *program;
    bool is_strict;
    st_strings ignored_rules, rule_files;
} st_hook_command;

typedef enum {
    ST_HOOK_IS_ANOTHERS,
    ST_HOOK_IS_OURS,
    ST_HOOK_IS_REWRITTEN, // one of our own lines has been changed or removed
} st_hook_owner;

st_hook_owner st_hook_owner_of(const char *script);

// `script` is ours, or NULL for a new one. Our lines stay where they are.
const char *st_hook_with(st_arena *arena, const char *script, const st_hook_command *command);

// `script` is ours. Returns NULL if nobody has added anything to it.
const char *st_hook_without(st_arena *arena, const char *script, bool runs_earlier_hook);

// The command of the merge driver. Where stvalidate is gone or cannot merge, git merges the lines.
const char *st_merge_driver_script(st_arena *arena, const char *program);
