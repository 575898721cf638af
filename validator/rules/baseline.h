// The findings that files had before a change, to tell them from those that it brings.
#pragma once

#include "base/map.h"
#include "rules/table.h"

// How many times each was met. A zeroed struct has none.
typedef struct {
    st_map counts;
    ST_LIST(struct st_baseline_entry *) entries;
} st_baseline;

// What stays the same of a finding when lines are added above it. `node` may be NULL.
const char *st_finding_identity(st_arena *arena, const char *rule, st_severity severity,
                                const char *file, const char *node, const char *message);

// Returns how many there are now. `identity` is copied.
size_t st_baseline_add(st_arena *arena, st_baseline *baseline, const char *identity, size_t count);
size_t st_baseline_count(const st_baseline *baseline, const char *identity);
void st_baseline_merge(st_arena *arena, st_baseline *into, const st_baseline *from);
