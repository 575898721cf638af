// The commands of stvalidate. Each returns the exit status, or fails, which is status 2.
#pragma once

#include "geometry/fit.h"
#include "playtest/playtest.h"
#include "rules/run.h"

enum { ST_EXIT_OK, ST_EXIT_FINDINGS, ST_EXIT_TROUBLE };

typedef enum {
    ST_FORMAT_TEXT,
    ST_FORMAT_JSON,
    ST_FORMAT_SARIF,
    ST_FORMAT_GITHUB,
    ST_FORMAT_MARKDOWN
} st_output_format;

typedef struct st_subcommand st_subcommand;

typedef struct {
    st_arena *arena;
    st_text out; // printed once the command is over
    const st_subcommand *command;
    st_strings operands;
    bool wants_help, wants_version;

    st_output_format format;
    st_check_options check;
    bool is_strict, is_staged;
    bool fixes, shows_diff;
    st_strings rule_files;
    st_fit_method fit_method;
    const char *body_name;
    bool replaces;
    st_playtest_options playtest;
    const char *output;
    bool is_animated;
    bool is_dry_run, removes, lists, is_forced;
} st_invocation;

struct st_subcommand {
    const char *name;
    int (*run)(st_invocation *call);
    const char *const *options; // the names of those that it takes, and then NULL
    unsigned formats;           // a bit for each
};

// Fills `call` from the command line, or fails.
void st_parse_arguments(st_invocation *call, int count, char **arguments);

// Adds a line to the output, with what a terminal would obey escaped.
void st_say(st_invocation *call, const char *format, ...) ST_PRINTF(2, 3);

// Fails unless `path` is a file.
void st_require_path(const char *path);

// Appends the files in and below a folder that a check starts from, sorted.
void st_add_level_files(st_invocation *call, const char *folder, st_strings *paths);

// The working folder, and then each above it.
st_strings st_folders_upward(st_arena *arena);
// The folder may be the media folder, its levels folder, or the game's. NULL if it is none.
st_project *st_project_in(st_arena *arena, const char *folder);
// In the named folder, or if that is NULL, at or above the working folder. Fails if there is none.
st_project *st_find_project(st_arena *arena, const char *named);

// Moves to the top of git's working tree, and makes the paths that were given start from there.
void st_enter_repository(st_invocation *call);

// The level files that the next commit can break, and any that were named.
st_change st_gather_staged(st_invocation *call);

// Git's merge driver. The first two are run at the top of the working tree, and the second returns
// whether it was there.
void st_install_merge_driver(st_invocation *call);
bool st_uninstall_merge_driver(st_invocation *call);
int st_run_merge_driver(st_invocation *call);

int st_command_bodies(st_invocation *call);
int st_command_playtest(st_invocation *call);
int st_command_map(st_invocation *call);
int st_command_hook(st_invocation *call);
int st_command_check(st_invocation *call);
int st_command_info(st_invocation *call);
int st_command_level(st_invocation *call);
int st_command_unused(st_invocation *call);
int st_command_undo(st_invocation *call);
int st_command_explain(st_invocation *call);

// An option. Each command in arguments.c names those that it takes.
typedef struct {
    const char *option, *value;
} st_given;

typedef struct {
    const char *name;
    void (*take)(st_invocation *call, st_given given); // NULL for an option without a value,
    size_t flag;                                       // which sets the bool at this offset
    char letter;
    bool suits_any_command;
} st_option;

// The last has no name.
extern const st_option st_options[];
