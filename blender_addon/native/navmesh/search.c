#include "native/navmesh/search.h"

#include "geometry/topology.h"
#include "native/navmesh/remesh.h"

// In metres. An enemy runs wide at corners, by how much depends on the legs before, so no one cut
// suits every level, and they are tried in turn. A large level gets sides up to the longest, though
// on long legs the game's spline doubles back and enemies stall.
typedef struct {
    float side, longest_side, sway;
} cut;

static const cut cuts[] = {
    {2.2F, 5.5F, 0.3F}, {2.6F, 4, 0.15F}, {3, 7, 0.55F}, {1.8F, 4, 0.2F}, {3.4F, 4.5F, 0.35F}};

enum { REFINEMENTS = 2, MOST_TRIANGLES = 1500, STEPS_A_METRE = 64 };

// Without the vertices that no triangle uses. On steps of 1/64 m the numbers pass through Blender
// and XML unchanged, so the navmesh that is tried is the one that is played.
static st_triangles finished(st_arena *arena, st_triangles mesh) {
    size_t count = 3 * mesh.triangle_count;
    vec3s *corners = ST_ARRAY(arena, vec3s, count);
    for (uint32_t i = 0; i < count; i++) {
        vec3s corner = glms_vec3_scale(st_corner(&mesh, i / 3, i % 3), STEPS_A_METRE);
        corners[i] = glms_vec3_divs(st_vec3(rintf(corner.x), 0, rintf(corner.z)), STEPS_A_METRE);
    }
    return st_weld(arena, st_loose_triangles(arena, corners, count));
}

static float area_of(const st_triangles *mesh) {
    float area = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        area += st_triangle_normal(mesh, i).y / 2;
    return area;
}

// Lengthens the sides until the game loads the mesh briskly or, in a large level, at all.
static st_triangles remesh_within_budget(st_arena *arena, st_triangles rough, st_remeshing *how,
                                         float longest) {
    const float area_of_unit_triangle = 0.433F, growth = 1.15F, room_to_refine = 0.9F;
    float squares = area_of(&rough) / area_of_unit_triangle;
    how->side = glm_max(glm_clamp(sqrtf(squares / ST_BRISK_NAVMESH_TRIANGLES), how->side, longest),
                        sqrtf(squares / MOST_TRIANGLES));
    for (size_t before = SIZE_MAX;; how->side *= growth) {
        st_triangles mesh = st_remesh(arena, rough, how);
        bool is_at_longest = how->side * growth > longest;
        if ((float)mesh.triangle_count <=
                room_to_refine *
                    (float)(is_at_longest ? MOST_TRIANGLES : ST_BRISK_NAVMESH_TRIANGLES) ||
            (is_at_longest && mesh.triangle_count >= before))
            return mesh;
        before = mesh.triangle_count;
    }
}

static bool is_better(const st_tried_navmesh *a, const st_tried_navmesh *b) {
    bool is_brisk[] = {a->mesh.triangle_count <= ST_BRISK_NAVMESH_TRIANGLES,
                       b->mesh.triangle_count <= ST_BRISK_NAVMESH_TRIANGLES};
    if (a->result.lost_spawns != b->result.lost_spawns)
        return a->result.lost_spawns < b->result.lost_spawns;
    if (st_is_sound(&a->result) != st_is_sound(&b->result))
        return st_is_sound(&a->result);
    if (is_brisk[0] != is_brisk[1])
        return is_brisk[0];
    if (a->result.failed_spawns != b->result.failed_spawns)
        return a->result.failed_spawns < b->result.failed_spawns;
    return a->result.failures * b->result.runs < b->result.failures * a->result.runs;
}

typedef struct {
    st_arena *arena;
    const st_navmesh_input *input;
    st_tried_navmesh best;
    st_effort effort;
} search;

static bool is_over(const search *self) {
    enum { FLAWLESS_ONE_IN = 1000 };
    const st_trial_result *result = &self->best.result;
    return self->best.mesh.triangle_count &&
           (!self->effort.left ||
            (!result->failed_spawns && result->failures * FLAWLESS_ONE_IN <= result->runs));
}

// Each time again with shorter sides wherever an enemy has failed.
static void try_cut(search *self, st_triangles rough, st_remeshing how, float longest) {
    enum { TRIAL_COST = 40000000, PAIR_COST = 30 };
    for (int round = 0; round <= REFINEMENTS && !is_over(self); round++) {
        st_tried_navmesh tried = {
            .mesh = finished(self->arena,
                             round ? st_remesh(self->arena, rough, &how)
                                   : remesh_within_budget(self->arena, rough, &how, longest))};
        if (tried.mesh.triangle_count > ST_MOST_NAVMESH_TRIANGLES)
            return;
        tried.result = st_try_navmesh(self->arena, self->input, how.area, tried.mesh);
        st_spend(&self->effort,
                 TRIAL_COST + PAIR_COST * tried.mesh.triangle_count * tried.mesh.triangle_count);
        if (!self->best.mesh.triangle_count || is_better(&tried, &self->best))
            self->best = tried;
        ST_EACH (spot, tried.result.spots)
            ST_PUSH(self->arena, how.finer, *spot);
    }
}

st_tried_navmesh st_search_navmesh(st_arena *arena, const st_navmesh_input *input) {
    enum {
        EFFORT = 700000000,
        CELL_COST = 200,
        MOST_ROUGH_TRIANGLES = 4 * ST_MOST_NAVMESH_TRIANGLES
    };
    search self = {.arena = arena, .input = input, .effort = {EFFORT}};
    st_area area = st_measure_area(arena, input);
    st_arena *scratch = st_subarena(arena);
    size_t most_rough = 0;
    for (size_t i = 0; i < ST_COUNT(cuts) && !is_over(&self); i++) {
        st_choose_covered(scratch, &area, input, cuts[i].sway);
        st_triangles rough = st_cover_area(scratch, &area);
        most_rough = rough.triangle_count > most_rough ? rough.triangle_count : most_rough;
        if (rough.triangle_count && rough.triangle_count <= MOST_ROUGH_TRIANGLES)
            try_cut(&self, rough,
                    (st_remeshing){.area = &area, .side = cuts[i].side, .markers = input->markers},
                    cuts[i].longest_side);
        st_spend(&self.effort, CELL_COST * st_cell_count(&area.grid));
        st_arena_clear(scratch);
    }
    if (!self.best.mesh.triangle_count && most_rough)
        st_fail("the obstacles need over %d triangles, which the game takes minutes to load: group "
                "the small ones, or make them props",
                ST_MOST_NAVMESH_TRIANGLES);
    if (!self.best.mesh.triangle_count)
        st_fail("no floor is left for an agent of radius %g m to stand on",
                input->recipe->agent_radius);
    return self.best;
}
