#include "native/navmesh/mask.h"

// In metres across. Going round this much costs an enemy little, and saves the navmesh a hole.
static const float SMALL_OBSTACLE = 4;

// A patch of empty cells, in a union-find forest.
typedef struct {
    uint32_t parent;
    st_bounds bounds;
} hole;

typedef ST_LIST(uint32_t) cells;

typedef struct {
    const st_grid *grid;
    st_mask mask;
    uint32_t *hole_of;
    hole *holes;
    int around[8]; // in a circle, from a side
} thinner;

static uint32_t root_of(hole *holes, uint32_t number) {
    while (holes[number].parent != number)
        number = holes[number].parent = holes[holes[number].parent].parent;
    return number;
}

static bool is_small(const hole *self) {
    return st_flat_distance(self->bounds.min, self->bounds.max) < SMALL_OBSTACLE;
}

// The empty stretches around a cell that are parted by full ones, as their holes. Two empty sides
// join across a full corner.
static size_t holes_around(thinner *self, uint32_t cell, uint32_t found[4]) {
    const uint8_t *mask = self->mask + cell;
    size_t count = 0;
    for (int side = 0; side < 8; side += 2) {
        int corner = self->around[side + 1], next = self->around[(side + 2) % 8];
        if (mask[self->around[side]] && !(mask[corner] && mask[next]))
            found[count++] =
                root_of(self->holes, (self->hole_of + cell)[mask[corner] ? next : corner]);
    }
    return count;
}

static bool try_removing(thinner *self, uint32_t cell) {
    uint32_t found[4];
    size_t count = holes_around(self, cell, found);
    if (count == 2 && found[0] != found[1] &&
        (is_small(&self->holes[found[0]]) || is_small(&self->holes[found[1]]))) {
        self->holes[found[1]].parent = found[0];
        self->holes[found[0]].bounds =
            st_bounds_join(self->holes[found[0]].bounds, self->holes[found[1]].bounds);
    } else if (count != 1) {
        return false;
    }
    self->mask[cell] = 0;
    self->hole_of[cell] = found[0];
    return true;
}

static hole *measure_holes(st_arena *arena, const st_grid *grid, const uint32_t *hole_of,
                           uint32_t count) {
    hole *holes = ST_ARRAY(arena, hole, count + 1);
    for (uint32_t i = 0; i <= count; i++)
        holes[i] = (hole){i, st_no_bounds()};
    for (size_t i = 0; i < st_cell_count(grid); i++)
        if (hole_of[i])
            holes[hole_of[i]].bounds =
                st_bounds_add(holes[hole_of[i]].bounds, st_cell_centre(grid, i));
    return holes;
}

void st_thin(st_arena *arena, const st_grid *grid, st_mask mask, const uint8_t *is_kept,
             const float *clearance) {
    enum { LEVELS = 256, LEVELS_A_CELL = 4 };
    st_arena *scratch = st_subarena(arena);
    int width = grid->width;
    uint32_t hole_count;
    thinner self = {.grid = grid,
                    .mask = mask,
                    .hole_of = st_number_patches(scratch, grid, mask, false, &hole_count),
                    .around = {1, width + 1, width, width - 1, -1, -width - 1, -width, -width + 1}};
    self.holes = measure_holes(scratch, grid, self.hole_of, hole_count);
    cells *by_level = ST_ARRAY(scratch, cells, LEVELS);
    for (uint32_t i = 0; i < st_cell_count(grid); i++)
        if (mask[i] && !is_kept[i])
            ST_PUSH(scratch,
                    by_level[(int)glm_min(clearance[i] / grid->cell * LEVELS_A_CELL, LEVELS - 1)],
                    i);
    st_mask was_refused = st_new_mask(scratch, grid);
    for (cells *queue = by_level; queue < by_level + LEVELS; queue++) {
        for (size_t next = 0; next < queue->count; next++) {
            uint32_t cell = queue->items[next];
            was_refused[cell] = !try_removing(&self, cell);
            // A neighbour that had to stay may be free to go now.
            for (int i = 0; i < 8 && !was_refused[cell]; i++) {
                uint32_t neighbour = cell + (uint32_t)self.around[i];
                if (was_refused[neighbour])
                    ST_PUSH(scratch, *queue, neighbour);
                was_refused[neighbour] = false;
            }
        }
    }
    st_arena_clear(scratch);
}
