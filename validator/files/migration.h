// An earlier release wrote `merge=union` into levels/.gitattributes, with which git merges the
// index and the catalog wrongly and says nothing.
#pragma once

#include "base/rewrite.h"
#include "files/commit.h"

#define ST_ATTRIBUTES_FILE ".gitattributes"

// Takes that release's lines out of the file. Returns the number of the first, or 0 if it has none.
uint32_t st_drop_union_lines(st_rewrite *file);

// The transaction, and then the same for each of its media folders. An emptied file is removed.
st_transaction st_with_union_dropped(const st_transaction *transaction);
