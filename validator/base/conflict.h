// The markers that git leaves in a file that it could not merge.
#pragma once

#include "base/text.h"

#include <stdint.h>

#define ST_CONFLICT_MARKER "<<<<<<<"
#define ST_CONFLICT_MESSAGE ST_WORDS("the file holds a merge conflict")

// The line, from 1, on which the first conflict starts, or 0 if there is none.
uint32_t st_conflict_line(st_span text);

// The text with only the first side of each conflict, and empty lines in place of the rest.
st_span st_first_side(st_arena *arena, st_span text);
