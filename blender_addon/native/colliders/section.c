#include "native/colliders/section.h"

#include "geometry/topology.h"
#include "native/convert/meshes.h"

// How far a part of a mesh can be trusted to have an inside. A ray upwards tells the inside of a
// sealed one. One with holes overhead may be a mere roof, so a ray downwards must agree. One that
// is open in the band has a doorway.
typedef enum { SEALED, HOLED, OPEN } closure;

// In cells.
static const float HAIR = 0.04F;

// A triangle gains at most one corner from each of two cuts.
typedef struct {
    vec3s corners[5];
    size_t count;
} polygon;

// What lies above a height if `side` is 1, or below it if -1.
static polygon clipped(const polygon *whole, float height, float side) {
    polygon kept = {.count = 0};
    for (size_t i = 0, before = whole->count - 1; i < whole->count; before = i++) {
        vec3s from = whole->corners[before], to = whole->corners[i];
        bool keeps_from = side * (from.y - height) >= 0, keeps_to = side * (to.y - height) >= 0;
        if (keeps_from != keeps_to) {
            // From the lower end, so that the triangles on both sides get the very same point.
            vec3s lower = from.y < to.y ? from : to, upper = from.y < to.y ? to : from;
            vec3s crossing = glms_vec3_lerp(lower, upper, (height - lower.y) / (upper.y - lower.y));
            kept.corners[kept.count++] = st_vec3(crossing.x, height, crossing.z);
        }
        if (keeps_to)
            kept.corners[kept.count++] = to;
    }
    return kept;
}

static polygon in_band(const polygon *whole, st_band band) {
    polygon above = clipped(whole, band.low, 1);
    return clipped(&above, band.high, -1);
}

static polygon triangle_of(const st_triangles *mesh, size_t i) {
    return (polygon){{st_corner(mesh, i, 0), st_corner(mesh, i, 1), st_corner(mesh, i, 2)}, 3};
}

// Union-find, with path halving.
static uint32_t part_of(uint32_t *parents, uint32_t vertex) {
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

// Along a sound edge, as many sides run one way as the other.
static void mark_open_edges(st_arena *arena, const st_triangles *mesh, st_band band,
                            uint32_t *parents, uint8_t *of_part) {
    const uint32_t *ring = st_link_sides(arena, mesh);
    bool *is_seen = ST_ARRAY(arena, bool, 3 * mesh->triangle_count);
    for (uint32_t side = 0; side < 3 * mesh->triangle_count; side++) {
        uint32_t from = mesh->indices[side], to = mesh->indices[st_next_side(side)];
        int balance = 0;
        for (uint32_t other = side; !is_seen[other]; other = ring[other]) {
            is_seen[other] = true;
            balance += mesh->indices[other] == from ? 1 : -1;
        }
        float ends[] = {mesh->vertices[from].y, mesh->vertices[to].y};
        if (!balance || from == to || glm_max(ends[0], ends[1]) < band.low)
            continue;
        uint8_t *known = &of_part[part_of(parents, from)];
        *known = *known == OPEN || glm_min(ends[0], ends[1]) <= band.high ? OPEN : HOLED;
    }
}

// For each triangle. A part that does not reach into the band has no inside there.
static const uint8_t *find_closures(st_arena *arena, st_triangles loose, st_band band) {
    st_triangles mesh = st_weld(arena, loose);
    uint32_t *parents = st_in_order(arena, mesh.vertex_count);
    for (uint32_t side = 0; side < 3 * mesh.triangle_count; side++) {
        uint32_t joined = part_of(parents, mesh.indices[st_next_side(side)]);
        parents[joined] = part_of(parents, mesh.indices[side]);
    }
    uint8_t *of_part = ST_ARRAY(arena, uint8_t, mesh.vertex_count);
    mark_open_edges(arena, &mesh, band, parents, of_part);
    bool *goes_high = ST_ARRAY(arena, bool, mesh.vertex_count),
         *goes_low = ST_ARRAY(arena, bool, mesh.vertex_count);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        goes_high[part_of(parents, i)] |= mesh.vertices[i].y >= band.low;
        goes_low[part_of(parents, i)] |= mesh.vertices[i].y <= band.high;
    }
    uint8_t *closures = ST_ARRAY(arena, uint8_t, mesh.triangle_count);
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        uint32_t part = part_of(parents, mesh.indices[3 * i]);
        closures[i] = goes_high[part] && goes_low[part] ? of_part[part] : OPEN;
    }
    return closures;
}

// The turn, of under a quarter, that most of the walls in the band run along or across.
static mat3s turn_of_walls(const st_triangles *mesh, st_band band) {
    enum { DEGREES = 90 };
    // The mesh's own axes win unless others have this many times as much wall.
    const float clear_lead = 1.5F;
    struct {
        float total, longest, angle;
    } bins[DEGREES] = {0};
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        polygon whole = triangle_of(mesh, i), wall = in_band(&whole, band);
        if (!wall.count)
            continue;
        vec3s normal = glms_vec3_normalize(st_triangle_normal(mesh, i));
        st_bounds bounds = st_bounds_of(wall.corners, wall.count);
        float length = st_flat_distance(bounds.min, bounds.max) * glms_vec3_norm(st_flat(normal)),
              angle = fmodf(glm_deg(atan2f(normal.x, normal.z)) + 4 * DEGREES, DEGREES);
        if (!(length > 0))
            continue;
        size_t bin = (size_t)lroundf(angle) % DEGREES;
        bins[bin].total += length;
        if (length > bins[bin].longest) {
            bins[bin].longest = length;
            bins[bin].angle = angle;
        }
    }
    size_t best = 0;
    for (size_t bin = 1; bin < DEGREES; bin++)
        if (bins[bin].total > bins[best].total * clear_lead)
            best = bin;
    return best ? glms_quat_mat3(glms_quatv(glm_rad(bins[best].angle), GLMS_YUP))
                : glms_mat3_identity();
}

static vec3s along_grid(const st_section *section, vec3s point) {
    return st_vec3(glms_vec3_dot(section->turn.col[0], point), point.y,
                   glms_vec3_dot(section->turn.col[2], point));
}

vec3s st_to_grid(const st_section *section, vec3s point) {
    vec3s offset = glms_vec3_sub(along_grid(section, point), section->corner);
    return st_vec3(offset.x / ST_CELL_SIZE, point.y, offset.z / ST_CELL_SIZE);
}

vec3s st_from_grid(const st_section *section, vec3s point) {
    vec3s offset = st_vec3(point.x * ST_CELL_SIZE, point.y, point.z * ST_CELL_SIZE);
    return glms_mat3_mulv(section->turn, glms_vec3_add(offset, section->corner));
}

st_window st_section_window(const st_section *section) {
    vec3s cells = glms_vec3_subs(glms_vec3_divs(section->size, ST_CELL_SIZE), HAIR / 2);
    return (st_window){{0, (int)ceilf(glm_max(cells.x, 1))}, {0, (int)ceilf(glm_max(cells.z, 1))}};
}

void st_refuse_section(const st_section *section, int limit, const char *words) {
    st_fail(
        "\"%s\" is too large to be solid: it spans %.0f x %.0f m at the player's height, and the "
        "limit is %d %s. Check its scale, or make it a prop",
        section->name, section->size.x, section->size.z, limit, words);
}

// Returns whether anything lies in the band.
static bool measure(st_arena *scratch, st_section *section, const st_triangles *mesh,
                    st_band band) {
    // The inside of blocks may go on where no wall bounds it, but then it has a top.
    if (section->filling == ST_FILL_BLOCKS)
        band.high = FLT_MAX;
    st_points points = {0};
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        polygon whole = triangle_of(mesh, i), part = in_band(&whole, band);
        for (size_t corner = 0; corner < part.count; corner++)
            ST_PUSH(scratch, points, st_flat(along_grid(section, part.corners[corner])));
    }
    if (!points.count)
        return false;
    st_bounds bounds = st_bounds_of(points.items, points.count);
    section->corner = bounds.min;
    section->size = st_bounds_size(bounds);
    if (!(glms_vec3_max(section->size) <= ST_WIDEST_SECTION))
        st_refuse_section(section, ST_WIDEST_SECTION, st_words("m across"));
    ST_EACH (point, points)
        section->radius =
            glm_max(section->radius, glms_vec3_distance(*point, st_bounds_centre(bounds)));
    return true;
}

static st_facet facet_of(const st_section *section, const st_triangles *mesh, size_t triangle) {
    // In cells. It keeps what is far outside the section within the range of an int.
    const float furthest = 1e8F;
    st_facet facet = {0};
    for (size_t i = 0; i < 3; i++)
        facet.corners[i] =
            glms_vec3_clamp(st_to_grid(section, st_corner(mesh, triangle, i)), -furthest, furthest);
    st_bounds bounds = st_bounds_grow(st_bounds_of(facet.corners, 3), 1);
    facet.window = (st_window){{(int)floorf(bounds.min.x), (int)ceilf(bounds.max.x)},
                               {(int)floorf(bounds.min.z), (int)ceilf(bounds.max.z)}};
    vec3s normal = along_grid(section, glms_vec3_normalize(st_triangle_normal(mesh, triangle)));
    facet.inward = (vec2s){{-HAIR * normal.x, -HAIR * normal.z}};
    return facet;
}

st_section st_cut_section(st_arena *arena, const char *name, st_triangles mesh, st_band band,
                          st_filling filling) {
    st_section section = {.name = name,
                          .filling = filling,
                          .turn = turn_of_walls(&mesh, band),
                          .top = st_bounds_of(mesh.vertices, mesh.vertex_count).max.y};
    st_arena *scratch = st_subarena(arena);
    if (!measure(scratch, &section, &mesh, band))
        return section;
    bool goes_by_parts = filling == ST_FILL_CLOSED || filling == ST_FILL_OUTWARD;
    const uint8_t *closures = goes_by_parts ? find_closures(scratch, mesh, band) : NULL;
    st_facet *facets = ST_ARRAY(arena, st_facet, mesh.triangle_count);
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        closure kind = closures ? closures[i] : filling == ST_FILL_BLOCKS ? HOLED : OPEN;
        st_bounds bounds = st_bounds_of(triangle_of(&mesh, i).corners, 3);
        if ((kind != HOLED && bounds.max.y < band.low) ||
            (kind == OPEN && bounds.min.y > band.high))
            continue;
        *facets = facet_of(&section, &mesh, i);
        facets->closure = (uint8_t)kind;
        ST_PUSH(arena, section.facets, facets++);
    }
    st_arena_clear(scratch);
    return section;
}

st_facets st_facets_in(st_arena *arena, const st_facets *facets, st_window window) {
    st_facets found = {0};
    ST_EACH (facet, *facets)
        if (st_range_size(st_range_within((*facet)->window.x, window.x)) > 0 &&
            st_range_size(st_range_within((*facet)->window.z, window.z)) > 0)
            ST_PUSH(arena, found, *facet);
    return found;
}

// `over` and `under` are the winding numbers that a ray upwards and a ray downwards give.
static bool is_inside(st_filling filling, int8_t over, int8_t under) {
    if (filling == ST_FILL_BLOCKS)
        return over > 0 || under < 0;
    return (over > 0 && under < 0) || (filling == ST_FILL_CLOSED && over < 0 && under > 0);
}

static void draw_inside(st_arena *arena, st_raster *raster, const st_section *section,
                        const st_facets *facets, float height) {
    st_raster sealed = st_raster_new(arena, raster->window),
              over = st_raster_new(arena, raster->window),
              under = st_raster_new(arena, raster->window);
    ST_EACH (each, *facets) {
        const st_facet *facet = *each;
        polygon whole = {{facet->corners[0], facet->corners[1], facet->corners[2]}, 3};
        if (facet->closure == OPEN)
            continue;
        polygon part = clipped(&whole, height, 1);
        st_raster_wind(facet->closure == SEALED ? &sealed : &over, part.corners, part.count);
        if (facet->closure == SEALED)
            continue;
        part = clipped(&whole, height, -1);
        st_raster_wind(&under, part.corners, part.count);
    }
    st_raster_sum_rows(&sealed);
    st_raster_sum_rows(&over);
    st_raster_sum_rows(&under);
    st_filling filling = section->filling;
    for (size_t i = 0, area = st_window_area(raster->window); i < area; i++)
        raster->cells[i] = is_inside(filling, (int8_t)(over.cells[i] + sealed.cells[i]),
                                     (int8_t)(under.cells[i] - sealed.cells[i]));
}

st_raster st_draw_section(st_arena *arena, const st_section *section, const st_facets *facets,
                          st_band band, st_window window) {
    st_raster raster = st_raster_new(arena, window);
    draw_inside(arena, &raster, section, facets, band.low);
    st_window whole_grid = st_section_window(section);
    ST_EACH (each, *facets) {
        const st_facet *facet = *each;
        polygon whole = {{facet->corners[0], facet->corners[1], facet->corners[2]}, 3},
                face = in_band(&whole, band);
        for (vec3s *at = face.corners; at < face.corners + face.count; at++) {
            at->x = glm_clamp(at->x + facet->inward.x, HAIR, (float)whole_grid.x.high - HAIR);
            at->z = glm_clamp(at->z + facet->inward.y, HAIR, (float)whole_grid.z.high - HAIR);
        }
        st_raster_draw(&raster, face.corners, face.count);
    }
    return raster;
}
