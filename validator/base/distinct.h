// Numbers equal things alike, in order of first use. Each function returns every item's number, and
// how many different ones there are in `distinct`.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// Of `count` records of `size` bytes.
uint32_t *st_number_distinct(st_arena *arena, const void *records, size_t count, size_t size,
                             size_t *distinct);

uint32_t *st_number_distinct_strings(st_arena *arena, const char *const *strings, size_t count,
                                     size_t *distinct);
