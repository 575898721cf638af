#include "game/routes.h"

#include "game/facts.h"
#include "game/sight.h"

#include <assert.h>

enum {
    DIRECT = UINT16_MAX,
    NO_WAY = DIRECT - 1,
    // The game builds a list node for each stop, and takes over a minute for this many.
    MOST_STEPS = 1000000000,
};
static_assert((int)ST_MOST_NAVMESH_TRIANGLES < NO_WAY, "a triangle's number must fit in the table");

// Of the triangles that share a side, the lowest from `least` on. Returns its side, or ST_NONE.
static uint32_t lowest_twin(const st_surface *surface, uint32_t side, uint32_t least) {
    uint32_t lowest = ST_NONE;
    for (uint32_t twin = surface->ring[side]; twin != side; twin = surface->ring[twin])
        if (twin / 3 != side / 3 && twin / 3 >= least && twin < lowest)
            lowest = twin;
    return lowest;
}

// Where more than two triangles share a side, a later link replaces an earlier one, and a pair is
// linked over one side at a time.
static uint32_t *link_triangles(st_arena *arena, const st_surface *surface) {
    uint32_t side_count = (uint32_t)(3 * surface->mesh.triangle_count);
    uint32_t *beyond = ST_ARRAY(arena, uint32_t, side_count);
    memset(beyond, 0xFF, side_count * sizeof *beyond);
    for (uint32_t first = 0; first < side_count; first += 3) {
        for (uint32_t least = 0;;) {
            uint32_t own = ST_NONE, other = ST_NONE;
            for (uint32_t side = first; side < first + 3; side++) {
                uint32_t twin =
                    beyond[side] == ST_NONE ? lowest_twin(surface, side, least) : ST_NONE;
                if (twin / 3 < other / 3) {
                    own = side;
                    other = twin;
                }
            }
            if (own == ST_NONE)
                break;
            ST_ASSERT(own / 3 != other / 3);
            beyond[own] = other / 3;
            beyond[other] = own / 3;
            least = other / 3 + 1;
        }
    }
    return beyond;
}

typedef ST_LIST(uint16_t) neighbours;

// A link that only one of its triangles kept can still be walked both ways.
static neighbours *find_neighbours(st_arena *arena, const uint32_t *beyond, size_t count) {
    neighbours *all = ST_ARRAY(arena, neighbours, count);
    for (uint32_t side = 0; side < 3 * count; side++) {
        uint32_t own = side / 3, other = beyond[side];
        if (other == ST_NONE)
            continue;
        const uint32_t *back = &beyond[3 * (size_t)other];
        ST_PUSH(arena, all[own], (uint16_t)other);
        if (back[0] != own && back[1] != own && back[2] != own)
            ST_PUSH(arena, all[other], (uint16_t)own);
    }
    return all;
}

// The game runs Floyd-Warshall, in cubic time. The triangle that it ends up noting for a pair is
// the highest-numbered on a route of fewest links, and of all such routes the lowest. A
// breadth-first search finds the same in linear time for each start.
static void note_go_betweens(const neighbours *links, size_t count, uint16_t start, uint16_t *row,
                             uint16_t *queue, uint16_t *depths) {
    for (size_t i = 0; i < count; i++)
        row[i] = depths[i] = NO_WAY;
    row[start] = DIRECT;
    depths[start] = 0;
    queue[0] = start;
    for (size_t done = 0, queued = 1; done < queued; done++) {
        uint16_t here = queue[done], depth = depths[here] + 1;
        uint16_t highest = here == start                    ? DIRECT
                           : depth == 2 || here > row[here] ? here
                                                            : row[here];
        ST_EACH (next, links[here]) {
            if (depths[*next] == NO_WAY)
                queue[queued++] = *next;
            else if (depths[*next] != depth || row[*next] < highest)
                continue;
            depths[*next] = depth;
            row[*next] = highest;
        }
    }
}

static uint16_t *expand(const st_routes *routes, size_t from, size_t to, uint16_t *stops) {
    for (uint16_t middle; (middle = routes->between[from * routes->count + to]) < NO_WAY;
         from = middle) {
        if (routes->between[from * routes->count + middle] < NO_WAY)
            stops = expand(routes, from, middle, stops);
        *stops++ = middle;
    }
    return stops;
}

size_t st_route_stops(const st_routes *routes, uint32_t from, uint32_t to, uint16_t *stops) {
    return (size_t)(expand(routes, from, to, stops) - stops);
}

typedef struct {
    st_routes *routes;
    const st_sight *sight;
    uint8_t *known; // for each pair, its st_sight_result plus one, once it has been tested
    size_t steps;
} shortener;

static bool can_see(shortener *self, uint16_t from, uint16_t to) {
    uint8_t *known = &self->known[from * self->routes->count + to];
    if (!*known) {
        uint32_t stop;
        *known = 1 + st_sight_test(self->sight, from, to, &self->steps, &stop);
        if (*known == 1 + ST_ENDLESS_SIGHT && self->routes->loading == ST_LOADS) {
            self->routes->loading = ST_LOADS_FOR_EVER;
            self->routes->hang = stop;
        }
    }
    return *known == 1 + ST_IN_SIGHT;
}

// What one route gains goes into the table, so that it shortens the routes that come later.
static void shorten(shortener *self, const uint16_t *stops, size_t count) {
    for (size_t at = 0, seen; at + 1 < count; at = seen > at ? seen : at + 1) {
        for (seen = at; seen + 1 < count && can_see(self, stops[at], stops[seen + 1]);)
            seen++;
        if (seen > at + 1)
            self->routes->between[stops[at] * self->routes->count + stops[seen]] = DIRECT;
    }
    self->steps += count;
}

// A look along a route starts with its next triangle. If none can see a neighbour, as where all
// face down, no route gets shorter.
static bool sees_any_neighbour(const st_sight *sight, const neighbours *links, size_t count) {
    size_t steps = 0;
    uint32_t stop;
    for (uint32_t from = 0; from < count; from++)
        ST_EACH (to, links[from])
            if (st_sight_test(sight, from, *to, &steps, &stop) != ST_OUT_OF_SIGHT)
                return true;
    return false;
}

static void shorten_all(st_arena *scratch, st_routes *routes, const st_sight *sight,
                        uint16_t *stops) {
    size_t count = routes->count;
    shortener self = {
        .routes = routes, .sight = sight, .known = ST_ARRAY(scratch, uint8_t, count * count)};
    for (uint32_t from = 0; from < count && routes->loading == ST_LOADS; from++) {
        for (uint32_t to = 0; to < count; to++)
            shorten(&self, stops, st_route_stops(routes, from, to, stops));
        if (self.steps > MOST_STEPS)
            routes->loading = ST_LOADS_FOR_MINUTES;
    }
}

const st_routes *st_routes_build(st_arena *arena, const st_surface *surface) {
    size_t count = surface->mesh.triangle_count;
    st_routes *routes = ST_MAKE(arena, st_routes, .surface = surface,
                                .loading = ST_LOADS_FOR_MINUTES, .count = count);
    if (count > ST_MOST_NAVMESH_TRIANGLES)
        return routes;
    routes->loading = ST_LOADS;
    routes->between = ST_ARRAY(arena, uint16_t, count * count);
    st_arena *scratch = st_subarena(arena);
    const uint32_t *beyond = link_triangles(scratch, surface);
    const neighbours *links = find_neighbours(scratch, beyond, count);
    uint16_t *stops = ST_ARRAY(scratch, uint16_t, count),
             *depths = ST_ARRAY(scratch, uint16_t, count);
    for (size_t start = 0; start < count; start++)
        note_go_betweens(links, count, (uint16_t)start, &routes->between[start * count], stops,
                         depths);
    const st_sight *sight = st_sight_new(scratch, surface, beyond);
    if (sees_any_neighbour(sight, links, count))
        shorten_all(scratch, routes, sight, stops);
    st_arena_clear(scratch);
    return routes;
}

// Along the triangle's normal. One without any area holds every point.
static bool projects_into(const st_triangles *mesh, size_t triangle, vec3s point) {
    for (size_t i = 1; i <= 3; i++) {
        vec3s start = st_corner(mesh, triangle, i % 3),
              side = glms_vec3_sub(st_corner(mesh, triangle, (i + 1) % 3), start),
              inward = glms_vec3_sub(st_corner(mesh, triangle, i - 1), start);
        if (glms_vec3_dot(glms_vec3_cross(side, glms_vec3_sub(point, start)),
                          glms_vec3_cross(side, inward)) < 0)
            return false;
    }
    return true;
}

uint32_t st_routes_locate(const st_routes *routes, vec3s point) {
    uint32_t nearest = ST_NONE;
    float least = glms_vec3_norm2(glms_vec3_fill(500)); // the game looks no further
    for (uint32_t i = 0; i < routes->count; i++) {
        if (projects_into(&routes->surface->mesh, i, point))
            return i;
        float distance2 = glms_vec3_distance2(routes->surface->centres[i], point);
        if (distance2 < least) {
            least = distance2;
            nearest = i;
        }
    }
    return nearest;
}

bool st_routes_join(const st_routes *routes, uint32_t from, uint32_t to) {
    ST_ASSERT(from == ST_NONE || from < routes->count);
    ST_ASSERT(to == ST_NONE || to < routes->count);
    return from != ST_NONE && to != ST_NONE && routes->between[from * routes->count + to] != NO_WAY;
}
