// A file that is being mended, as UTF-8, and the changes that are asked of it. Private to fix/.
#pragma once

#include "base/rewrite.h"
#include "rules/finding.h"
#include "xml/xml.h"

// One proposal, whose changes are made together or not at all.
typedef struct {
    const st_proposal *proposal;
    struct st_source *source;
    bool is_dropped;
} st_mend;

typedef struct st_source {
    st_arena *arena;
    const char *path;
    st_span bytes;
    st_rewrite *file; // each replacement's owner is its mend
    bool is_new, is_binary;
    ST_LIST(st_mend *) mends;
} st_source;

// A file that cannot be read or decoded has no text.
st_source *st_source_open(st_arena *arena, st_files *files, const char *path);

// Sorts the replacements, and drops each mend that overlaps an earlier one.
void st_source_drop_overlaps(st_source *source);

// The file with the mends that were not dropped. `data` is NULL if there are none.
st_span st_source_mended(const st_source *source, st_arena *arena);

// Gives each finding that is shown its edits, in `arena`.
void st_source_share_edits(const st_source *source, st_arena *arena);

// For a map by place. The place must outlive the map.
static inline st_span st_place_key(const st_place *place) {
    return (st_span){(const char *)place, sizeof *place};
}

// Each makes replacements for all of a source's mends that are of its kinds.
void st_mend_markup(st_source *source, st_xml *xml);
void st_mend_script(st_source *source);
void st_mend_mesh(st_source *source);
void st_mend_listing(st_source *source, st_xml *xml);
