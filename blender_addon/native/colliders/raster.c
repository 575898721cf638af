#include "native/colliders/raster.h"

#include <string.h>

// In cells. A polygon that ends on a cell's border, give or take rounding, stays out of that cell.
static const float GRAZE = 0.01F;

st_raster st_raster_new(st_arena *arena, st_window window) {
    return (st_raster){window, ST_ARRAY(arena, uint8_t, st_window_area(window))};
}

static st_range cells_reached(float from, float to) {
    int low = (int)floorf(from + GRAZE), high = (int)floorf(to - GRAZE) + 1;
    return (st_range){low, high > low ? high : low + 1};
}

static float x_at(vec3s from, vec3s to, float z) {
    return from.x + (to.x - from.x) * ((z - from.z) / (to.z - from.z));
}

static st_range cells_of_row(const vec3s *corners, size_t count, float near, float far) {
    float least = FLT_MAX, most = -FLT_MAX;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        bool rises = corners[before].z <= corners[i].z;
        vec3s from = corners[rises ? before : i], to = corners[rises ? i : before];
        if (to.z < near || from.z > far)
            continue;
        float first = from.z < near ? x_at(from, to, near) : from.x,
              last = to.z > far ? x_at(from, to, far) : to.x;
        least = glm_min(least, glm_min(first, last));
        most = glm_max(most, glm_max(first, last));
    }
    return least <= most ? cells_reached(least, most) : (st_range){0};
}

void st_raster_draw(st_raster *raster, const vec3s *corners, size_t count) {
    if (!count)
        return;
    st_bounds bounds = st_bounds_of(corners, count);
    st_range rows = st_range_within(cells_reached(bounds.min.z, bounds.max.z), raster->window.z);
    for (int z = rows.low; z < rows.high; z++) {
        float near = glm_min((float)z + GRAZE, bounds.max.z),
              far = glm_max((float)z + 1 - GRAZE, bounds.min.z);
        st_range row = st_range_within(cells_of_row(corners, count, near, far), raster->window.x);
        if (row.low < row.high)
            memset(st_raster_at(raster, row.low, z), 1, (size_t)st_range_size(row));
    }
}

static int first_middle_from(float place) {
    return (int)ceilf(place - 0.5F);
}

// A side is worked out from its near end, so that it cancels exactly in the polygons that share it.
void st_raster_wind(st_raster *steps, const vec3s *corners, size_t count) {
    st_range columns = steps->window.x;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        bool rises = corners[before].z <= corners[i].z;
        vec3s from = corners[rises ? before : i], to = corners[rises ? i : before];
        st_range rows = st_range_within(
            (st_range){first_middle_from(from.z), first_middle_from(to.z)}, steps->window.z);
        for (int z = rows.low; z < rows.high; z++) {
            int x = first_middle_from(x_at(from, to, (float)z + 0.5F));
            if (x < columns.high)
                *st_raster_at(steps, x > columns.low ? x : columns.low, z) += rises ? 1 : -1;
        }
    }
}

void st_raster_sum_rows(st_raster *steps) {
    int width = st_range_size(steps->window.x);
    for (int z = steps->window.z.low; z < steps->window.z.high; z++) {
        uint8_t *row = st_raster_at(steps, steps->window.x.low, z), sum = 0;
        for (int x = 0; x < width; x++)
            row[x] = sum += row[x];
    }
}

enum { LANES = 16 };

static void lower(uint8_t *restrict into, const uint8_t *restrict from, size_t count,
                  uint8_t more) {
    for (size_t i = 0; i < count; i++) {
        uint8_t offered = (uint8_t)(from[i] + more);
        into[i] = offered < into[i] ? offered : into[i];
    }
}

// In pieces of a fixed size, which compilers turn into vector instructions.
static void lower_all(uint8_t *into, const uint8_t *from, size_t count, int more) {
    size_t done = 0;
    for (; done + LANES <= count; done += LANES)
        lower(into + done, from + done, LANES, (uint8_t)more);
    lower(into + done, from + done, count - done, (uint8_t)more);
}

// Spreads the distances of `count` cells to those that are whole strides away.
static void spread(uint8_t *into, const uint8_t *from, size_t count, size_t stride) {
    memcpy(into, from, count);
    for (int steps = 1; steps < ST_FURTHEST_CELL && (size_t)steps * stride < count; steps++) {
        size_t shift = (size_t)steps * stride;
        lower_all(into, from + shift, count - shift, steps * steps);
        lower_all(into + shift, from, count - shift, steps * steps);
    }
}

// The Euclidean distance transform, one axis at a time.
st_raster st_raster_distances(st_arena *arena, const st_raster *raster) {
    st_raster result = st_raster_new(arena, raster->window),
              along_rows = st_raster_new(arena, raster->window);
    size_t area = st_window_area(raster->window), width = (size_t)st_range_size(raster->window.x);
    for (size_t i = 0; i < area; i++)
        result.cells[i] = raster->cells[i] ? 0 : ST_FURTHEST_CELL * ST_FURTHEST_CELL;
    for (size_t row = 0; row < area; row += width)
        spread(along_rows.cells + row, result.cells + row, width, 1);
    spread(result.cells, along_rows.cells, area, width);
    return result;
}

bool st_raster_is_within(const st_raster *raster, const st_raster *distances, int most) {
    for (size_t i = 0, area = st_window_area(raster->window); i < area; i++)
        if (raster->cells[i] && distances->cells[i] > most)
            return false;
    return true;
}
