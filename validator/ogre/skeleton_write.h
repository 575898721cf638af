// Writes Ogre's binary .skeleton files.
#pragma once

#include "ogre/skeleton.h"

// Of version 1.10, which every Ogre reads. The bones' rest poses have no scale.
st_span st_write_skeleton(st_arena *arena, const st_skeleton *skeleton);
