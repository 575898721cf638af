// Makes edits of the corrections that rules propose: to offer in a report, or to apply.
#pragma once

#include "changes/fix/mended_files.h"
#include "rules/run.h"

// Gives the findings of a change's report their edits, and counts those that can be mended.
void st_offer_mends(st_arena *arena, const st_change *change, const st_check_options *options,
                    st_report *report);

typedef struct {
    st_mended_files *mended; // over the change's
    st_report report;        // of what was mended, and what is left
} st_mending;

// Mends in memory, again and again until there is nothing more to mend.
st_mending st_mend_change(st_arena *arena, const st_change *change,
                          const st_check_options *options);

// Mends one finding of a file on the disk, under the lock. Returns false if it has no such mend.
bool st_mend_finding(st_arena *arena, const char *file, const char *rule, const char *message);
