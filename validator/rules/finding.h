// What a check found.
#pragma once

#include "files/document.h"
#include "geometry/vector.h"
#include "rules/table.h"

typedef struct {
    st_place place;
    const char *node; // may be NULL
    vec3s position;   // if the finding has one
} st_occurrence;

// One cause, with the places where it shows.
typedef struct {
    const char *rule;
    st_severity severity;
    const char *file;
    st_place place;
    const char *node; // may be NULL
    const char *message;
    const char *effect; // what the game would do; may be NULL
    const char *help;
    size_t repeats;
    ST_LIST(st_occurrence) others; // the first of the repeats
    bool has_position;
    vec3s position;
    // Where the mend is certain, one of these is set.
    const char *meant_name, *meant_subject;
    size_t sequence; // breaks ties in sorting
} st_finding;

typedef struct {
    ST_LIST(st_finding *) findings; // by file, then by place
    size_t errors, warnings;        // with those that were left out
    size_t omitted;
    st_strings notes; // on what was not checked
} st_report;

// What an entity of this finding should be called, or NULL if that is not certain.
const char *st_finding_mended_name(st_arena *arena, const st_finding *finding, const char *name);
