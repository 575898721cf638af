// A file that is being mended, as UTF-8, and the changes that are asked of it. Private to mend/.
#pragma once

#include "rules/finding.h"
#include "xml/xml.h"

// One proposal, whose changes are made together or not at all.
typedef struct {
    const st_proposal *proposal;
    struct st_source *source;
    bool is_dropped;
} st_mend;

typedef struct {
    st_span old; // within the source's text
    const char *text;
    st_mend *mend;
    size_t sequence;
} st_replacement;

typedef struct st_source {
    st_arena *arena;
    const char *path, *encoding;
    st_span bytes, text; // the text keeps any byte order mark
    bool is_new, is_binary;
    ST_LIST(st_mend *) mends;
    ST_LIST(st_replacement) replacements;
} st_source;

// A file that cannot be read or decoded has no text.
st_source *st_source_open(st_arena *arena, st_files *files, const char *path);

void st_replace(st_mend *mend, st_span old, const char *text);
// Replaces what differs from `bytes`, which are the whole file as it should be.
void st_replace_all(st_mend *mend, st_span bytes);

// Sorts the replacements, and drops each mend that overlaps an earlier one.
void st_source_drop_overlaps(st_source *source);

// The file with the mends that were not dropped. `data` is NULL if there are none.
st_span st_source_mended(const st_source *source, st_arena *arena);

// Gives each finding that is shown its edits, in `arena`.
void st_source_share_edits(const st_source *source, st_arena *arena);

// Each makes replacements for all of a source's mends that are of its kinds.
void st_mend_markup(st_source *source, st_xml *xml);
void st_mend_script(st_source *source);
void st_mend_mesh(st_source *source);
void st_mend_listing(st_source *source, st_xml *xml);
