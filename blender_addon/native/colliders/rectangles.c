// Top down: cells are cut in two until the smallest rectangle round each piece stays in the leeway.
// Then pieces are joined again wherever one rectangle does for two.
#include "native/colliders/rectangles.h"

#include "geometry/outline.h"

#include <stdlib.h>
#include <string.h>

// Squares of distances in cells: how far a rectangle may stand out from what it covers, and how far
// it may fall short.
enum { SLACK = 9, SHORTFALL = 4 };

// In cells. No player gets through less.
enum { NARROWEST_DOORWAY = 12 };

typedef struct {
    int z;
    st_range x;
} run;

// By row, and from left to right.
typedef ST_LIST(run) runs;

typedef struct {
    st_points hull; // of the cells' middles
    st_rectangle rectangle;
} piece;

typedef ST_LIST(piece) pieces;

// The points p with dot(normal, p) < offset are on its first side.
typedef struct {
    vec3s normal;
    float offset;
} cut;

static void forbid_round(st_raster *forbidden, const st_raster *distances, int x, int z,
                         int radius) {
    st_range rows = st_range_within((st_range){z - radius, z + radius + 1}, distances->window.z);
    for (int row = rows.low; row < rows.high; row++) {
        int half = (int)sqrtf((float)(radius * radius - (row - z) * (row - z)));
        st_range cells = st_range_within((st_range){x - half, x + half + 1}, distances->window.x);
        const uint8_t *from = st_raster_at(distances, cells.low, row);
        uint8_t *marks = st_raster_at(forbidden, cells.low, row);
        for (int i = 0; i < st_range_size(cells); i++)
            marks[i] |= from[i] > 0;
    }
}

// Follows a line of cells. A gap in it is a doorway if its middle is clear of the walls all round.
static void guard_doorways(st_raster *forbidden, const st_raster *distances, int x, int z,
                           int step_x, int step_z) {
    const st_window *window = &distances->window;
    ptrdiff_t stride = step_z * st_range_size(window->x) + step_x;
    const uint8_t *line = st_raster_at(distances, x, z);
    int across = step_x > 0 ? window->x.high - x : x - window->x.low + 1, down = window->z.high - z;
    int count = !step_z || (step_x && across < down) ? across : down;
    float step_length = step_x && step_z ? GLM_SQRT2f : 1;
    for (int i = 0, wall = -1; i < count; i++) {
        if (line[i * stride])
            continue;
        float gap = (float)(i - wall - 1) * step_length;
        int middle = (wall + i) / 2;
        if (wall >= 0 && gap >= NARROWEST_DOORWAY && gap <= ST_NARROW_DOORWAY &&
            line[middle * stride] >= ST_FURTHEST_CELL * ST_FURTHEST_CELL)
            forbid_round(forbidden, distances, x + middle * step_x, z + middle * step_z,
                         (int)(gap / 2) + 1);
        wall = i;
    }
}

st_raster st_forbidden_cells(st_arena *arena, const st_raster *solid, bool keeps_doorways) {
    st_window window = solid->window;
    st_raster distances = st_raster_distances(arena, solid),
              forbidden = st_raster_new(arena, window);
    for (size_t i = 0, area = st_window_area(window); i < area; i++)
        forbidden.cells[i] = distances.cells[i] > SLACK;
    if (!keeps_doorways)
        return forbidden;
    for (int x = window.x.low; x < window.x.high; x++)
        for (int step = -1; step <= 1; step++)
            guard_doorways(&forbidden, &distances, x, window.z.low, step, 1);
    for (int z = window.z.low; z < window.z.high; z++) {
        guard_doorways(&forbidden, &distances, window.x.low, z, 1, 0);
        guard_doorways(&forbidden, &distances, window.x.low, z, 1, 1);
        guard_doorways(&forbidden, &distances, window.x.high - 1, z, -1, 1);
    }
    return forbidden;
}

static vec3s across_of(vec3s along) {
    return st_vec3(-along.z, 0, along.x);
}

// In turn round it.
static void corners_of(const st_rectangle *rectangle, vec3s corners[4]) {
    for (int i = 0; i < 4; i++) {
        vec3s end = st_moved(rectangle->centre, rectangle->along,
                             i < 2 ? rectangle->half_length : -rectangle->half_length);
        corners[i] = st_moved(end, across_of(rectangle->along),
                              i % 3 ? rectangle->half_width : -rectangle->half_width);
    }
}

// The cells of a row whose middles are on the first side of a cut.
static st_range before_cut(st_range cells, int z, cut line) {
    const float level = 1e-6F;
    float room = line.offset - line.normal.z * ((float)z + 0.5F);
    if (fabsf(line.normal.x) < level)
        return room > 0 ? cells : (st_range){cells.low, cells.low};
    int border =
        (int)ceilf(glm_clamp(room / line.normal.x - 0.5F, (float)cells.low, (float)cells.high));
    return line.normal.x > 0 ? (st_range){cells.low, border} : (st_range){border, cells.high};
}

// Whether a cell that is set has its middle in a rectangle.
static bool holds_any(const st_rectangle *rectangle, const st_raster *raster) {
    vec3s corners[4];
    cut sides[4];
    corners_of(rectangle, corners);
    for (int i = 0; i < 4; i++) {
        vec3s normal = i ? across_of(sides[i - 1].normal) : rectangle->along;
        sides[i] = (cut){normal, glms_vec3_dot(normal, corners[i])};
    }
    st_bounds bounds = st_bounds_of(corners, 4);
    st_range rows = st_range_within((st_range){(int)floorf(bounds.min.z), (int)ceilf(bounds.max.z)},
                                    raster->window.z);
    for (int z = rows.low; z < rows.high; z++) {
        st_range row = raster->window.x;
        for (int i = 0; i < 4; i++)
            row = before_cut(row, z, sides[i]);
        if (row.low < row.high &&
            memchr(st_raster_at(raster, row.low, z), 1, (size_t)st_range_size(row)))
            return true;
    }
    return false;
}

// Corners are tried by themselves, since they may reach between the middles of cells.
static bool is_in_leeway(const st_rectangle *rectangle, const st_leeway *leeway) {
    const float inset = 0.01F;
    const st_window *window = &leeway->forbidden.window;
    vec3s corners[4];
    corners_of(rectangle, corners);
    for (int i = 0; i < 4; i++) {
        vec3s tip = st_moved(corners[i], st_direction(corners[i], rectangle->centre), inset);
        int x = (int)floorf(tip.x), z = (int)floorf(tip.z);
        if (st_flat_distance(corners[i], leeway->centre) > leeway->radius || x < window->x.low ||
            x >= window->x.high || z < window->z.low || z >= window->z.high ||
            *st_raster_at(&leeway->forbidden, x, z))
            return false;
    }
    return !holds_any(rectangle, &leeway->forbidden);
}

static st_rectangle rectangle_along(const st_points *hull, vec3s along) {
    vec3s across = across_of(along);
    st_bounds bounds = st_no_bounds();
    ST_EACH (point, *hull)
        bounds = st_bounds_add(
            bounds, st_vec3(glms_vec3_dot(*point, along), 0, glms_vec3_dot(*point, across)));
    vec3s middle = st_bounds_centre(bounds), cells = glms_vec3_adds(st_bounds_size(bounds), 1);
    return (st_rectangle){.centre = st_moved(glms_vec3_scale(along, middle.x), across, middle.z),
                          .along = along,
                          .half_length = cells.x / 2,
                          .half_width = cells.z / 2};
}

static float area_of(const st_rectangle *rectangle) {
    return 4 * rectangle->half_length * rectangle->half_width;
}

// The smallest rectangle has a side along the hull. One along the grid wins a near tie.
static piece piece_round(st_arena *arena, st_points points) {
    const float worthwhile = 0.95F;
    piece made = {.hull.items = ST_ARRAY(arena, vec3s, 2 * points.count)};
    made.hull.count = st_convex_hull(points.items, points.count, made.hull.items);
    made.hull.count += !made.hull.count; // a single point
    made.rectangle = rectangle_along(&made.hull, GLMS_XUP);
    float to_beat = area_of(&made.rectangle) * worthwhile;
    for (size_t i = 0, before = made.hull.count - 1; i < made.hull.count; before = i++) {
        vec3s side = st_direction(made.hull.items[before], made.hull.items[i]);
        if (side.x == 0 || side.z == 0)
            continue;
        st_rectangle tried = rectangle_along(&made.hull, side);
        if (area_of(&tried) < to_beat) {
            made.rectangle = tried;
            to_beat = area_of(&tried);
        }
    }
    return made;
}

static bool is_same_span(const run *a, const run *b) {
    return a->x.low == b->x.low && a->x.high == b->x.high;
}

static piece piece_of(st_arena *arena, const runs *cells) {
    runs rows = {0};
    ST_EACH (each, *cells)
        if (rows.count && ST_LAST(rows)->z == each->z)
            ST_LAST(rows)->x.high = each->x.high;
        else
            ST_PUSH(arena, rows, *each);
    st_points ends = {0};
    ST_EACH (row, rows) {
        if (row != rows.items && row != ST_LAST(rows) && is_same_span(row - 1, row) &&
            is_same_span(row, row + 1))
            continue;
        ST_PUSH(arena, ends, st_vec3((float)row->x.low + 0.5F, 0, (float)row->z + 0.5F));
        ST_PUSH(arena, ends, st_vec3((float)row->x.high - 0.5F, 0, (float)row->z + 0.5F));
    }
    return piece_round(arena, ends);
}

// Across x and across z, where most cells begin or end: along a wall's face.
static void find_steps(st_arena *arena, const runs *cells, const st_points *hull, cut found[2]) {
    st_bounds bounds = st_bounds_of(hull->items, hull->count);
    for (size_t i = 0; i < 2; i++) {
        size_t axis = 2 * i;
        int low = (int)floorf(bounds.min.raw[axis]),
            size = (int)floorf(bounds.max.raw[axis]) + 1 - low;
        int *steps = ST_ARRAY(arena, int, (size_t)size + 1), best = 1;
        ST_EACH (each, *cells) {
            int weight = axis ? st_range_size(each->x) : 1;
            steps[(axis ? each->z : each->x.low) - low] += weight;
            steps[(axis ? each->z + 1 : each->x.high) - low] -= weight;
        }
        for (int place = 2; place < size; place++)
            if (abs(steps[place]) > abs(steps[best]))
                best = place;
        found[i] = (cut){axis ? st_vec3(0, 0, 1) : GLMS_XUP, (float)(low + best)};
    }
}

typedef struct {
    runs cells[2];
    piece pieces[2];
    float cost;
} halves;

static halves cut_in_two(st_arena *arena, const runs *cells, cut line, const st_leeway *leeway) {
    halves made = {.cost = 0};
    ST_EACH (each, *cells) {
        st_range first = before_cut(each->x, each->z, line);
        st_range sides[] = {first, first.low > each->x.low ? (st_range){each->x.low, first.low}
                                                           : (st_range){first.high, each->x.high}};
        for (int side = 0; side < 2; side++)
            if (sides[side].low < sides[side].high)
                ST_PUSH(arena, made.cells[side], (run){each->z, sides[side]});
    }
    if (!made.cells[0].count || !made.cells[1].count)
        return (halves){.cost = INFINITY};
    // A half that needs no further cut is worth more than a little area.
    const float finished_share = 0.5F;
    for (int side = 0; side < 2; side++) {
        made.pieces[side] = piece_of(arena, &made.cells[side]);
        const st_rectangle *rectangle = &made.pieces[side].rectangle;
        made.cost += area_of(rectangle) * (is_in_leeway(rectangle, leeway) ? finished_share : 1);
    }
    return made;
}

static halves best_halves(st_arena *arena, const runs *cells, const piece *whole,
                          const st_leeway *leeway) {
    static const float places[] = {0, -1 / 3.0F, 1 / 3.0F, -2 / 3.0F, 2 / 3.0F};
    cut cuts[2 + 2 * ST_COUNT(places)], *next = cuts + 2;
    find_steps(arena, cells, &whole->hull, cuts);
    const st_rectangle *round = &whole->rectangle;
    vec3s normals[] = {round->along, across_of(round->along)};
    float reaches[] = {round->half_length, round->half_width};
    for (size_t place = 0; place < ST_COUNT(places); place++)
        for (size_t i = 0; i < 2; i++)
            *next++ = (cut){normals[i],
                            glms_vec3_dot(normals[i], round->centre) + places[place] * reaches[i]};
    halves best = {.cost = INFINITY};
    for (size_t i = 0; i < ST_COUNT(cuts); i++) {
        halves tried = cut_in_two(arena, cells, cuts[i], leeway);
        if (tried.cost < best.cost)
            best = tried;
    }
    return best;
}

static void cover(st_arena *arena, const runs *cells, piece whole, const st_leeway *leeway,
                  pieces *done) {
    halves best = is_in_leeway(&whole.rectangle, leeway)
                      ? (halves){.cost = INFINITY}
                      : best_halves(arena, cells, &whole, leeway);
    if (isinf(best.cost))
        ST_PUSH(arena, *done, whole);
    else
        for (int side = 0; side < 2; side++)
            cover(arena, &best.cells[side], best.pieces[side], leeway, done);
}

static bool try_to_join(st_arena *arena, piece *kept, const piece *other, const st_leeway *leeway) {
    const st_points *hulls[] = {&kept->hull, &other->hull};
    if (!st_bounds_meet(
            st_bounds_grow(st_bounds_of(hulls[0]->items, hulls[0]->count), ST_FURTHEST_CELL),
            st_bounds_of(hulls[1]->items, hulls[1]->count)))
        return false;
    st_points both = {0};
    for (int i = 0; i < 2; i++)
        ST_EACH (point, *hulls[i])
            ST_PUSH(arena, both, *point);
    piece joined = piece_round(arena, both);
    if (!is_in_leeway(&joined.rectangle, leeway))
        return false;
    *kept = joined;
    return true;
}

static runs runs_of(st_arena *arena, const st_raster *cells, st_window window) {
    runs found = {0};
    for (int z = window.z.low; z < window.z.high; z++) {
        const uint8_t *row = st_raster_at(cells, window.x.low, z),
                      *end = row + st_range_size(window.x);
        for (const uint8_t *at = row; (at = memchr(at, 1, (size_t)(end - at)));) {
            const uint8_t *gap = memchr(at, 0, (size_t)(end - at)), *stop = gap ? gap : end;
            ST_PUSH(arena, found,
                    (run){z, {window.x.low + (int)(at - row), window.x.low + (int)(stop - row)}});
            at = stop;
        }
    }
    return found;
}

static void draw_rectangle(st_raster *raster, const st_rectangle *rectangle) {
    vec3s corners[4];
    corners_of(rectangle, corners);
    st_raster_draw(raster, corners, ST_COUNT(corners));
}

void st_clear_covered(st_arena *arena, st_raster *cells, const st_rectangles *rectangles) {
    st_raster covered = st_raster_new(arena, cells->window);
    ST_EACH (rectangle, *rectangles)
        draw_rectangle(&covered, rectangle);
    st_raster distances = st_raster_distances(arena, &covered);
    for (size_t i = 0, area = st_window_area(cells->window); i < area; i++)
        cells->cells[i] &= distances.cells[i] > SHORTFALL;
}

static bool is_sliver(const st_rectangle *rectangle) {
    const float thickest = 2;
    return glm_min(rectangle->half_length, rectangle->half_width) <= thickest;
}

// Cuts leave slivers along larger rectangles, and the player would not feel the lack of them.
static st_rectangles without_slivers(st_arena *arena, const st_rectangles *all,
                                     const st_raster *cells) {
    st_rectangles kept = {0};
    ST_EACH (rectangle, *all)
        if (!is_sliver(rectangle))
            ST_PUSH(arena, kept, *rectangle);
    if (!kept.count || kept.count == all->count)
        return *all;
    st_raster left = st_raster_new(arena, cells->window);
    memcpy(left.cells, cells->cells, st_window_area(cells->window));
    st_clear_covered(arena, &left, &kept);
    ST_EACH (rectangle, *all) {
        if (is_sliver(rectangle) && holds_any(rectangle, &left))
            ST_PUSH(arena, kept, *rectangle);
    }
    return kept;
}

st_rectangles st_cover_cells(st_arena *arena, const st_raster *cells, st_window window,
                             const st_leeway *leeway) {
    runs all = runs_of(arena, cells, window);
    pieces done = {0};
    if (all.count)
        cover(arena, &all, piece_of(arena, &all), leeway, &done);
    st_rectangles rectangles = {0};
    for (size_t i = 0; i < done.count; i++) {
        for (size_t other = i + 1; other < done.count; other++) {
            if (try_to_join(arena, &done.items[i], &done.items[other], leeway)) {
                done.items[other] = done.items[--done.count];
                other = i;
            }
        }
        ST_PUSH(arena, rectangles, done.items[i].rectangle);
    }
    return without_slivers(arena, &rectangles, cells);
}
