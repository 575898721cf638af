#include "native/blocks/terrain.h"

#include "base/map.h"
#include "native/blocks/playable.h"

#include <stb/stb_perlin.h>

void st_generate_terrain(st_arena *arena, st_chunk *chunk, st_terrain_options options,
                         const st_chunk *others, size_t count) {
    // stb takes eight bits of a seed, so the rest shift the noise, which also keeps cells off its
    // zeros.
    uint64_t mixed = st_hash(st_span_of("terrain"), options.seed);
    vec3s shift;
    for (int axis = 0; axis < 3; axis++)
        shift.raw[axis] = (float)(uint16_t)(mixed >> (8 + 16 * axis)) / 256;
    for (size_t i = 0; i < st_chunk_count(chunk); i++) {
        st_cell cell = st_chunk_cell(chunk, i);
        vec3s at =
            glms_vec3_add(glms_vec3_divs(st_cell_point(cell), glm_max(options.scale, 1)), shift);
        chunk->cells[i] =
            (options.has_floor && cell.at[2] == chunk->origin.at[2]) ||
            stb_perlin_noise3_seed(at.x, at.y, at.z, 0, 0, 0, (uint8_t)mixed) > options.threshold;
    }
    if (options.has_floor)
        st_make_playable(arena, chunk, others, count);
    st_chunk around = st_chunk_surround(arena, chunk, others, count);
    for (size_t i = 0; i < st_chunk_count(chunk); i++)
        chunk->cells[i] = chunk->cells[i] && st_chunk_mask(&around, st_chunk_cell(chunk, i));
}
