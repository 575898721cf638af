#include "game/ground.h"

#include "geometry/outline.h"

enum { MOST_ROWS = 20000, ROUNDING_SIDES = 8, STRIP_COST = 100, OBSTACLE_COST = 1000 };

// Rows are close enough to find a gap of 0.75 m, and never so far apart as to skip a wall.
static const float FINEST_ROW = 0.05F, COARSEST_ROW = 0.5F;

typedef ST_LIST(st_strip) strips;

static float row_z(const st_ground *ground, size_t row) {
    return ground->area.min.z + ((float)row + 0.5F) * ground->row_depth;
}

// Not rounded, with each row's middle at a whole number.
static float row_at(const st_ground *ground, float z) {
    return (z - ground->area.min.z) / ground->row_depth - 0.5F;
}

// A convex outline, widened: the points p with dot(normal, p) <= offset for each of its sides.
typedef struct {
    struct {
        vec3s normal;
        float offset;
    } sides[ST_MOST_OUTLINE_CORNERS + ROUNDING_SIDES];
    size_t count;
} footprint;

static void add_side(footprint *print, const st_outline *outline, vec3s normal) {
    float furthest = -INFINITY;
    for (size_t i = 0; i < outline->count; i++)
        furthest = glm_max(furthest, glms_vec3_dot(normal, outline->corners[i]));
    print->sides[print->count].normal = normal;
    print->sides[print->count++].offset = furthest + ST_PLAYER_HALF_SIZE.x;
}

// The player's box turns as it walks, so it is taken for a disc as wide as it is.
static footprint widen(const st_outline *outline) {
    const float slant = GLM_SQRT1_2f;
    footprint print = {.count = 0};
    for (size_t i = 0; i < outline->count; i++) {
        vec3s along = st_direction(st_flat(outline->corners[i]),
                                   st_flat(outline->corners[(i + 1) % outline->count]));
        add_side(&print, outline, glms_vec3_cross(along, GLMS_YUP));
    }
    for (int x = -1; x <= 1; x++)
        for (int z = -1; z <= 1; z++)
            if (x || z)
                add_side(&print, outline,
                         glms_vec3_scale(st_vec3((float)x, 0, (float)z), x && z ? slant : 1));
    return print;
}

static void block_rows(st_arena *arena, const st_ground *ground, const st_obstacle *obstacle,
                       float height, strips *blocked) {
    const vec3s half = ST_PLAYER_HALF_SIZE, origin = obstacle->origin;
    float reach = st_obstacle_reach(obstacle, height);
    st_outline outline = st_shape_slice(&obstacle->shape, height - half.y, height + half.y);
    if (!outline.count)
        return;
    footprint print = widen(&outline);
    st_bounds bounds = st_bounds_grow(st_bounds_of(outline.corners, outline.count), half.x);
    float first = glm_max(ceilf(row_at(ground, glm_max(bounds.min.z, origin.z - reach))), 0),
          last = glm_min(row_at(ground, glm_min(bounds.max.z, origin.z + reach)),
                         (float)ground->row_count - 1);
    for (uint32_t row = first <= last ? (uint32_t)first : ST_NONE; (float)row <= last; row++) {
        float z = row_z(ground, row),
              chord = sqrtf(glm_max(reach * reach - (z - origin.z) * (z - origin.z), 0));
        st_strip strip = {.low = origin.x - chord, .high = origin.x + chord, .row = row};
        for (size_t i = 0; i < print.count; i++) {
            vec3s normal = print.sides[i].normal;
            float room = print.sides[i].offset - normal.z * z;
            if (normal.x > 1e-4F)
                strip.high = glm_min(strip.high, room / normal.x);
            else if (normal.x < -1e-4F)
                strip.low = glm_max(strip.low, room / normal.x);
        }
        if (strip.low < strip.high)
            ST_PUSH(arena, *blocked, strip);
    }
}

static int compare_strips(const void *first, const void *second) {
    return ST_ORDER(((const st_strip *)first)->low, ((const st_strip *)second)->low);
}

// A counting sort. Returns where each row ends.
static const uint32_t *sort_into_rows(st_arena *arena, strips *all, size_t row_count) {
    uint32_t *next = ST_ARRAY(arena, uint32_t, row_count + 1);
    st_strip *sorted = ST_ARRAY(arena, st_strip, all->count);
    ST_EACH (strip, *all)
        next[strip->row + 1]++;
    for (size_t row = 0; row < row_count; row++)
        next[row + 1] += next[row];
    ST_EACH (strip, *all)
        sorted[next[strip->row]++] = *strip;
    all->items = sorted;
    return next;
}

static void add_free_strips(st_arena *arena, st_ground *ground, uint32_t row, st_strip *blocked,
                            size_t count) {
    float from = ground->area.min.x, end = ground->area.max.x;
    st_sort(blocked, count, sizeof *blocked, compare_strips);
    for (size_t i = 0; i <= count && from < end; i++) {
        float to = i < count ? glm_min(blocked[i].low, end) : end;
        if (from < to)
            ST_PUSH(arena, ground->strips, (st_strip){from, to, row, ST_NONE});
        from = i < count ? glm_max(from, blocked[i].high) : end;
    }
}

// The first strip of a row that ends after `x`, or else the first of the next row.
static uint32_t strip_from(const st_ground *ground, size_t row, float x) {
    uint32_t low = ground->first_of_row[row], high = ground->first_of_row[row + 1];
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (ground->strips.items[middle].high > x)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static uint32_t strip_at(const st_ground *ground, vec3s point) {
    float row = row_at(ground, point.z) + 0.5F;
    if (!(row >= 0 && row < (float)ground->row_count))
        return ST_NONE;
    uint32_t found = strip_from(ground, (size_t)row, point.x);
    return found < ground->first_of_row[(size_t)row + 1] &&
                   ground->strips.items[found].low <= point.x
               ? found
               : ST_NONE;
}

// The player may stand a little closer to a wall than the disc does.
static uint32_t strip_near(const st_ground *ground, vec3s point) {
    enum { DIRECTIONS = 8 };
    uint32_t found = strip_at(ground, point);
    for (int i = 0; i < DIRECTIONS && found == ST_NONE; i++)
        found =
            strip_at(ground, st_moved(point, st_compass(i, DIRECTIONS), 0.1F + ground->row_depth));
    return found;
}

// Breadth first. Fills `queue` with the strips that it reaches, and `parents` for each of them,
// which starts as ST_NONE. Returns how many there are.
static size_t flood(const st_ground *ground, uint32_t seed, uint32_t *queue, uint32_t *parents) {
    size_t count = 1;
    queue[0] = parents[seed] = seed;
    for (size_t done = 0; done < count; done++) {
        const st_strip *here = &ground->strips.items[queue[done]];
        for (size_t row = here->row ? here->row - 1 : 1;
             row <= here->row + 1 && row < ground->row_count; row += 2) {
            for (uint32_t next = strip_from(ground, row, here->low);
                 next < ground->first_of_row[row + 1] &&
                 ground->strips.items[next].low < here->high;
                 next++) {
                if (parents[next] == ST_NONE) {
                    parents[next] = queue[done];
                    queue[count++] = next;
                }
            }
        }
    }
    return count;
}

static uint32_t *no_parents(st_arena *arena, const st_ground *ground) {
    return memset(ST_ARRAY(arena, uint32_t, ground->strips.count), 0xFF,
                  ground->strips.count * sizeof(uint32_t));
}

static bool is_at_edge(const st_ground *ground, const st_strip *strip) {
    return !strip->row || strip->row + 1 == ground->row_count || strip->low == ground->area.min.x ||
           strip->high == ground->area.max.x;
}

static void find_regions(st_arena *scratch, st_ground *ground) {
    uint32_t *queue = ST_ARRAY(scratch, uint32_t, ground->strips.count),
             *parents = no_parents(scratch, ground);
    for (uint32_t seed = 0; seed < ground->strips.count; seed++) {
        if (parents[seed] != ST_NONE)
            continue;
        for (size_t i = flood(ground, seed, queue, parents); i-- > 0;)
            ground->strips.items[queue[i]].region = ground->region_count;
        ground->region_count++;
    }
}

const st_ground *st_survey_ground(st_arena *arena, st_field *field, st_obstacle_list extra) {
    float depth = st_bounds_size(field->area).z, row_depth = glm_max(FINEST_ROW, depth / MOST_ROWS);
    if (!(st_flat_distance(field->area.min, field->area.max) <= COARSEST_ROW * MOST_ROWS &&
          depth > row_depth))
        return NULL;
    st_ground *ground = ST_MAKE(arena, st_ground, .area = field->area, .row_depth = row_depth,
                                .row_count = (size_t)(depth / row_depth));
    st_arena *scratch = st_subarena(arena);
    const st_obstacle_list *own = &field->obstacles.list;
    strips blocked = {0};
    for (size_t i = 0; i < own->count + extra.count && field->effort.left; i++) {
        size_t before = blocked.count;
        block_rows(scratch, ground, i < own->count ? &own->items[i] : &extra.items[i - own->count],
                   field->start.y, &blocked);
        st_spend(&field->effort, OBSTACLE_COST + (blocked.count - before) * STRIP_COST);
    }
    if (!st_spend(&field->effort, ground->row_count * STRIP_COST)) {
        st_arena_clear(scratch);
        return NULL;
    }
    const uint32_t *ends = sort_into_rows(scratch, &blocked, ground->row_count);
    uint32_t *first_of_row = ST_ARRAY(arena, uint32_t, ground->row_count + 1);
    for (uint32_t row = 0, start = 0; row < ground->row_count; start = ends[row++]) {
        add_free_strips(arena, ground, row, blocked.items + start, ends[row] - start);
        first_of_row[row + 1] = (uint32_t)ground->strips.count;
    }
    ground->first_of_row = first_of_row;
    find_regions(scratch, ground);
    st_arena_clear(scratch);
    uint32_t start = strip_near(ground, field->start);
    if (start == ST_NONE)
        return NULL;
    ground->home = ground->strips.items[start].region;
    ST_EACH (strip, ground->strips)
        ground->is_open |= strip->region == ground->home && is_at_edge(ground, strip);
    return ground;
}

uint32_t st_ground_region(const st_ground *ground, vec3s point) {
    uint32_t strip = strip_at(ground, point);
    return strip == ST_NONE ? ST_NONE : ground->strips.items[strip].region;
}

// The edge's nearest point in the first strip that has one.
static uint32_t find_edge(const st_ground *ground, const uint32_t *queue, size_t count,
                          vec3s *spot) {
    for (size_t i = 0; i < count; i++) {
        const st_strip *strip = &ground->strips.items[queue[i]];
        if (!is_at_edge(ground, strip))
            continue;
        bool is_at_side = strip->row && strip->row + 1 < ground->row_count;
        float side = strip->low == ground->area.min.x ? strip->low : strip->high;
        *spot = st_vec3(is_at_side ? side : spot->x, 0, row_z(ground, strip->row));
        return queue[i];
    }
    return ST_NONE;
}

// Found backwards from the goal. It keeps its x from row to row for as long as it can.
st_points st_ground_way(st_arena *arena, const st_ground *ground, vec3s from, const vec3s *to) {
    st_points way = {0};
    uint32_t start = strip_near(ground, from);
    if (start == ST_NONE)
        return way;
    uint32_t *queue = ST_ARRAY(arena, uint32_t, ground->strips.count),
             *parents = no_parents(arena, ground);
    size_t count = flood(ground, start, queue, parents);
    vec3s spot = st_flat(to ? *to : from);
    uint32_t here = to ? strip_near(ground, spot) : find_edge(ground, queue, count, &spot);
    if (here == ST_NONE || parents[here] == ST_NONE)
        return way;
    for (; here != start; here = parents[here]) {
        const st_strip *strip = &ground->strips.items[here],
                       *next = &ground->strips.items[parents[here]];
        float low = glm_max(strip->low, next->low), high = glm_min(strip->high, next->high);
        float margin = glm_min((high - low) / 2, ST_PLAYER_HALF_SIZE.x);
        ST_PUSH(arena, way, spot);
        spot.x = glm_clamp(spot.x, low + margin, high - margin);
        ST_PUSH(arena, way, spot);
        spot.z = row_z(ground, next->row);
    }
    ST_PUSH(arena, way, spot);
    ST_PUSH(arena, way, st_flat(from));
    for (vec3s *a = way.items, *b = ST_LAST(way); a < b; a++, b--) {
        vec3s kept = *a;
        *a = *b;
        *b = kept;
    }
    return way;
}

vec3s st_ground_sample(const st_ground *ground, size_t number, size_t count) {
    static const float across[] = {0.1F, 0.9F, 0.5F};
    size_t total = 0;
    ST_EACH (strip, ground->strips)
        total += strip->region == ground->home;
    size_t skipped = total * (2 * number + 1) / (2 * count);
    const st_strip *strip = ground->strips.items;
    while (strip->region != ground->home || skipped-- > 0)
        strip++;
    return st_vec3(glm_lerp(strip->low, strip->high, across[number % ST_COUNT(across)]), 0,
                   row_z(ground, strip->row));
}

st_patches st_ground_patches(st_arena *arena, const st_ground *ground) {
    st_patches patches = {0};
    uint32_t *patch_of = ST_ARRAY(arena, uint32_t, ground->strips.count);
    for (uint32_t i = 0; i < ground->strips.count; i++) {
        const st_strip *strip = &ground->strips.items[i];
        if (strip->region != ground->home)
            continue;
        float z = row_z(ground, strip->row), half = ground->row_depth / 2;
        st_bounds own = {st_vec3(strip->low, 0, z - half), st_vec3(strip->high, 0, z + half)};
        uint32_t above = strip_at(ground, st_vec3((strip->low + strip->high) / 2, 0, z - 2 * half));
        st_bounds *grown = above == ST_NONE ? NULL : &patches.items[patch_of[above]];
        if (grown && grown->max.z < z && fabsf(grown->min.x - own.min.x) < half &&
            fabsf(grown->max.x - own.max.x) < half) {
            grown->max.z = own.max.z;
            patch_of[i] = patch_of[above];
        } else {
            patch_of[i] = (uint32_t)patches.count;
            ST_PUSH(arena, patches, own);
        }
    }
    return patches;
}
