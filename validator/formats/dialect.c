#include "formats/dialect.h"

#include <stddef.h>

const char *const st_dialect_names[] = {"sion-tower", "ogre", NULL};
