#pragma once

#include <stddef.h>

// qsort, but stable: each system's own puts equal items in another order. It never fails.
void st_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
