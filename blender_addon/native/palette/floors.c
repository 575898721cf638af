#include "native/palette/floor_plan.h"

static const float SLIVER = 0.02F;

typedef ST_LIST(st_floor_patch) patches;

// By the even-odd rule.
static bool is_inside(vec2s point, const vec2s *corners, size_t count) {
    bool is_in = false;
    for (size_t i = 0; i < count; i++) {
        vec2s a = corners[i], b = corners[(i + 1) % count];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y))
            is_in = !is_in;
    }
    return is_in;
}

// By separating axes: the cell's two, and the side's own.
static bool is_crossed(vec2s centre, vec2s from, vec2s to) {
    const float half = ST_GRID / 2 - SLIVER;
    vec2s low = glms_vec2_minv(from, to), high = glms_vec2_maxv(from, to),
          along = glms_vec2_normalize(glms_vec2_sub(to, from));
    return low.x < centre.x + half && high.x > centre.x - half && low.y < centre.y + half &&
           high.y > centre.y - half &&
           fabsf(st_seen_along(centre, from, along).y) < half * (fabsf(along.x) + fabsf(along.y));
}

static bool needs_floor(vec2s centre, const vec2s *corners, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (is_crossed(centre, corners[i], corners[(i + 1) % count]))
            return true;
    return is_inside(centre, corners, count);
}

static bool has_area(st_floor_patch patch) {
    return patch.high.x - patch.low.x > SLIVER && patch.high.y - patch.low.y > SLIVER;
}

static st_floor_patch overlap(st_floor_patch a, st_floor_patch b) {
    return (st_floor_patch){glms_vec2_maxv(a.low, b.low), glms_vec2_minv(a.high, b.high)};
}

static bool is_bare(const st_floor_plan *floor_plan, st_floor_patch patch) {
    ST_EACH (floor, floor_plan->floors)
        if (has_area(overlap(patch, *floor)))
            return false;
    return true;
}

// A floor that is off the grid leaves strips of a cell bare.
static patches bare_parts(st_arena *arena, const st_floor_plan *floor_plan, st_floor_patch cell) {
    patches parts = {0};
    ST_PUSH(arena, parts, cell);
    ST_EACH (floor, floor_plan->floors) {
        if (!has_area(overlap(cell, *floor)))
            continue;
        patches left = {0};
        ST_EACH (part, parts) {
            st_floor_patch cut = overlap(*part, *floor);
            if (!has_area(cut)) {
                ST_PUSH(arena, left, *part);
                continue;
            }
            st_floor_patch strips[] = {
                {part->low, st_on_plan(cut.low.x, part->high.y)},
                {st_on_plan(cut.high.x, part->low.y), part->high},
                {st_on_plan(cut.low.x, part->low.y), st_on_plan(cut.high.x, cut.low.y)},
                {st_on_plan(cut.low.x, cut.high.y), st_on_plan(cut.high.x, part->high.y)}};
            for (size_t i = 0; i < ST_COUNT(strips); i++)
                if (has_area(strips[i]))
                    ST_PUSH(arena, left, strips[i]);
        }
        parts = left;
    }
    return parts;
}

static void add_tile(st_arena *arena, st_building_reply *reply, st_floor_patch patch,
                     bool is_large) {
    vec2s size = glms_vec2_sub(patch.high, patch.low);
    ST_PUSH(arena, reply->added,
            (st_piece_place){.piece = is_large ? "floor8x8" : "floor4x4",
                             .at = st_step_along(patch.low, size, 0.5F),
                             .stretch = glms_vec2_divs(size, is_large ? 2 * ST_GRID : ST_GRID)});
}

void st_lay_floors(st_arena *arena, st_building_reply *reply, const st_floor_plan *floor_plan,
                   const vec2s *corners, size_t count) {
    vec2s low = corners[0], high = corners[0];
    for (size_t i = 0; i < count; i++) {
        low = glms_vec2_minv(low, corners[i]);
        high = glms_vec2_maxv(high, corners[i]);
    }
    // A spare row and column, which need nothing, end each search for a large tile.
    size_t columns = (size_t)((high.x - low.x) / ST_GRID) + 1,
           cells = columns * ((size_t)((high.y - low.y) / ST_GRID) + 1);
    bool *needs = ST_ARRAY(arena, bool, cells);
    vec2s *starts = ST_ARRAY(arena, vec2s, cells);
    for (size_t i = 0; i < cells; i++) {
        size_t row = i / columns;
        starts[i] = st_step_along(low, st_on_plan((float)(i % columns), (float)row), ST_GRID);
        needs[i] = needs_floor(glms_vec2_adds(starts[i], ST_GRID / 2), corners, count);
    }
    for (size_t i = 0; i < cells; i++) {
        if (!needs[i])
            continue;
        st_floor_patch large = {starts[i], glms_vec2_adds(starts[i], 2 * ST_GRID)};
        if (needs[i + 1] && needs[i + columns] && needs[i + columns + 1] &&
            is_bare(floor_plan, large)) {
            needs[i + 1] = needs[i + columns] = needs[i + columns + 1] = false;
            add_tile(arena, reply, large, true);
            continue;
        }
        patches parts = bare_parts(arena, floor_plan,
                                   (st_floor_patch){starts[i], glms_vec2_adds(starts[i], ST_GRID)});
        ST_EACH (part, parts)
            add_tile(arena, reply, *part, false);
    }
}
