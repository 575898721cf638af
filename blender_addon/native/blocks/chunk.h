// Blocks on a grid, in Blender's axes, one unit to a block.
#pragma once

#include "native/records/records.h"

// `cells` has x fastest and z slowest; not zero is a block.
typedef struct {
    st_cell origin, size;
    uint8_t *cells;
} st_chunk;

enum { ST_MAX_CHUNK_SIDE = 256, ST_MAX_CHUNK_CELLS = 1 << 21, ST_MAX_CELL = 1 << 20 };

// A mask has a bit for each side with a neighbour, in the order LRDUBF: -x, +x, -z, +z, +y, -y.
enum { ST_SIDES = 6, ST_ENCLOSED = 63 };
extern const st_cell st_side_steps[ST_SIDES];

// As in "LR0U0F".
const char *st_mask_name(st_arena *arena, unsigned mask);

static inline st_cell st_cell_add(st_cell a, st_cell b) {
    return (st_cell){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2]}};
}

// Its lowest corner.
static inline vec3s st_cell_point(st_cell cell) {
    return st_vec3((float)cell.at[0], (float)cell.at[1], (float)cell.at[2]);
}

static inline size_t st_chunk_count(const st_chunk *chunk) {
    return (size_t)chunk->size.at[0] * (size_t)chunk->size.at[1] * (size_t)chunk->size.at[2];
}

// The place on the grid of cells[index].
st_cell st_chunk_cell(const st_chunk *chunk, size_t index);

// NULL outside the chunk.
uint8_t *st_chunk_at(const st_chunk *chunk, st_cell cell);

static inline bool st_chunk_has(const st_chunk *chunk, st_cell cell) {
    const uint8_t *found = st_chunk_at(chunk, cell);
    return found && *found;
}

unsigned st_chunk_mask(const st_chunk *chunk, st_cell cell);

// Empty. Fails past the limits.
st_chunk st_chunk_new(st_arena *arena, st_cell origin, st_cell size);

// A copy that is `margin` cells larger all round, with the blocks of `others` too.
st_chunk st_chunk_widen(st_arena *arena, const st_chunk *chunk, int margin, const st_chunk *others,
                        size_t count);

// Fills or empties a box of cells, growing the chunk to hold new blocks.
st_chunk st_chunk_fill(st_arena *arena, const st_chunk *chunk, st_cell origin, st_cell size,
                       bool is_solid);
