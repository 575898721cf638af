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

// Replaces some bytes of a file.
typedef struct {
    const char *file;
    size_t offset, size;
    st_place from, to;    // the same stretch; line 0 in a binary file
    const char *text;     // in UTF-8
    const char *encoding; // the file's, in which the text is to be written
    bool creates_file;
} st_edit;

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
    // Where the help suggests another name for the entity, one of these is set.
    const char *meant_name, *meant_subject;
    bool has_correction;
    ST_LIST(st_edit) edits; // all in one file, and in its order; see st_offer_mends
} st_finding;

// What is counted as one error or warning.
typedef struct {
    const char *rule;
    st_severity severity;
    st_finding *finding; // NULL if it is not shown
    bool is_mendable;
} st_cause;

// A correction that a rule asks for at one place.
typedef struct {
    st_correction correction;
    const char *file;
    st_place place;
    st_cause *cause;
    struct st_project *project;
} st_proposal;

// What --fix has done about one rule in one file.
typedef struct {
    const char *file, *rule;
    size_t places;
} st_mended;

typedef struct {
    ST_LIST(st_finding *) findings; // by file, then by place
    size_t errors, warnings;        // with those that were left out
    size_t omitted;
    st_strings notes; // on what was not checked
    ST_LIST(st_proposal) proposals;
    size_t mendable; // of the errors and warnings
    ST_LIST(st_mended) mended;
} st_report;

// What an entity of this finding should be called, or NULL if there is no suggestion.
const char *st_finding_mended_name(st_arena *arena, const st_finding *finding, const char *name);
