// Recast sorts holes and diagonals that often tie, so it must sort alike on every system.
#include <cstdlib>
#include <stdlib.h>

extern "C" {
#include "base/sort.h"
}

#define qsort st_sort
