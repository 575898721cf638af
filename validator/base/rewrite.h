// A file's bytes, and a list of the parts to replace. All that changes a file in place ends here:
// XML, scripts and meshes.
#pragma once

#include "base/text.h"

typedef struct {
    st_span old, with; // `old` is within the text, and empty for an insertion
    void *owner;
} st_replacement;

typedef struct {
    st_arena *arena;
    const char *encoding;
    st_span text; // UTF-16 as UTF-8, with any byte order mark; no data if it cannot be decoded
    void *owner;  // given to the next replacements, for one who must tell them apart
    ST_LIST(st_replacement) replacements;
} st_rewrite;

st_rewrite *st_rewrite_new(st_arena *arena, st_span bytes);

// `with` must last as long as the rewrite. Does nothing if it is what is there.
void st_replace(st_rewrite *file, st_span old, st_span with);

// By place. Insertions at one place keep their order, and come before what is taken out there.
void st_sort_replacements(st_rewrite *file);

// The new bytes, in the file's own encoding.
st_span st_rewritten(st_rewrite *file);
