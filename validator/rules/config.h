// stvalidate.json. It is data: nothing in it runs, and it names no file to open.
#pragma once

#include "files/files.h"
#include "rules/table.h"

#define ST_CONFIG_FILE "stvalidate.json"

// An empty list matches everything.
typedef struct {
    st_strings rules, paths, nodes;
} st_ignore;

typedef struct {
    const char *folder; // absolute; paths are matched from here
    st_map severities;  // of rule names, to an entry of st_severity_names
    ST_LIST(st_ignore) ignores;
    st_strings enemy_kinds; // the game's own, then the config's
    st_strings backdrops;
} st_config;

// Where a config for `folder` may be, the nearest first.
st_strings st_config_places(st_arena *arena, const char *folder);

// The nearest config in `folder` or above it, or the defaults. Fails if it is malformed.
const st_config *st_config_find(st_arena *arena, st_files *files, const char *folder);

// `node` may be NULL. Clears `scratch`.
st_severity st_config_severity(const st_config *config, st_arena *scratch, const st_rule *rule,
                               const char *path, const char *node);

bool st_config_is_backdrop(const st_config *config, const char *id);
