// Shelf packing: tallest first, row by row.
#include "native/baking/atlas.h"

enum { SMALLEST_SIDE = 32, LARGEST_SIDE = 4096, LEAST_TEXELS = 2, GUTTER = 2 };

typedef struct {
    float height;
    size_t chart;
} ranked;

static int tallest_first(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    return a->height != b->height ? ST_ORDER(b->height, a->height) : ST_ORDER(a->chart, b->chart);
}

static uint32_t texels(float length, float density) {
    return (uint32_t)glm_clamp(roundf(length * density) + 1, LEAST_TEXELS, 2 * LARGEST_SIDE);
}

static bool fits(st_atlas *atlas, const ranked *order, size_t count, float density) {
    uint32_t x = 0, y = 0, next_y = 0;
    for (size_t i = 0; i < count; i++) {
        vec2s size = atlas->sizes[order[i].chart];
        uint32_t width = texels(size.x, density), height = texels(size.y, density);
        if (x + width + GUTTER > atlas->width) {
            x = 0;
            y = next_y;
        }
        atlas->parts[order[i].chart] =
            (st_texels){.x = x + GUTTER / 2, .y = y + GUTTER / 2, .width = width, .height = height};
        next_y = x ? next_y : y + height + GUTTER;
        x += width + GUTTER;
        if (x > atlas->width || next_y > atlas->height)
            return false;
    }
    return true;
}

static void enlarge(st_atlas *atlas) {
    *(atlas->height < atlas->width ? &atlas->height : &atlas->width) *= 2;
}

st_atlas st_pack_atlas(st_arena *arena, const vec2s *sizes, size_t count, float density,
                       uint32_t most_side) {
    // Where gutters alone would crowd out the charts, a larger picture is better.
    const float coarser = 0.92F, most_crowding = 0.4F;
    st_atlas atlas = {.width = SMALLEST_SIDE,
                      .height = SMALLEST_SIDE,
                      .sizes = sizes,
                      .parts = ST_ARRAY(arena, st_texels, count)};
    ranked *order = ST_ARRAY(arena, ranked, count);
    for (size_t i = 0; i < count; i++)
        order[i] = (ranked){sizes[i].y, i};
    st_sort(order, count, sizeof *order, tallest_first);
    float least = (float)count * (LEAST_TEXELS + GUTTER) * (LEAST_TEXELS + GUTTER);
    while (!fits(&atlas, order, count, density)) {
        bool is_crowded = least > most_crowding * (float)atlas.width * (float)atlas.height;
        if (atlas.height < LARGEST_SIDE && (atlas.height < most_side || is_crowded))
            enlarge(&atlas);
        else if (fits(&atlas, order, count, 0))
            density *= coarser;
        else
            return (st_atlas){0};
    }
    return atlas;
}

vec2s st_atlas_uv(const st_atlas *atlas, size_t chart, vec2s point) {
    // Just past the middles, so that a bake is sure to find them covered.
    const float beyond = 0.03F;
    st_texels part = atlas->parts[chart];
    vec2s size = atlas->sizes[chart], uv;
    float starts[] = {(float)part.x, (float)part.y},
          spans[] = {(float)part.width - 1, (float)part.height - 1},
          wholes[] = {(float)atlas->width, (float)atlas->height};
    for (int i = 0; i < 2; i++) {
        float share = size.raw[i] > 0 ? point.raw[i] / size.raw[i] : 0;
        uv.raw[i] = (starts[i] + 0.5F - beyond + share * (spans[i] + 2 * beyond)) / wholes[i];
    }
    return uv;
}
