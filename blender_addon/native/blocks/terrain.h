#pragma once

#include "native/blocks/chunk.h"

// Fills a chunk from 3D Perlin noise of the cells' places on the grid, so chunks of one seed go on
// from each other. Blocks with no neighbour, here or in `others`, are dropped. With a floor, it is
// then made fit to play on: see st_make_playable.
void st_generate_terrain(st_arena *arena, st_chunk *chunk, st_terrain_options options,
                         const st_chunk *others, size_t count);
