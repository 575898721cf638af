// Shapes terrain for a game that has no jumping, and holds the player in only by walls.
#pragma once

#include "native/blocks/chunk.h"

// The chunk's lowest layer is its floor. Each column over it becomes either empty, or a stack that
// stands on the floor. The empty ones form one area, nowhere under two blocks wide, with a clearing
// at the middle and a wall all round.
//
// The wall is left open only where the outer wall of one of `others` has open ground behind it. A
// chunk with no room for all this is left as it is.
void st_make_playable(st_arena *arena, st_chunk *chunk, const st_chunk *others, size_t count);

// A floor, a wall all round, and a way two blocks wide.
extern const st_cell st_least_playable_size;
bool st_has_room_to_play(const st_chunk *chunk);

// Takes away a neighbour's blocks where they face a gap in the wall of a playable chunk.
void st_open_gates(st_chunk *neighbour, const st_chunk *chunk);
