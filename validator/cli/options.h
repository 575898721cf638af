// The options of stvalidate. Each command in arguments.c names those that it takes.
#pragma once

#include "cli/cli.h"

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
