// Runs a level's enemies to the player ahead of need, on any cores that are free. A field that
// takes a run from here is charged for it, so it ends up exactly as if it had done the work itself.
#pragma once

#include "game/journey.h"

// Of the first `most` enemies that differ in kind or place.
st_rehearsal *st_rehearsal_new(st_arena *arena, const st_level *level, size_t most,
                               st_effort effort);

// Returns when no run is left to start. Any number of threads may call it at once.
void st_rehearse(st_rehearsal *self);

// Once all have returned: the enemy's run, without its trespass, if there is the effort for it.
const st_journey *st_rehearsed_journey(const st_rehearsal *self, const st_node *enemy,
                                       st_effort *effort);
