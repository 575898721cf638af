#include "native/navmesh/remesher.h"

#include <string.h>

static const float SHORTEST_STRETCH = 0.7F, FINER = 0.65F;

float st_stretch_of(const st_remesher *self, vec3s from, vec3s to) {
    vec3s middle = glms_vec3_center(from, to);
    float side = self->how->side;
    ST_EACH (spot, self->how->finer)
        if (glms_vec3_distance2(*spot, middle) < side * side)
            side = glm_max(side * FINER, glm_min(side, 1));
    return glms_vec3_distance(from, to) / side;
}

static st_triangles as_triangles(const st_remesher *self) {
    return (st_triangles){.vertices = self->vertices.items,
                          .indices = self->indices.items,
                          .vertex_count = self->vertices.count,
                          .triangle_count = self->indices.count / 3};
}

static void begin_pass(st_remesher *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->indices.count; i += 3) {
        if (self->indices.items[i] != ST_NONE) {
            memmove(&self->indices.items[kept], &self->indices.items[i], 3 * sizeof(uint32_t));
            kept += 3;
        }
    }
    self->side_count = (uint32_t)(self->indices.count = kept);
    st_arena_clear(self->scratch);
    st_triangles mesh = as_triangles(self);
    uint32_t *first = ST_ARRAY(self->scratch, uint32_t, mesh.vertex_count),
             *next = ST_ARRAY(self->scratch, uint32_t, kept);
    uint8_t *open = ST_ARRAY(self->scratch, uint8_t, mesh.vertex_count);
    self->ring = st_link_sides(self->scratch, &mesh);
    memset(first, 0xFF, mesh.vertex_count * sizeof *first);
    for (uint32_t side = 0; side < kept; side++) {
        next[side] = first[mesh.indices[side]];
        first[mesh.indices[side]] = side;
        open[mesh.indices[side]] += self->ring[side] == side;
    }
    self->first_side = first;
    self->next_around = next;
    self->open_sides = open;
    self->is_touched = ST_ARRAY(self->scratch, bool, mesh.triangle_count);
}

static bool is_free(const st_remesher *self, uint32_t side) {
    return !self->is_touched[side / 3] && !self->is_touched[self->ring[side] / 3];
}

static float length2_of(const st_remesher *self, uint32_t side) {
    return glms_vec3_distance2(st_side_start(self, side), st_side_end(self, side));
}

static void split_triangle(st_remesher *self, uint32_t side, uint32_t middle) {
    uint32_t end = self->indices.items[st_next_side(side)],
             tip = self->indices.items[st_previous_side(side)];
    self->indices.items[st_next_side(side)] = middle;
    ST_PUSH(self->arena, self->indices, middle);
    ST_PUSH(self->arena, self->indices, end);
    ST_PUSH(self->arena, self->indices, tip);
    self->is_touched[side / 3] = true;
}

// Only a triangle's longest side is split, which keeps its angles from shrinking.
static bool try_split(st_remesher *self, uint32_t side) {
    vec3s from = st_side_start(self, side), to = st_side_end(self, side);
    if (length2_of(self, side) < glm_max(length2_of(self, st_next_side(side)),
                                         length2_of(self, st_previous_side(side))) ||
        st_stretch_of(self, from, to) <= ST_LONGEST_STRETCH)
        return false;
    uint32_t middle = (uint32_t)self->vertices.count;
    ST_PUSH(self->arena, self->vertices, glms_vec3_center(from, to));
    split_triangle(self, side, middle);
    if (self->ring[side] != side)
        split_triangle(self, self->ring[side], middle);
    return true;
}

static bool try_flip(st_remesher *self, uint32_t side) {
    const float worthwhile = 1e-3F;
    uint32_t twin = self->ring[side], *indices = self->indices.items;
    if (twin <= side)
        return false;
    vec3s a = st_side_start(self, side), b = st_side_end(self, side),
          left = st_side_start(self, st_previous_side(side)),
          right = st_side_start(self, st_previous_side(twin));
    if (glm_min(st_fairness(a, right, left), st_fairness(b, left, right)) <
        glm_max(glm_min(st_fairness(a, b, left), st_fairness(b, a, right)), 0) + worthwhile)
        return false;
    indices[st_next_side(side)] = indices[st_previous_side(twin)];
    indices[st_next_side(twin)] = indices[st_previous_side(side)];
    self->is_touched[side / 3] = self->is_touched[twin / 3] = true;
    return true;
}

static bool try_short_collapse(st_remesher *self, uint32_t side) {
    return self->ring[side] >= side &&
           st_stretch_of(self, st_side_start(self, side), st_side_end(self, side)) <
               SHORTEST_STRETCH &&
           st_try_collapse(self, side);
}

// Returns whether anything changed.
static bool pass(st_remesher *self, bool (*change)(st_remesher *self, uint32_t side)) {
    bool has_changed = false;
    begin_pass(self);
    for (uint32_t side = 0; side < self->side_count; side++)
        has_changed |= is_free(self, side) && change(self, side);
    return has_changed;
}

static void flip_all(st_remesher *self) {
    enum { MOST_PASSES = 50 };
    for (int i = 0; i < MOST_PASSES && pass(self, try_flip);)
        i++;
}

static float worst_around(const st_remesher *self, uint32_t vertex, vec3s at) {
    float worst = 1;
    for (uint32_t side = self->first_side[vertex]; side != ST_NONE; side = self->next_around[side])
        worst = glm_min(worst, st_fairness(at, st_side_end(self, side),
                                           st_side_start(self, st_previous_side(side))));
    return worst;
}

// Laplacian smoothing, of the inner vertices for which it does no harm.
static void relax(st_remesher *self) {
    const float good_enough = 0.7F;
    begin_pass(self);
    for (uint32_t vertex = 0; vertex < self->vertices.count; vertex++) {
        vec3s sum = glms_vec3_zero(), *own = &self->vertices.items[vertex];
        float count = 0;
        for (uint32_t side = self->first_side[vertex]; side != ST_NONE;
             side = self->next_around[side], count++)
            sum = glms_vec3_add(sum, st_side_end(self, side));
        if (!count || self->open_sides[vertex])
            continue;
        vec3s middle = glms_vec3_divs(sum, count);
        if (worst_around(self, vertex, middle) >
            glm_min(worst_around(self, vertex, *own), good_enough))
            *own = middle;
    }
}

st_triangles st_remesh(st_arena *arena, st_triangles rough, const st_remeshing *how) {
    enum { ROUNDS = 6, MOST_PASSES = 30 };
    st_remesher self = {.arena = arena, .scratch = st_subarena(arena), .how = how};
    for (size_t i = 0; i < rough.vertex_count; i++)
        ST_PUSH(arena, self.vertices, rough.vertices[i]);
    for (size_t i = 0; i < 3 * rough.triangle_count; i++)
        ST_PUSH(arena, self.indices, rough.indices[i]);
    flip_all(&self);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < MOST_PASSES && pass(&self, try_short_collapse); i++)
            pass(&self, try_flip);
        for (int i = 0; i < MOST_PASSES && pass(&self, try_split); i++)
            pass(&self, try_flip);
        for (int i = 0; i < 2; i++) {
            flip_all(&self);
            relax(&self);
        }
    }
    st_arena_clear(self.scratch);
    return as_triangles(&self);
}
