#include "game/gaps.h"

enum { MOST_GAPS = 6, AXES = 8, PROBE_COST = 30 };

static const float STRIDE = 0.3F, PROBE = 0.02F, WIDEST_GAP = 8.5F;
// A gap is looked for this far from where the way out leaves the navmesh. Each metre of that counts
// against it as this much width.
static const float SEARCHED = 15, DETOUR_COST = 0.2F;

static bool is_on_navmesh(const st_field *field, vec3s point) {
    return st_surface_under(field->routes->surface, point) != ST_NONE;
}

// How far the player can go in a straight line, up to `most`. A widened obstacle is thicker than a
// stride, so none is stepped over, and the last stride is then halved down.
static float free_run(const st_ground *ground, vec3s from, vec3s direction, float most) {
    enum { HALVINGS = 4 };
    st_bounds inside = st_column(st_bounds_grow(ground->area, -ground->row_depth));
    for (int i = 1; (float)(i - 1) * STRIDE < most; i++) {
        float run = (float)i * STRIDE, step = STRIDE / 2;
        vec3s point = st_moved(from, direction, run);
        if (!st_bounds_meet(inside, (st_bounds){point, point}))
            break;
        if (st_is_walkable(ground, point))
            continue;
        run -= step;
        for (int halving = 0; halving < HALVINGS; halving++) {
            step /= 2;
            run += st_is_walkable(ground, st_moved(from, direction, run)) ? step : -step;
        }
        return run;
    }
    return INFINITY;
}

// A line across the player's way, from one obstacle to another.
typedef struct {
    vec3s ends[2];
    float cost; // its length, and how far it is from where the way leaves the navmesh
} pinch;

static void try_pinch(st_field *field, const st_ground *ground, vec3s point, float detour,
                      pinch *best) {
    for (int axis = 0; axis < AXES && detour < best->cost; axis++) {
        vec3s across = st_compass(axis, 2 * AXES);
        float most = glm_min(best->cost - detour, WIDEST_GAP - 2 * ST_PLAYER_HALF_SIZE.x);
        float ahead = free_run(ground, point, across, most),
              behind = free_run(ground, point, glms_vec3_negate(across), most - ahead);
        st_spend(&field->effort, (size_t)(most / STRIDE + 1) * PROBE_COST);
        if (ahead + behind < most)
            *best = (pinch){{st_moved(point, across, ahead + ST_PLAYER_HALF_SIZE.x),
                             st_moved(point, across, -behind - ST_PLAYER_HALF_SIZE.x)},
                            detour + ahead + behind};
    }
}

static bool crosses(const st_points *way, const pinch *line) {
    bool has_crossed = false;
    for (size_t i = 1; i < way->count; i++) {
        vec3s a = way->items[i - 1], b = way->items[i];
        has_crossed ^=
            (st_flat_area(line->ends[0], line->ends[1], a) > 0) !=
                (st_flat_area(line->ends[0], line->ends[1], b) > 0) &&
            (st_flat_area(a, b, line->ends[0]) > 0) != (st_flat_area(a, b, line->ends[1]) > 0);
    }
    return has_crossed;
}

static st_points evenly_spaced(st_arena *arena, const st_points *way) {
    enum { MOST_POINTS = 100000 };
    float length = 0;
    for (size_t i = 1; i < way->count; i++)
        length += glms_vec3_distance(way->items[i - 1], way->items[i]);
    float spacing = glm_max(0.2F, length / MOST_POINTS);
    st_points points = {0};
    vec3s at = way->items[0];
    ST_PUSH(arena, points, at);
    ST_EACH (corner, *way) {
        for (size_t left = (size_t)(glms_vec3_distance(at, *corner) / spacing); left > 0; left--) {
            at = st_moved(at, st_direction(at, *corner), spacing);
            ST_PUSH(arena, points, at);
        }
    }
    return points;
}

// The narrowest place of the way out, near the last of it that is on the navmesh.
static pinch find_pinch(st_arena *arena, st_field *field, const st_ground *ground, vec3s *exit) {
    st_points corners = st_ground_way(arena, ground, field->start, NULL);
    st_points way = evenly_spaced(arena, &corners);
    pinch best = {.cost = INFINITY};
    *exit = way.items[0];
    ST_EACH (point, way)
        *exit = is_on_navmesh(field, *point) ? *point : *exit;
    ST_EACH (point, way) {
        pinch tried = best;
        float detour = glms_vec3_distance(*point, *exit);
        if (detour < SEARCHED && field->effort.left && st_is_walkable(ground, *point))
            try_pinch(field, ground, *point, detour * DETOUR_COST, &tried);
        if (tried.cost < best.cost && crosses(&corners, &tried))
            best = tried;
    }
    return best;
}

static bool is_closed_by(st_arena *scratch, st_field *field, st_obstacle_list plugs) {
    const st_ground *ground = st_survey_ground(scratch, field, plugs);
    bool is_closed = ground && !ground->is_open;
    st_arena_clear(scratch);
    return is_closed;
}

// A pinch may be no more than two pieces of furniture, so only those count that the level cannot be
// closed without.
static st_gaps needed_gaps(st_arena *arena, st_arena *scratch, st_field *field,
                           st_obstacle_list plugs) {
    st_gaps gaps = {0};
    for (size_t i = plugs.count; i-- > 0;) {
        st_obstacle plug = plugs.items[i];
        plugs.items[i] = plugs.items[--plugs.count];
        if (plugs.count && is_closed_by(scratch, field, plugs))
            continue;
        plugs.items[plugs.count++] = plug;
        ST_PUSH(arena, gaps, (st_gap){st_flat(plug.origin), 2 * plug.shape.extent.x});
    }
    return gaps;
}

st_gaps st_find_ways_out(st_arena *arena, st_field *field, const st_ground *ground) {
    st_gaps gaps = {0};
    if (!ground->is_open)
        return gaps;
    st_arena *scratch = st_subarena(arena);
    st_obstacle_list plugs = {0};
    vec3s exit = field->start;
    while (ground && ground->is_open) {
        pinch found = find_pinch(scratch, field, ground, &exit);
        if (isinf(found.cost) || plugs.count == MOST_GAPS)
            break;
        found.ends[0].y = found.ends[1].y = field->start.y;
        st_shape wall = st_box_along(found.ends[0], found.ends[1], 1, 0);
        ST_PUSH(arena, plugs, (st_obstacle){.shape = wall, .origin = wall.centre});
        st_arena_clear(scratch);
        ground = st_survey_ground(scratch, field, plugs);
    }
    if (ground && !ground->is_open)
        gaps = needed_gaps(arena, scratch, field, plugs);
    else
        ST_PUSH(arena, gaps, (st_gap){exit, INFINITY});
    st_arena_clear(scratch);
    return gaps;
}

static bool is_in_obstacle(st_field *field, vec3s point) {
    st_shape dot = {.kind = ST_SPHERE,
                    .centre =
                        st_vec3(point.x, field->start.y + ST_PLAYER_HALF_SIZE.y / 2, point.z)};
    return st_obstacle_stopping(&field->obstacles, &dot, &field->effort);
}

// The region in which an enemy that walks straight on comes out, or ST_NONE.
static uint32_t region_towards(st_field *field, const st_ground *ground, vec3s from,
                               vec3s direction) {
    const float deepest_doorway = 3, step = 0.1F;
    uint32_t region = ST_NONE;
    for (int i = 1; region == ST_NONE && (float)i * step < deepest_doorway; i++) {
        vec3s point = st_moved(from, direction, (float)i * step);
        if (!is_on_navmesh(field, point) || is_in_obstacle(field, point))
            break;
        region = st_ground_region(ground, point);
    }
    return region;
}

// How far an obstacle is, up to the player's width.
static float room_towards(st_field *field, vec3s from, vec3s direction) {
    for (int i = 1; (float)i * PROBE <= 2 * ST_PLAYER_HALF_SIZE.x; i++)
        if (is_in_obstacle(field, st_moved(from, direction, (float)i * PROBE)))
            return ((float)i - 0.5F) * PROBE;
    return INFINITY;
}

static bool find_doorway(st_field *field, const st_ground *ground, vec3s point, st_doorway *found) {
    if (st_ground_region(ground, point) != ST_NONE || is_in_obstacle(field, point))
        return false;
    for (int axis = 0; axis < AXES; axis++) {
        vec3s across = st_compass(axis, 2 * AXES), through = glms_vec3_cross(across, GLMS_YUP);
        float width = room_towards(field, point, across);
        width += isinf(width) ? 0 : room_towards(field, point, glms_vec3_negate(across));
        if (width >= 2 * ST_PLAYER_HALF_SIZE.x - PROBE)
            continue;
        uint32_t ahead = region_towards(field, ground, point, through),
                 behind = region_towards(field, ground, point, glms_vec3_negate(through));
        *found = (st_doorway){{point, width}, ahead == ground->home ? behind : ahead};
        if (found->beyond != ST_NONE && (ahead == ground->home || behind == ground->home))
            return true;
    }
    return false;
}

// Every route crosses the sides that triangles share, so a doorway shows at the middle of one.
st_doorways st_find_narrow_doorways(st_arena *arena, st_field *field, const st_ground *ground) {
    const st_surface *surface = field->routes->surface;
    const st_triangles *mesh = &surface->mesh;
    uint32_t home = st_level_home_island(field->level);
    st_doorways doorways = {0};
    for (uint32_t side = 0; side < 3 * mesh->triangle_count && field->effort.left; side++) {
        if (surface->ring[side] <= side || surface->island_of[side / 3] != home)
            continue;
        vec3s middle = st_flat(glms_vec3_center(mesh->vertices[mesh->indices[side]],
                                                mesh->vertices[mesh->indices[st_next_side(side)]]));
        bool is_known = false;
        ST_EACH (known, doorways)
            is_known |= glms_vec3_distance(known->gap.position, middle) < 2;
        st_doorway found;
        if (!is_known && find_doorway(field, ground, middle, &found))
            ST_PUSH(arena, doorways, found);
    }
    return doorways;
}
