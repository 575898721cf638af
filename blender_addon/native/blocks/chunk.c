#include "native/blocks/chunk.h"

const st_cell st_side_steps[ST_SIDES] = {{{-1, 0, 0}}, {{1, 0, 0}}, {{0, 0, -1}},
                                         {{0, 0, 1}},  {{0, 1, 0}}, {{0, -1, 0}}};

const char *st_mask_name(st_arena *arena, unsigned mask) {
    char *name = st_copy_string(arena, "LRDUBF");
    for (int side = 0; side < ST_SIDES; side++)
        if (!(mask & 1U << side))
            name[side] = '0';
    return name;
}

st_cell st_chunk_cell(const st_chunk *chunk, size_t index) {
    int number = (int)index, width = chunk->size.at[0], depth = chunk->size.at[1];
    return st_cell_add(chunk->origin,
                       (st_cell){{number % width, number / width % depth, number / width / depth}});
}

uint8_t *st_chunk_at(const st_chunk *chunk, st_cell cell) {
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int offset = cell.at[axis] - chunk->origin.at[axis];
        if (offset < 0 || offset >= chunk->size.at[axis])
            return NULL;
        index = index * (size_t)chunk->size.at[axis] + (size_t)offset;
    }
    return &chunk->cells[index];
}

unsigned st_chunk_mask(const st_chunk *chunk, st_cell cell) {
    unsigned mask = 0;
    for (int side = 0; side < ST_SIDES; side++)
        mask |= (unsigned)st_chunk_has(chunk, st_cell_add(cell, st_side_steps[side])) << side;
    return mask;
}

static st_chunk allocate(st_arena *arena, st_cell origin, st_cell size) {
    st_chunk chunk = {origin, size, NULL};
    chunk.cells = ST_ARRAY(arena, uint8_t, st_chunk_count(&chunk));
    return chunk;
}

st_chunk st_chunk_new(st_arena *arena, st_cell origin, st_cell size) {
    bool fits = true;
    for (int axis = 0; axis < 3; axis++)
        fits &= size.at[axis] >= 1 && size.at[axis] <= ST_MAX_CHUNK_SIDE;
    if (!fits || st_chunk_count(&(st_chunk){.size = size}) > ST_MAX_CHUNK_CELLS)
        st_fail("a chunk holds up to %d blocks along a side, and %d in all: start another",
                ST_MAX_CHUNK_SIDE, ST_MAX_CHUNK_CELLS);
    return allocate(arena, origin, size);
}

static bool overlap(const st_chunk *a, const st_chunk *b) {
    for (int axis = 0; axis < 3; axis++)
        if (a->origin.at[axis] >= b->origin.at[axis] + b->size.at[axis] ||
            b->origin.at[axis] >= a->origin.at[axis] + a->size.at[axis])
            return false;
    return true;
}

// Cells inside `spared`, which may be NULL, are left as they are.
static void copy_blocks(const st_chunk *from, const st_chunk *to, const st_chunk *spared) {
    for (size_t i = 0, count = overlap(from, to) ? st_chunk_count(from) : 0; i < count; i++) {
        uint8_t *target = from->cells[i] ? st_chunk_at(to, st_chunk_cell(from, i)) : NULL;
        if (target && !(spared && st_chunk_at(spared, st_chunk_cell(from, i))))
            *target = 1;
    }
}

st_chunk st_chunk_widen(st_arena *arena, const st_chunk *chunk, int margin, const st_chunk *others,
                        size_t count) {
    st_chunk wider =
        allocate(arena, st_cell_add(chunk->origin, (st_cell){{-margin, -margin, -margin}}),
                 st_cell_add(chunk->size, (st_cell){{2 * margin, 2 * margin, 2 * margin}}));
    copy_blocks(chunk, &wider, NULL);
    for (size_t i = 0; i < count; i++)
        copy_blocks(&others[i], &wider, NULL);
    return wider;
}

st_chunk st_chunk_fill(st_arena *arena, const st_chunk *chunk, st_cell origin, st_cell size,
                       bool is_solid) {
    st_chunk box = st_chunk_new(arena, origin, size), whole = *chunk;
    for (int axis = 0; axis < 3 && is_solid; axis++) {
        int low = origin.at[axis] < whole.origin.at[axis] ? origin.at[axis] : whole.origin.at[axis];
        int ends[] = {origin.at[axis] + size.at[axis], whole.origin.at[axis] + whole.size.at[axis]};
        whole.origin.at[axis] = low;
        whole.size.at[axis] = ends[ends[1] > ends[0]] - low;
    }
    whole = st_chunk_new(arena, whole.origin, whole.size);
    copy_blocks(chunk, &whole, &box);
    memset(box.cells, is_solid, st_chunk_count(&box));
    copy_blocks(&box, &whole, NULL);
    return whole;
}
