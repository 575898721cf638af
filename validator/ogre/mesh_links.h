// Changes the names by which a binary mesh finds its materials and its skeleton.
#pragma once

#include "base/map.h"
#include "base/rewrite.h"

// `names` takes an old name to a new one. The chunks around a name grow or shrink with it.
void st_relink_mesh(st_rewrite *file, const st_map *names);
