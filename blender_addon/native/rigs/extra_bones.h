// Ogre gives a vertex four bones. Where only a few vertices have more, each gets a bone of its own,
// which does the work of its fourth and all after that.
#pragma once

#include "native/rigs/skin.h"

// Only for vertices that would be more than `error` off. Returns how many bones it added.
size_t st_add_extra_bones(st_arena *arena, st_skin *skin, mat3s map, float error);
