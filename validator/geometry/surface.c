#include "geometry/surface.h"

// Wider gaps than this are taken as meant.
static const float WIDEST_CRACK = 0.02F;

static void find_islands(st_arena *arena, st_surface *surface) {
    size_t count = surface->mesh.triangle_count;
    uint32_t *island_of = ST_ARRAY(arena, uint32_t, count);
    uint32_t *pending = ST_ARRAY(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        island_of[i] = ST_NONE;
    for (uint32_t seed = 0; seed < count; seed++) {
        if (island_of[seed] != ST_NONE)
            continue;
        island_of[seed] = (uint32_t)surface->island_count++;
        pending[0] = seed;
        for (size_t waiting = 1; waiting > 0;) {
            uint32_t triangle = pending[--waiting];
            for (uint32_t side = 3 * triangle; side < 3 * triangle + 3; side++) {
                uint32_t neighbour = surface->ring[side] / 3;
                if (island_of[neighbour] == ST_NONE) {
                    island_of[neighbour] = island_of[seed];
                    pending[waiting++] = neighbour;
                }
            }
        }
    }
    surface->island_of = island_of;
}

st_surface st_surface_build(st_arena *arena, st_triangles mesh) {
    st_surface surface = {.mesh = st_weld(arena, mesh)};
    surface.ring = st_link_sides(arena, &surface.mesh);
    find_islands(arena, &surface);
    vec3s *centres = ST_ARRAY(arena, vec3s, mesh.triangle_count);
    st_bounds *boxes = ST_ARRAY(arena, st_bounds, mesh.triangle_count);
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        vec3s corners[] = {st_corner(&mesh, i, 0), st_corner(&mesh, i, 1), st_corner(&mesh, i, 2)};
        centres[i] = st_triangle_centre(&mesh, i);
        boxes[i] = st_bounds_of(corners, 3);
    }
    surface.centres = centres;
    surface.index = st_spatial_build(arena, boxes, mesh.triangle_count);
    return surface;
}

typedef struct {
    const st_triangles *mesh;
    vec3s point;
    uint32_t first;
} location;

bool st_is_over_triangle(const st_triangles *mesh, size_t triangle, vec3s point) {
    bool left = false, right = false;
    for (size_t i = 0; i < 3; i++) {
        double area = st_flat_area(st_corner(mesh, triangle, i),
                                   st_corner(mesh, triangle, (i + 1) % 3), point);
        left |= area > 1e-6;
        right |= area < -1e-6;
    }
    return left != right;
}

static bool note_if_over(void *context, uint32_t triangle) {
    location *found = context;
    if (triangle < found->first && st_is_over_triangle(found->mesh, triangle, found->point))
        found->first = triangle;
    return false;
}

uint32_t st_surface_under(const st_surface *surface, vec3s point) {
    location found = {&surface->mesh, point, ST_NONE};
    st_spatial_find(surface->index, st_column(st_bounds_of(&point, 1)), note_if_over, &found);
    return found.first;
}

uint32_t st_surface_locate(const st_surface *surface, vec3s point) {
    uint32_t under = st_surface_under(surface, point);
    return under != ST_NONE ? under : st_spatial_nearest(surface->index, surface->centres, point);
}

uint32_t st_surface_island(const st_surface *surface, vec3s point) {
    return surface->island_of[st_surface_locate(surface, point)];
}

float st_triangle_height(const st_triangles *mesh, size_t triangle, vec3s point) {
    vec3s normal = st_triangle_normal(mesh, triangle), centre = st_triangle_centre(mesh, triangle);
    if (st_is_degenerate(mesh, triangle))
        return centre.y;
    return centre.y - glms_vec3_dot(normal, st_flat(glms_vec3_sub(point, centre))) / normal.y;
}

st_triangles st_facing_one_way(st_arena *arena, st_triangles mesh, bool is_up) {
    uint32_t *indices = ST_ARRAY(arena, uint32_t, 3 * mesh.triangle_count);
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        bool is_turned = (st_triangle_normal(&mesh, i).y >= 0) != is_up;
        indices[3 * i] = mesh.indices[3 * i];
        indices[3 * i + 1] = mesh.indices[3 * i + 1 + is_turned];
        indices[3 * i + 2] = mesh.indices[3 * i + 2 - is_turned];
    }
    mesh.indices = indices;
    return mesh;
}

typedef struct {
    const st_triangles *mesh;
    ST_LIST(uint32_t) open_sides;
    uint32_t side; // whose first corner is being looked at
    st_crack crack;
} crack_search;

static bool has_vertex(const st_triangles *mesh, uint32_t triangle, uint32_t vertex) {
    const uint32_t *corners = &mesh->indices[3 * (size_t)triangle];
    return corners[0] == vertex || corners[1] == vertex || corners[2] == vertex;
}

static bool is_crack(void *context, uint32_t item) {
    crack_search *search = context;
    const st_triangles *mesh = search->mesh;
    uint32_t vertex = mesh->indices[search->side], other = search->open_sides.items[item];
    if (has_vertex(mesh, other / 3, vertex))
        return false;
    uint32_t ends[] = {mesh->indices[other], mesh->indices[st_next_side(other)]};
    vec3s point = mesh->vertices[vertex], from = mesh->vertices[ends[0]],
          to = mesh->vertices[ends[1]];
    float width = glms_vec3_distance(point, st_nearest_on_segment(point, from, to));
    float to_ends[] = {glms_vec3_distance(point, from), glms_vec3_distance(point, to)};
    int nearer = to_ends[1] < to_ends[0];
    bool is_t_junction = to_ends[nearer] > WIDEST_CRACK;
    search->crack = (st_crack){.position = point,
                               .width = is_t_junction ? width : to_ends[nearer],
                               .is_t_junction = is_t_junction,
                               .triangles = {search->side / 3, other / 3}};
    return width <= WIDEST_CRACK;
}

// Marks both ends of every tiny side: they lie close together, but are joined.
static bool *vertices_of_tiny_sides(st_arena *arena, const st_triangles *mesh) {
    bool *marked = ST_ARRAY(arena, bool, mesh->vertex_count);
    for (uint32_t side = 0; side < 3 * mesh->triangle_count; side++) {
        uint32_t from = mesh->indices[side], to = mesh->indices[st_next_side(side)];
        if (glms_vec3_distance(mesh->vertices[from], mesh->vertices[to]) <= WIDEST_CRACK)
            marked[from] = marked[to] = true;
    }
    return marked;
}

st_cracks st_surface_cracks(st_arena *arena, const st_surface *surface) {
    const st_triangles *mesh = &surface->mesh;
    st_arena *scratch = st_subarena(arena);
    crack_search search = {.mesh = mesh};
    ST_LIST(st_bounds) boxes = {0};
    for (uint32_t side = 0; side < 3 * mesh->triangle_count; side++) {
        if (surface->ring[side] != side)
            continue;
        vec3s ends[] = {mesh->vertices[mesh->indices[side]],
                        mesh->vertices[mesh->indices[st_next_side(side)]]};
        ST_PUSH(scratch, search.open_sides, side);
        ST_PUSH(scratch, boxes, st_bounds_grow(st_bounds_of(ends, 2), WIDEST_CRACK));
    }
    const st_spatial *index = st_spatial_build(scratch, boxes.items, boxes.count);
    bool *is_done = vertices_of_tiny_sides(scratch, mesh);
    st_cracks cracks = {0};
    ST_EACH (side, search.open_sides) {
        uint32_t vertex = mesh->indices[*side];
        if (is_done[vertex])
            continue;
        is_done[vertex] = true;
        search.side = *side;
        st_bounds at = {mesh->vertices[vertex], mesh->vertices[vertex]};
        if (st_spatial_find(index, at, is_crack, &search) != ST_NONE)
            ST_PUSH(arena, cracks, search.crack);
    }
    st_arena_clear(scratch);
    return cracks;
}
