#include "native/assets/detail.h"

#include "base/distinct.h"
#include "geometry/topology.h"
#include "native/assets/shadow.h"
#include "native/assets/simplify.h"

enum { MOST_LEVELS = 8 };

// As a part of the submesh's size.
static const float MOST_ERROR = 0.1F;

// A level must do without a fifth of the triangles of the one before.
static const float MOST_KEPT = 0.8F;

// An error is one pixel at this many times its size, on a screen of 1080 rows that spans 45
// degrees.
static const float DISTANCE_PER_ERROR = 1300;

// The simplifier keeps seams, and a flat-shaded mesh is all seams. So it is given one vertex for
// all those that differ only in how they are lit: its twins.
typedef struct {
    vec3s *positions, *normals; // of the submesh's vertices
    uint32_t *next_twin;        // or ST_NONE
    uint32_t *first_twins;      // for each corner
    vec3s *places;              // of the first twins, numbered apart
    uint32_t *vertex_at;        // the first twin of each place
    size_t place_count;
} twinned_submesh;

static twinned_submesh find_twins(st_arena *arena, const st_built_mesh *mesh,
                                  const st_built_submesh *submesh) {
    typedef struct {
        vec3s position;
        vec2s uv;
    } twin_key;
    size_t count = submesh->vertex_count;
    twinned_submesh it = {.positions = ST_ARRAY(arena, vec3s, count),
                          .normals = ST_ARRAY(arena, vec3s, count),
                          .next_twin = ST_ARRAY(arena, uint32_t, count)};
    twin_key *keys = ST_ARRAY(arena, twin_key, count);
    for (size_t i = 0; i < count; i++) {
        const vec3s *record = (const vec3s *)st_record_of(mesh, submesh, i);
        keys[i].position = it.positions[i] = record[0];
        it.normals[i] = record[1];
        if (mesh->uv_set_count)
            memcpy(&keys[i].uv, &record[2], sizeof(vec2s));
    }
    const uint32_t *place = st_number_distinct(arena, keys, count, sizeof *keys, &it.place_count);
    it.places = ST_ARRAY(arena, vec3s, it.place_count);
    it.vertex_at = memset(ST_ARRAY(arena, uint32_t, count), 0xFF, count * sizeof(uint32_t));
    for (size_t i = count; i--;) {
        it.next_twin[i] = it.vertex_at[place[i]];
        it.vertex_at[place[i]] = (uint32_t)i;
        it.places[place[i]] = it.positions[i];
    }
    it.first_twins = ST_ARRAY(arena, uint32_t, 3 * submesh->triangle_count);
    for (size_t i = 0; i < 3 * submesh->triangle_count; i++)
        it.first_twins[i] = place[mesh->indices[3 * submesh->first_triangle + i]];
    return it;
}

static uint32_t twin_facing(const twinned_submesh *it, uint32_t place, vec3s normal) {
    enum { MOST_TRIED = 64 };
    uint32_t best = it->vertex_at[place], tried = 0;
    for (uint32_t twin = best; twin != ST_NONE && tried++ < MOST_TRIED; twin = it->next_twin[twin])
        if (glms_vec3_dot(it->normals[twin], normal) > glms_vec3_dot(it->normals[best], normal))
            best = twin;
    return best;
}

// Fills `indices`, and returns the number of triangles. A border that another submesh may share
// stays, so that no crack opens.
static size_t simplify(const twinned_submesh *it, size_t triangle_count, size_t level,
                       bool keeps_border, uint32_t *indices, float *error) {
    st_simplify_request asked = {.positions = it->places->raw,
                                 .indices = it->first_twins,
                                 .vertex_count = it->place_count,
                                 .index_count = 3 * triangle_count,
                                 .target_index_count = 3 * (triangle_count >> level),
                                 .most_error = MOST_ERROR,
                                 .keeps_border = keeps_border};
    st_simplify_result made = {.indices = indices};
    if (!st_simplify(&asked, &made))
        st_allocated(NULL);
    *error = glm_max(*error, made.index_count ? made.error : 0);
    st_triangles simple = {.vertices = it->places,
                           .indices = indices,
                           .vertex_count = it->place_count,
                           .triangle_count = made.index_count / 3};
    for (size_t i = 0; i < simple.triangle_count; i++) {
        vec3s normal = st_triangle_normal(&simple, i);
        for (size_t corner = 3 * i; corner < 3 * i + 3; corner++)
            indices[corner] = twin_facing(it, indices[corner], normal);
    }
    return simple.triangle_count;
}

// A submesh that would vanish stays as it is in `before`.
static st_built_mesh *make_level(st_arena *arena, const st_built_mesh *full,
                                 const st_built_mesh *before, const twinned_submesh *twinned,
                                 size_t level, float *error) {
    st_built_mesh *made = ST_NEW(arena, st_built_mesh);
    size_t most = 3 * full->welded.triangle_count, total = 0;
    uint32_t *indices = ST_ARRAY(arena, uint32_t, most);
    vec3s *corners = ST_ARRAY(arena, vec3s, most);
    for (size_t i = 0; i < full->submeshes.count; i++) {
        st_built_submesh submesh = full->submeshes.items[i], last = before->submeshes.items[i];
        submesh.first_triangle = total;
        submesh.triangle_count = simplify(&twinned[i], submesh.triangle_count, level,
                                          full->submeshes.count > 1, &indices[3 * total], error);
        if (!submesh.triangle_count) {
            submesh.triangle_count = last.triangle_count;
            memcpy(&indices[3 * total], &before->indices[3 * last.first_triangle],
                   3 * last.triangle_count * sizeof *indices);
        }
        total += submesh.triangle_count;
        for (size_t corner = 3 * submesh.first_triangle; corner < 3 * total; corner++)
            corners[corner] = twinned[i].positions[indices[corner]];
        ST_PUSH(arena, made->submeshes, submesh);
    }
    made->indices = indices;
    made->welded = st_weld(arena, st_loose_triangles(arena, corners, 3 * total));
    return made;
}

void st_add_detail_levels(st_arena *arena, const st_plan *plan, st_built_mesh *mesh,
                          bool casts_own_shadow) {
    if (!plan->options->detail_levels)
        return;
    twinned_submesh *twinned = ST_ARRAY(arena, twinned_submesh, mesh->submeshes.count);
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        twinned[i] = find_twins(arena, mesh, &mesh->submeshes.items[i]);
    const st_built_mesh *before = mesh;
    float distance = 2 * mesh->radius;
    for (size_t level = 1; level <= plan->options->detail_levels && level <= MOST_LEVELS; level++) {
        float error = 0;
        const st_built_mesh *made = make_level(arena, mesh, before, twinned, level, &error);
        if ((float)made->welded.triangle_count > MOST_KEPT * (float)before->welded.triangle_count)
            return;
        distance = glm_max(1.5F * distance, DISTANCE_PER_ERROR * error);
        ST_PUSH(arena, mesh->levels,
                (st_built_level){distance, made,
                                 casts_own_shadow ? st_shadow_of_level(arena, plan, made)
                                                  : (st_shadow){0}});
        before = made;
    }
}
