// Each chart grows from the largest face that is left, over all that face nearly the same way.
#include "native/baking/charts.h"

#include "base/map.h"
#include "geometry/topology.h"

// The cosine of 40 degrees.
static const float LEAST_FACING = 0.766F;

typedef struct {
    st_arena *arena, *scratch;
    st_triangles mesh;
    const bool *starts_face, *is_wanted;
    const uint32_t *ring;
    st_charts charts;
    ST_LIST(uint32_t) members; // of the chart that is growing
    mat3s frame;               // takes a point to that chart's plane, with its height last
    st_map heights;            // of what it has in each cell of that plane
    float cell;
} cutter;

static vec3s flat_corner(const cutter *self, uint32_t triangle, size_t corner) {
    return glms_mat3_mulv(self->frame, st_corner(&self->mesh, triangle, corner));
}

// A spiral ramp faces one way throughout, and would come to lie over itself.
static bool lies_over_the_chart(cutter *self, uint32_t triangle) {
    const float steepest = 4;
    for (size_t corner = 0; corner < 3; corner++) {
        vec3s point = glms_vec3_divs(flat_corner(self, triangle, corner), self->cell);
        vec2s cell = {{floorf(point.x) + 0.0F, floorf(point.y) + 0.0F}};
        const vec3s *known =
            st_map_get(&self->heights, (st_span){(const char *)&cell, sizeof cell});
        if (known && fabsf(known->z - point.z) > steepest)
            return true;
        if (!known) {
            vec3s *first = ST_NEW(self->scratch, vec3s);
            *first = st_vec3(cell.x, cell.y, point.z);
            *st_map_slot(self->scratch, &self->heights,
                         (st_span){(const char *)first, sizeof cell}) = first;
        }
    }
    return false;
}

// A face's triangles share their corners' UVs, so they all go into one chart.
static uint32_t first_of_face(const cutter *self, uint32_t triangle) {
    while (self->starts_face && !self->starts_face[triangle])
        triangle--;
    return triangle;
}

static bool continues_face(const cutter *self, uint32_t triangle) {
    return triangle < self->mesh.triangle_count && self->starts_face &&
           !self->starts_face[triangle];
}

static void add_face(cutter *self, uint32_t triangle) {
    triangle = first_of_face(self, triangle);
    do {
        self->charts.chart_of[triangle] = (uint32_t)self->charts.sizes.count;
        ST_PUSH(self->arena, self->members, triangle);
    } while (continues_face(self, ++triangle));
}

// Seen from the front of one half, the other half of such a quad is squeezed, or lies over it.
static bool is_in_folded_quad(const cutter *self, uint32_t triangle) {
    uint32_t first = first_of_face(self, triangle);
    if (!continues_face(self, first + 1) || continues_face(self, first + 2))
        return false;
    vec3s a = st_triangle_normal(&self->mesh, first),
          b = st_triangle_normal(&self->mesh, first + 1);
    return glms_vec3_dot(a, b) < LEAST_FACING * glms_vec3_norm(a) * glms_vec3_norm(b);
}

static bool is_free(const cutter *self, uint32_t triangle) {
    return self->charts.chart_of[triangle] == ST_NONE &&
           (!self->is_wanted || self->is_wanted[triangle]);
}

static void grow(cutter *self, vec3s normal) {
    for (size_t i = 0; i < self->members.count; i++) {
        for (uint32_t side = 3 * self->members.items[i], left = 3; left--; side++) {
            uint32_t other = self->ring[side] / 3;
            vec3s facing = st_triangle_normal(&self->mesh, other);
            if (is_free(self, other) &&
                glms_vec3_dot(facing, normal) >= LEAST_FACING * glms_vec3_norm(facing) &&
                !is_in_folded_quad(self, other) && !lies_over_the_chart(self, other))
                add_face(self, other);
        }
    }
}

// Along the middle one of the triangle's sides, which for half a rectangle is the rectangle's.
static mat3s frame_of(const st_triangles *mesh, uint32_t triangle) {
    vec3s sides[3], normal = glms_vec3_normalize(st_triangle_normal(mesh, triangle));
    if (glms_vec3_norm2(normal) == 0)
        return glms_mat3_identity();
    size_t longest = 0;
    for (size_t i = 0; i < 3; i++) {
        sides[i] =
            glms_vec3_sub(st_corner(mesh, triangle, (i + 1) % 3), st_corner(mesh, triangle, i));
        longest = glms_vec3_norm2(sides[i]) > glms_vec3_norm2(sides[longest]) ? i : longest;
    }
    vec3s a = sides[(longest + 1) % 3], b = sides[(longest + 2) % 3],
          along = glms_vec3_normalize(glms_vec3_norm2(a) > glms_vec3_norm2(b) ? a : b);
    return glms_mat3_transpose((mat3s){.col = {along, glms_vec3_cross(normal, along), normal}});
}

static void project(cutter *self) {
    ST_EACH (triangle, self->members)
        for (size_t corner = 0; corner < 3; corner++)
            self->charts.points[3 * (size_t)*triangle + corner] =
                glms_vec2(flat_corner(self, *triangle, corner));
}

// Lays the halves of a folded quad on either side of its diagonal.
static void unfold(cutter *self) {
    const st_triangles *mesh = &self->mesh;
    uint32_t first = self->members.items[0];
    const uint32_t *own = &mesh->indices[3 * (size_t)first], *other = own + 3;
    size_t tip = 0; // the corner that is not on the diagonal
    while (tip < 2 && (own[tip] == other[0] || own[tip] == other[1] || own[tip] == other[2]))
        tip++;
    vec3s origin = st_corner(mesh, first, (tip + 1) % 3),
          along = glms_vec3_normalize(glms_vec3_sub(st_corner(mesh, first, (tip + 2) % 3), origin));
    ST_EACH (triangle, self->members) {
        vec3s across =
            glms_vec3_cross(glms_vec3_normalize(st_triangle_normal(mesh, *triangle)), along);
        for (size_t corner = 0; corner < 3; corner++) {
            vec3s point = glms_vec3_sub(st_corner(mesh, *triangle, corner), origin);
            self->charts.points[3 * (size_t)*triangle + corner] =
                (vec2s){{glms_vec3_dot(point, along), glms_vec3_dot(point, across)}};
        }
    }
}

// Moves the chart to the origin, with its longer side along x.
static void finish_chart(cutter *self) {
    vec2s *points = self->charts.points, low = glms_vec2_fill(INFINITY),
          high = glms_vec2_negate(low);
    ST_EACH (triangle, self->members) {
        for (size_t at = 3 * (size_t)*triangle, left = 3; left--; at++) {
            low = glms_vec2_minv(low, points[at]);
            high = glms_vec2_maxv(high, points[at]);
        }
    }
    vec2s size = glms_vec2_sub(high, low);
    int wide = size.y > size.x;
    ST_EACH (triangle, self->members) {
        for (size_t at = 3 * (size_t)*triangle, left = 3; left--; at++) {
            vec2s point = glms_vec2_sub(points[at], low);
            points[at] = (vec2s){{point.raw[wide], point.raw[!wide]}};
        }
    }
    ST_PUSH(self->arena, self->charts.sizes, (vec2s){{size.raw[wide], size.raw[!wide]}});
}

typedef struct {
    float area;
    uint32_t triangle;
} seed;

static int largest_first(const void *first, const void *second) {
    const seed *a = first, *b = second;
    return a->area != b->area ? ST_ORDER(b->area, a->area) : ST_ORDER(a->triangle, b->triangle);
}

st_charts st_cut_charts(st_arena *arena, st_triangles mesh, const bool *starts_face,
                        const bool *is_wanted) {
    enum { CELLS_ACROSS = 64 };
    size_t count = mesh.triangle_count;
    cutter self = {.arena = arena,
                   .scratch = st_subarena(arena),
                   .mesh = st_weld(arena, mesh),
                   .starts_face = starts_face,
                   .is_wanted = is_wanted,
                   .charts = {.chart_of = ST_ARRAY(arena, uint32_t, count),
                              .points = ST_ARRAY(arena, vec2s, 3 * count)}};
    self.ring = st_link_sides(arena, &self.mesh);
    self.cell = glms_vec3_max(st_bounds_size(st_bounds_of(mesh.vertices, mesh.vertex_count))) /
                CELLS_ACROSS;
    self.cell = self.cell > 0 ? self.cell : 1;
    seed *seeds = ST_ARRAY(arena, seed, count);
    for (uint32_t i = 0; i < count; i++) {
        seeds[i] = (seed){glms_vec3_norm(st_triangle_normal(&mesh, i)), i};
        self.charts.chart_of[i] = ST_NONE;
    }
    st_sort(seeds, count, sizeof *seeds, largest_first);
    for (const seed *next = seeds; next < seeds + count; next++) {
        if (!is_free(&self, next->triangle))
            continue;
        self.members.count = 0;
        self.heights = (st_map){0};
        add_face(&self, next->triangle);
        if (is_in_folded_quad(&self, next->triangle)) {
            unfold(&self);
        } else {
            self.frame = frame_of(&self.mesh, next->triangle);
            grow(&self, glms_mat3_transpose(self.frame).col[2]);
            project(&self);
        }
        finish_chart(&self);
        st_arena_clear(self.scratch);
    }
    return self.charts;
}
