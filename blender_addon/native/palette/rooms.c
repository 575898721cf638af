// Lays out a run of wall, or a room, among what the scene has already.
#include "native/palette/floor_plan.h"

enum { MOST_POINTS = 200, LONGEST_SIDE = 200, FURTHEST = 10000 };

// The game's own walls are up to 0.2 m off the grid.
static const float SAME_LINE = 0.3F, SHORTEST_WALL = 0.45F;
static const float WALL_HEIGHT = 2.8F;

typedef ST_LIST(vec2s) outline;

typedef struct {
    vec2s from, along;
    float length;
} side;

// The part of a side that a wall takes up.
typedef struct {
    float start, end;
    st_wall wall;
} stretch;

typedef ST_LIST(stretch) stretches;

typedef struct {
    st_arena *arena;
    const st_lay_out_walls_call *call;
    st_floor_plan floor_plan; // with the new walls too, which have no source
    st_building_reply reply;
} builder;

static outline corners_of(st_arena *arena, const st_lay_out_walls_call *call) {
    if (call->points.count > MOST_POINTS)
        st_fail("a room or a wall may have %d corners at most", MOST_POINTS);
    outline corners = {0};
    st_bounds box = st_no_bounds();
    ST_EACH (point, call->points) {
        vec2s corner = st_grid_corner(*point);
        if (!(glms_vec2_norm(corner) <= FURTHEST))
            st_fail("a corner may be %d m from the origin at most", FURTHEST);
        box = st_bounds_add(box, st_vec3(corner.x, corner.y, 0));
        if (!corners.count || !glms_vec2_eqv(corner, *ST_LAST(corners)))
            ST_PUSH(arena, corners, corner);
    }
    if (corners.count < 2)
        st_fail("give two corners or more, at least %g m apart", (double)ST_GRID);
    if (glms_vec3_max(st_bounds_size(box)) > LONGEST_SIDE)
        st_fail("a room or a wall may be %d m across at most", LONGEST_SIDE);
    if (call->is_room && glms_vec2_eqv(corners.items[0], *ST_LAST(corners)))
        corners.count--;
    if (!call->is_room || corners.count > 2)
        return corners;
    vec2s first = corners.items[0], opposite = corners.items[1];
    corners.items[1] = st_on_plan(opposite.x, first.y);
    ST_PUSH(arena, corners, opposite);
    ST_PUSH(arena, corners, st_on_plan(first.x, opposite.y));
    return corners;
}

// Twice the area: positive if it runs anticlockwise.
static float area_of(const outline *corners) {
    float area = 0;
    for (size_t i = 2; i < corners->count; i++)
        area += glms_vec2_cross(glms_vec2_sub(corners->items[i - 1], corners->items[0]),
                                glms_vec2_sub(corners->items[i], corners->items[0]));
    return area;
}

static side side_of(const outline *corners, size_t number) {
    vec2s from = corners->items[number],
          way = glms_vec2_sub(corners->items[(number + 1) % corners->count], from);
    return (side){from, glms_vec2_normalize(way), glms_vec2_norm(way)};
}

static vec2s end_of(const st_wall *wall, float sign, const side *line) {
    return st_seen_along(st_step_along(wall->centre, wall->along, sign * wall->half_length),
                         line->from, line->along);
}

static int compare_starts(const void *a, const void *b) {
    return ST_ORDER(((const stretch *)a)->start, ((const stretch *)b)->start);
}

static stretches walls_on(const builder *self, const side *line) {
    stretches found = {0};
    ST_EACH (wall, self->floor_plan.walls) {
        vec2s a = end_of(wall, -1, line), b = end_of(wall, 1, line);
        stretch taken = {glm_min(a.x, b.x), glm_max(a.x, b.x), *wall};
        if (fabsf(a.y) <= SAME_LINE && fabsf(b.y) <= SAME_LINE && taken.end > SAME_LINE &&
            taken.start < line->length - SAME_LINE)
            ST_PUSH(self->arena, found, taken);
    }
    ST_SORT(found, compare_starts);
    return found;
}

// A diagonal is no whole number of walls long, so each is stretched a little.
static void fill(builder *self, const side *line, float start, float end) {
    if (end - start < SHORTEST_WALL)
        return;
    int count = (int)glm_max(roundf((end - start) / ST_GRID), 1);
    float length = (end - start) / (float)count;
    for (int i = 0; i < count; i++) {
        vec2s centre = st_step_along(line->from, line->along, start + ((float)i + 0.5F) * length);
        ST_PUSH(self->arena, self->reply.added,
                (st_piece_place){"wall", centre, atan2f(line->along.y, line->along.x),
                                 st_on_plan(length / ST_GRID, 1)});
        ST_PUSH(self->arena, self->floor_plan.walls,
                (st_wall){.centre = centre, .along = line->along, .half_length = length / 2});
    }
}

static void build_side(builder *self, const side *line) {
    stretches taken = walls_on(self, line);
    float reached = 0;
    ST_EACH (each, taken) {
        fill(self, line, reached, each->start);
        reached = glm_max(reached, each->end);
    }
    fill(self, line, reached, line->length);
}

// Whether a wall leads off from this place, and so parts two rooms beyond the side.
static bool is_junction(const builder *self, const side *line, float place, float outward) {
    ST_EACH (wall, self->floor_plan.walls) {
        vec2s a = end_of(wall, -1, line), b = end_of(wall, 1, line), at = st_on_plan(place, 0);
        if ((glms_vec2_distance(a, at) < 2 * SAME_LINE && b.y * outward > SAME_LINE) ||
            (glms_vec2_distance(b, at) < 2 * SAME_LINE && a.y * outward > SAME_LINE))
            return true;
    }
    return false;
}

// Of the walls between this room and one other, opens the one that is nearest to their middle.
static void open_one(builder *self, const side *line, const stretch *first, const stretch *last,
                     float outward) {
    // Further than a tile sticks out behind a diagonal wall.
    const float beyond = 3;
    const stretch *best = NULL;
    float middle = first->start + last->end;
    for (const stretch *each = first; each <= last; each++) {
        const st_wall *wall = &each->wall;
        if (wall->source->is_open)
            return;
        if (st_suits_a_door(wall) && each->start > -SAME_LINE &&
            each->end < line->length + SAME_LINE &&
            st_has_floor_at(&self->floor_plan, st_step_along(wall->centre, st_left_of(line->along),
                                                             outward * beyond)) &&
            (!best ||
             fabsf(each->start + each->end - middle) < fabsf(best->start + best->end - middle)))
            best = each;
    }
    if (best)
        ST_PUSH(self->arena, self->reply.opened,
                (uint32_t)(best->wall.source - self->call->others.items));
}

static void open_side(builder *self, const side *line, float outward) {
    stretches shared = walls_on(self, line);
    const stretch *first = shared.items;
    ST_EACH (each, shared) {
        if (each == ST_LAST(shared) || each[1].start - each->end > SHORTEST_WALL ||
            is_junction(self, line, each->end, outward)) {
            open_one(self, line, first, each, outward);
            first = each + 1;
        }
    }
}

// A rectangle that reaches `across` and `up` from a line on the ground.
static void outline_panel(builder *self, vec2s centre, vec2s half, vec2s across, float up) {
    static const float signs[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (size_t i = 0; i < 2 * ST_COUNT(signs); i++) {
        const float *sign = signs[(i + 1) / 2 % ST_COUNT(signs)];
        vec2s at = st_step_along(st_step_along(centre, half, sign[0]), across, sign[1]);
        ST_PUSH(self->arena, self->reply.preview, st_vec3(at.x, at.y, sign[1] > 0 ? up : 0));
    }
}

static void add_preview(builder *self) {
    const float door_height = 2;
    ST_EACH (wall, self->floor_plan.walls)
        if (!wall->source)
            outline_panel(self, wall->centre, glms_vec2_scale(wall->along, wall->half_length),
                          glms_vec2_zero(), WALL_HEIGHT);
    ST_EACH (number, self->reply.opened) {
        st_wall wall = st_wall_of(&self->call->others.items[*number]);
        outline_panel(self, wall.centre, glms_vec2_scale(wall.along, wall.half_length / 2),
                      glms_vec2_zero(), door_height);
    }
    ST_EACH (tile, self->reply.added) {
        vec2s half = glms_vec2_scale(tile->stretch,
                                     st_equal(tile->piece, "floor8x8") ? ST_GRID : ST_GRID / 2);
        if (!st_equal(tile->piece, "wall"))
            outline_panel(self, tile->at, st_on_plan(half.x, 0), st_on_plan(0, half.y), 0);
    }
}

st_building_reply st_do_lay_out_walls(st_arena *arena, const st_lay_out_walls_call *call) {
    builder self = {.arena = arena,
                    .call = call,
                    .floor_plan = st_floor_plan_of(arena, call->others.items, call->others.count)};
    outline corners = corners_of(arena, call);
    size_t sides = corners.count - !call->is_room;
    float area = area_of(&corners);
    if (call->is_room && area == 0)
        st_fail("the room has no area: its corners are in a line, or its walls cross");
    if (call->is_room)
        st_lay_floors(arena, &self.reply, &self.floor_plan, corners.items, corners.count);
    for (size_t i = 0; i < sides && call->is_room && call->opens_doorways; i++) {
        side line = side_of(&corners, i);
        open_side(&self, &line, area > 0 ? -1 : 1);
    }
    for (size_t i = 0; i < sides; i++) {
        side line = side_of(&corners, i);
        build_side(&self, &line);
    }
    add_preview(&self);
    return self.reply;
}
