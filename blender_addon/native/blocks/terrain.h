// Terrain for a game that has no jumping, and holds the player in only by walls.
#pragma once

#include "native/blocks/chunk.h"

// Fills a chunk from 3D Perlin noise of the cells' places on the grid, so chunks of one seed go on
// from each other. Blocks with no neighbour, here or in `others`, are dropped. With a floor, it is
// then made fit to play on.
void st_generate_terrain(st_arena *arena, st_chunk *chunk, st_terrain_options options,
                         const st_chunk *others, size_t count);

// A floor, a wall all round, and a way two blocks wide.
extern const st_cell st_least_playable_size;
bool st_has_room_to_play(const st_chunk *chunk);

// Takes away a neighbour's blocks where they face a gap in the wall of a playable chunk.
void st_open_gates(st_chunk *neighbour, const st_chunk *chunk);
