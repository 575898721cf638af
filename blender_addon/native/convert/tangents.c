// Mikkelsen's tangent space (MikkTSpace). Corners with one position, normal and UV are one vertex.
// Round a vertex, a fan of triangles shares a tangent as far as they are joined by their sides and
// the texture is not mirrored between them. That tangent is the mean of theirs, weighted by angle.
//
// A "wedge" is one corner of one triangle. It has the number of the side that starts there.
#include "native/convert/tangents.h"

#include "geometry/topology.h"
#include "native/convert/meshes.h"
#include "native/convert/slots.h"
#include "native/convert/uv_maps.h"
#include "os/os.h"

#include <float.h>

typedef struct {
    float uv_area; // negative if the texture is mirrored, and 0 if it gives no direction
    float sign;    // of the bitangent; 0 until it takes a neighbour's
    bool is_collapsed, ends_quad;
} triangle;

typedef struct {
    const st_blender_mesh *mesh;
    const vec2s *uvs;
    triangle *triangles;
    uint32_t *corners; // the rest are for each wedge
    vec3s *tangents;   // its triangle's, times its angle; later its fan's
    uint32_t *across;  // the side that runs the other way along its side, or ST_NONE
    st_arena *arena;
} tangent_space;

static bool has_normal_map(const st_blender_material *material) {
    return material->maps && material->maps->normal_image != ST_NONE;
}

bool st_needs_tangents(const st_snapshot *snapshot, const st_blender_mesh *mesh) {
    return mesh->corner_normals && st_any_material(snapshot, mesh, has_normal_map);
}

static vec3s position_of(const tangent_space *self, uint32_t corner) {
    return self->mesh->positions[self->mesh->corner_vertices[corner]];
}

static uint32_t previous_side(uint32_t side) {
    return st_next_side(st_next_side(side));
}

// A quad is cut along its shorter diagonal in UV space, however it is drawn.
static void split_quad(const tangent_space *self, uint32_t *corners) {
    uint32_t lowest = corners[0], highest = corners[0];
    for (size_t i = 1; i < 6; i++) {
        lowest = corners[i] < lowest ? corners[i] : lowest;
        highest = corners[i] > highest ? corners[i] : highest;
    }
    if (highest - lowest != 3)
        return;
    float in_uv[2], in_space[2];
    for (uint32_t i = 0, from = lowest; i < 2; i++, from++) {
        in_uv[i] = glms_vec2_distance2(self->uvs[from], self->uvs[from + 2]);
        in_space[i] = glms_vec3_distance2(position_of(self, from), position_of(self, from + 2));
    }
    static const uint32_t halves[2][6] = {{0, 1, 2, 0, 2, 3}, {0, 1, 3, 1, 2, 3}};
    const float *lengths = in_uv[0] == in_uv[1] ? in_space : in_uv;
    for (size_t i = 0; i < 6; i++)
        corners[i] = lowest + halves[lengths[1] < lengths[0]][i];
}

static void split_quads(tangent_space *self) {
    size_t count = self->mesh->triangle_count;
    const bool *starts_face = st_face_starts(self->arena, self->mesh);
    memcpy(self->corners, self->mesh->triangle_corners, 3 * count * sizeof *self->corners);
    for (size_t i = 1; i < count; i++) {
        self->triangles[i].ends_quad =
            starts_face[i - 1] && !starts_face[i] && (i + 1 == count || starts_face[i + 1]);
        if (self->triangles[i].ends_quad)
            split_quad(self, &self->corners[3 * (i - 1)]);
    }
}

// cglm takes a vector of under 1e-7 for none, which a small face's are.
static vec3s unit(vec3s vector) {
    float length = glms_vec3_norm(vector);
    return length > 0 ? glms_vec3_scale(vector, 1 / length) : vector;
}

static vec3s in_plane(vec3s vector, vec3s normal) {
    return unit(glms_vec3_muladds(normal, -glms_vec3_dot(vector, normal), vector));
}

static void measure_triangle(tangent_space *self, size_t number) {
    const uint32_t *corners = &self->corners[3 * number];
    triangle *it = &self->triangles[number];
    vec3s sides[3];
    for (uint32_t i = 0; i < 3; i++) {
        sides[i] = glms_vec3_sub(position_of(self, corners[st_next_side(i)]),
                                 position_of(self, corners[i]));
        it->is_collapsed |= glms_vec3_eq(sides[i], 0);
    }
    vec2s first = glms_vec2_sub(self->uvs[corners[1]], self->uvs[corners[0]]),
          second = glms_vec2_sub(self->uvs[corners[2]], self->uvs[corners[0]]);
    float area = glms_vec2_cross(first, second);
    vec3s along_u = glms_vec3_muladds(sides[2], first.y, glms_vec3_scale(sides[0], second.y));
    if (it->is_collapsed || fabsf(area) <= FLT_MIN || glms_vec3_norm2(along_u) <= FLT_MIN)
        return;
    it->uv_area = area;
    it->sign = area > 0 ? 1 : -1;
    for (uint32_t i = 0; i < 3; i++) {
        vec3s normal = self->mesh->corner_normals[corners[i]];
        float cosine =
            -glms_vec3_dot(in_plane(sides[i], normal), in_plane(sides[previous_side(i)], normal));
        self->tangents[3 * number + i] = glms_vec3_scale(
            in_plane(along_u, normal), copysignf(acosf(glm_clamp(cosine, -1, 1)), area));
    }
}

static void measure_triangles(void *context) {
    tangent_space *self = context;
    for (size_t i = 0; i < self->mesh->triangle_count; i++) {
        measure_triangle(self, i);
        // A quad whose UVs are folded is mirrored if its larger half is.
        triangle *it = &self->triangles[i];
        if (it->ends_quad && it->sign * it[-1].sign < 0)
            it->sign = it[-1].sign =
                fabsf(it->uv_area) > fabsf(it[-1].uv_area) ? it->sign : it[-1].sign;
    }
}

static st_triangles welded_triangles(const tangent_space *self) {
    typedef struct {
        vec3s position, normal;
        vec2s uv;
    } vertex;
    const st_blender_mesh *mesh = self->mesh;
    vertex *keys = ST_ARRAY(self->arena, vertex, mesh->corner_count);
    // Adding zero turns -0 into 0, whose bytes differ.
    for (uint32_t i = 0; i < mesh->corner_count; i++)
        keys[i] = (vertex){.position = glms_vec3_adds(position_of(self, i), 0),
                           .normal = glms_vec3_adds(mesh->corner_normals[i], 0),
                           .uv = glms_vec2_adds(self->uvs[i], 0)};
    st_triangles welded = {.indices = ST_ARRAY(self->arena, uint32_t, 3 * mesh->triangle_count),
                           .triangle_count = mesh->triangle_count};
    const uint32_t *numbers = st_number_distinct(self->arena, keys, mesh->corner_count,
                                                 sizeof *keys, &welded.vertex_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        welded.indices[i] = numbers[self->corners[i]];
    return welded;
}

static void pair_sides(void *context) {
    enum { MOST_TRIED = 16 }; // so that a pile of faces on one edge does not take quadratic time
    tangent_space *self = context;
    st_triangles welded = welded_triangles(self);
    const uint32_t *ring = st_link_sides(self->arena, &welded);
    memset(self->across, 0xFF, 3 * welded.triangle_count * sizeof *self->across);
    for (uint32_t side = 0; side < 3 * welded.triangle_count; side++)
        for (uint32_t other = ring[side], tried = 0;
             other > side && self->across[side] == ST_NONE && tried < MOST_TRIED;
             other = ring[other], tried++)
            if (self->across[other] == ST_NONE && welded.indices[other] != welded.indices[side]) {
                self->across[side] = other;
                self->across[other] = side;
            }
}

// The next wedge round the same vertex, one way or the other, or ST_NONE.
static uint32_t turn(const tangent_space *self, uint32_t wedge, bool is_clockwise) {
    uint32_t side = self->across[is_clockwise ? wedge : previous_side(wedge)];
    return is_clockwise && side != ST_NONE ? st_next_side(side) : side;
}

// Gives each wedge of a fan the fan's tangent.
static void share_tangent(tangent_space *self, uint32_t start, bool *is_done, uint32_t *fan) {
    float sign = self->triangles[start / 3].sign;
    vec3s sum = self->tangents[start];
    size_t count = 1;
    ST_ASSERT(sign != 0);
    is_done[fan[0] = start] = true;
    for (int way = 0; way < 2; way++)
        for (uint32_t at = turn(self, start, way); at != ST_NONE && !is_done[at];
             at = turn(self, at, way)) {
            triangle *it = &self->triangles[at / 3];
            if (it->is_collapsed || it->sign == -sign)
                break;
            it->sign = sign;
            is_done[fan[count++] = at] = true;
            sum = glms_vec3_add(sum, self->tangents[at]);
        }
    sum = unit(sum);
    for (size_t i = 0; i < count; i++)
        self->tangents[fan[i]] = sum;
}

// A quad's corner may be in two fans, and then gets their mean.
static void give_to_corner(const tangent_space *self, uint32_t wedge, vec4s *corner) {
    vec3s own = self->tangents[wedge], before = glms_vec3(*corner);
    float sign = self->triangles[wedge / 3].sign;
    bool differs = corner->w != 0 && !glms_vec3_eqv(own, before);
    *corner = glms_vec4(differs ? unit(glms_vec3_add(own, before)) : own, sign);
}

// A corner that is in no fan takes the tangent of a corner of its face at the same place. Where the
// UVs give none at all, Blender has +x.
static void fill_gaps(const tangent_space *self, vec4s *tangents) {
    for (uint32_t wedge = 0; wedge < 3 * self->mesh->triangle_count; wedge++) {
        uint32_t corner = self->corners[wedge];
        for (uint32_t other = st_next_side(wedge); other != wedge && tangents[corner].w == 0;
             other = st_next_side(other))
            if (glms_vec3_eqv(position_of(self, corner), position_of(self, self->corners[other])))
                tangents[corner] = tangents[self->corners[other]];
    }
    for (size_t i = 0; i < self->mesh->corner_count; i++)
        if (tangents[i].w == 0)
            tangents[i] = (vec4s){{1, 0, 0, -1}};
}

const vec4s *st_corner_tangents(st_arena *arena, const st_snapshot *snapshot,
                                const st_blender_mesh *mesh) {
    enum { TRIANGLES_WORTH_THREADS = 10000 };
    if (!st_needs_tangents(snapshot, mesh))
        return NULL;
    vec4s *tangents = ST_ARRAY(arena, vec4s, mesh->corner_count);
    st_arena *scratch = st_subarena(arena);
    size_t count = 3 * mesh->triangle_count;
    const vec2s *uvs = st_corner_uvs(scratch, mesh);
    tangent_space self = {.mesh = mesh,
                          .uvs = uvs ? uvs : ST_ARRAY(scratch, vec2s, mesh->corner_count),
                          .triangles = ST_ARRAY(scratch, triangle, mesh->triangle_count),
                          .corners = ST_ARRAY(scratch, uint32_t, count),
                          .tangents = ST_ARRAY(scratch, vec3s, count),
                          .across = ST_ARRAY(scratch, uint32_t, count),
                          .arena = scratch};
    split_quads(&self);
    // Neither reads what the other writes, and only the first allocates.
    if (mesh->triangle_count > TRIANGLES_WORTH_THREADS) {
        st_os_both(pair_sides, measure_triangles, &self);
    } else {
        pair_sides(&self);
        measure_triangles(&self);
    }
    bool *is_done = ST_ARRAY(scratch, bool, count);
    uint32_t *fan = ST_ARRAY(scratch, uint32_t, count);
    for (uint32_t wedge = 0; wedge < count; wedge++)
        if (!is_done[wedge] && self.triangles[wedge / 3].uv_area != 0)
            share_tangent(&self, wedge, is_done, fan);
    for (uint32_t wedge = 0; wedge < count; wedge++)
        if (is_done[wedge])
            give_to_corner(&self, wedge, &tangents[self.corners[wedge]]);
    fill_gaps(&self, tangents);
    st_arena_clear(scratch);
    return tangents;
}
