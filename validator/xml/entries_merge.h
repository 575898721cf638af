// Merges two people's versions of a list, entry by entry.
#pragma once

#include "xml/entries.h"

enum { ST_BASE, ST_OURS, ST_THEIRS, ST_VERSIONS };

typedef struct {
    st_span bytes;     // in our version's encoding and line ends
    bool has_conflict; // which is then marked as git marks it
} st_merged;

// Each file has been opened down to its entries. The base is NULL if both sides made the file.
st_merged st_merge_entries(st_editor *const files[ST_VERSIONS], st_list_format format);
