#include "native/navmesh/mask.h"

vec3s st_cell_centre(const st_grid *grid, size_t cell) {
    size_t x = cell % (size_t)grid->width, z = cell / (size_t)grid->width;
    return st_moved(st_flat(grid->corner), st_vec3((float)x + 0.5F, 0, (float)z + 0.5F),
                    grid->cell);
}

size_t st_cell_at(const st_grid *grid, vec3s point) {
    float x = glm_clamp((point.x - grid->corner.x) / grid->cell, 0, (float)grid->width - 1),
          z = glm_clamp((point.z - grid->corner.z) / grid->cell, 0, (float)grid->depth - 1);
    return (size_t)z * (size_t)grid->width + (size_t)x;
}

typedef struct {
    int16_t x, z;
} offset;

static int length2(offset to) {
    return to.x * to.x + to.z * to.z;
}

// One of the two sweeps of Danielsson's transform: each cell tries its neighbours' nearest cells.
static void sweep(const st_grid *grid, offset *nearest, int way) {
    const offset behind[] = {
        {(int16_t)-way, 0}, {-1, (int16_t)-way}, {0, (int16_t)-way}, {1, (int16_t)-way}};
    for (int row = 1; row < grid->depth - 1; row++) {
        for (int column = 1; column < grid->width - 1; column++) {
            int z = way > 0 ? row : grid->depth - 1 - row,
                x = way > 0 ? column : grid->width - 1 - column;
            offset *own = &nearest[z * grid->width + x];
            for (size_t i = 0; i < ST_COUNT(behind) && (own->x || own->z); i++) {
                offset theirs = own[behind[i].z * grid->width + behind[i].x];
                offset tried = {(int16_t)(theirs.x + behind[i].x),
                                (int16_t)(theirs.z + behind[i].z)};
                *own = length2(tried) < length2(*own) ? tried : *own;
            }
        }
    }
}

float *st_distances_to(st_arena *arena, const st_grid *grid, const uint8_t *mask, bool wanted) {
    enum { FAR = 10000 };
    size_t count = st_cell_count(grid);
    float *distances = ST_ARRAY(arena, float, count);
    st_arena *scratch = st_subarena(arena);
    offset *nearest = ST_ARRAY(scratch, offset, count);
    for (size_t i = 0; i < count; i++)
        nearest[i] = (mask[i] != 0) == wanted ? (offset){0, 0} : (offset){FAR, FAR};
    sweep(grid, nearest, 1);
    sweep(grid, nearest, -1);
    for (size_t i = 0; i < count; i++)
        distances[i] = sqrtf((float)length2(nearest[i])) * grid->cell;
    st_arena_clear(scratch);
    return distances;
}

uint32_t *st_number_patches(st_arena *arena, const st_grid *grid, const uint8_t *mask, bool wanted,
                            uint32_t *count) {
    const int row = grid->width, steps[] = {-1, 1, -row, row, -row - 1, -row + 1, row - 1, row + 1};
    int cells = (int)st_cell_count(grid);
    uint32_t *numbers = ST_ARRAY(arena, uint32_t, (size_t)cells);
    st_arena *scratch = st_subarena(arena);
    int *pending = ST_ARRAY(scratch, int, (size_t)cells);
    *count = 0;
    for (int seed = 0; seed < cells; seed++) {
        if ((mask[seed] != 0) != wanted || numbers[seed])
            continue;
        numbers[seed] = ++*count;
        pending[0] = seed;
        // A step off the end of a row lands in the border, which is all one patch.
        for (size_t waiting = 1; waiting > 0;) {
            int here = pending[--waiting];
            for (int i = 0; i < (wanted ? 4 : 8); i++) {
                int next = here + steps[i];
                if (next >= 0 && next < cells && (mask[next] != 0) == wanted && !numbers[next]) {
                    numbers[next] = *count;
                    pending[waiting++] = next;
                }
            }
        }
    }
    st_arena_clear(scratch);
    return numbers;
}
