// Whoever changes a media folder has it to themselves, from their first read to their last write.
#pragma once

#include "base/text.h"

// Waits for its turn, and holds the folder until the arena is cleared. The system lets go of it
// after a crash, and the next holder clears up. A folder that is missing is made, and goes again if
// nothing was put in it.
void st_lock_media(st_arena *arena, const char *media);
