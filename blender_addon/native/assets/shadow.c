#include "native/assets/shadow.h"

#include "native/assets/simplify.h"

// How far a stand-in may be from its mesh, as a part of the mesh's size.
static const float MOST_ERROR = 0.02F;

// Small loose parts vanish within that error, and would take most of the shadow with them.
static const float LEAST_AREA = 0.7F;

// The first fits if it is closed, and the second however it is joined.
static const size_t stand_in_triangles[] = {3000, 1700};

// A mesh of over twice as many triangles is roughly thinned out to these first.
enum { ROUGH_TRIANGLES = 20000 };

// As a part of the mesh's size. More would mean that thin parts have been merged.
static const float MOST_ROUGH_ERROR = 0.0025F;

static st_edge_list_size size_of(const st_built_mesh *mesh, const uint32_t *partners) {
    st_edge_list_size size = {.triangle_count = mesh->welded.triangle_count,
                              .group_count = mesh->submeshes.count};
    for (uint32_t side = 0; side < 3 * size.triangle_count; side++)
        size.edge_count += partners[side] > side;
    ST_EACH (submesh, mesh->submeshes)
        if (submesh->vertex_count > size.most_vertices)
            size.most_vertices = submesh->vertex_count;
    return size;
}

bool st_shadow_fits_level(st_arena *scratch, const st_plan *plan, const st_drawn_mesh *mesh,
                          const st_edge_list *list) {
    if (list->size.most_vertices > ST_MOST_SHADOW_VERTICES)
        return false;
    st_arena *momentary = st_subarena(scratch);
    ST_EACH (lamp, plan->lights) {
        st_shadow_light light = {(*lamp)->placement.node,
                                 plan->snapshot->lights.items[(*lamp)->object->data].type ==
                                     ST_SUN_LIGHT};
        ST_EACH (node, mesh->nodes) {
            size_t indexes = st_shadow_indexes(momentary, list, &(*node)->placement.node, &light);
            st_arena_clear(momentary);
            if (indexes > ST_SHADOW_BUFFER_INDEXES)
                return false;
        }
    }
    return true;
}

static st_triangles without_unused_vertices(st_arena *arena, st_triangles mesh) {
    size_t corners = 3 * mesh.triangle_count;
    st_triangles used = {.vertices = ST_ARRAY(arena, vec3s, corners),
                         .triangle_count = mesh.triangle_count};
    used.indices =
        st_number_distinct(arena, mesh.indices, corners, sizeof *mesh.indices, &used.vertex_count);
    for (size_t i = 0; i < corners; i++)
        used.vertices[used.indices[i]] = mesh.vertices[mesh.indices[i]];
    return used;
}

// Unless it is rough, it collapses edges, which keeps the surface whole. `error` is how far it
// moved, in the mesh's units.
static st_triangles simplified(st_arena *arena, const st_triangles *mesh, size_t target,
                               bool is_rough, float *error) {
    st_simplify_request asked = {.positions = mesh->vertices->raw,
                                 .indices = mesh->indices,
                                 .vertex_count = mesh->vertex_count,
                                 .index_count = 3 * mesh->triangle_count,
                                 .target_index_count = 3 * target,
                                 .most_error = MOST_ERROR,
                                 .is_rough = is_rough};
    st_simplify_result made = {.indices = ST_ARRAY(arena, uint32_t, asked.index_count)};
    if (!st_simplify(&asked, &made))
        st_allocated(NULL);
    *error = made.error;
    st_triangles simple = {.vertices = mesh->vertices,
                           .indices = made.indices,
                           .triangle_count = made.index_count / 3};
    return without_unused_vertices(arena, simple);
}

// Where a stand-in stuck out of its mesh, it would shade it.
static void sink(st_triangles *mesh, vec3s *normals, float depth) {
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        vec3s *normal = &normals[mesh->indices[corner]];
        *normal = glms_vec3_add(*normal, st_triangle_normal(mesh, corner / 3));
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        normals[i] = glms_vec3_normalize(normals[i]);
        mesh->vertices[i] = glms_vec3_muladds(normals[i], -depth, mesh->vertices[i]);
    }
}

// Simplifying keeps some of the vertices, so each can move like one of the mesh's at its place.
static const uint32_t *points_of(st_arena *arena, const st_triangles *shape,
                                 const st_built_mesh *full) {
    size_t corners = 3 * full->welded.triangle_count, count = 0;
    vec3s *places = ST_ARRAY(arena, vec3s, shape->vertex_count + corners);
    memcpy(places, shape->vertices, shape->vertex_count * sizeof *places);
    for (size_t i = 0; i < corners; i++)
        places[shape->vertex_count + i] = full->welded.vertices[full->welded.indices[i]];
    const uint32_t *numbers =
        st_number_distinct(arena, places, shape->vertex_count + corners, sizeof *places, &count);
    uint32_t *points = ST_ARRAY(arena, uint32_t, count);
    ST_EACH (submesh, full->submeshes)
        for (size_t i = 0; i < 3 * submesh->triangle_count; i++) {
            size_t corner = 3 * submesh->first_triangle + i;
            points[numbers[shape->vertex_count + corner]] =
                st_point_of(full, st_record_of(full, submesh, full->indices[corner]));
        }
    return points;
}

static const st_built_mesh *as_stand_in(st_arena *arena, st_triangles shape, float error,
                                        const st_built_mesh *full) {
    typedef struct {
        vec3s position, normal;
        uint32_t point;
    } record;
    const uint32_t *points = full->motion ? points_of(arena, &shape, full) : NULL;
    size_t size = points ? sizeof(record) : offsetof(record, point);
    vec3s *normals = ST_ARRAY(arena, vec3s, shape.vertex_count);
    char *records = st_alloc(arena, shape.vertex_count, size);
    sink(&shape, normals, error);
    for (size_t i = 0; i < shape.vertex_count; i++)
        memcpy(records + i * size, &(record){shape.vertices[i], normals[i], points ? points[i] : 0},
               size);
    st_built_mesh *built =
        ST_MAKE(arena, st_built_mesh, .records = records, .record_size = size,
                .indices = shape.indices, .welded = shape, .motion = full->motion);
    ST_PUSH(arena, built->submeshes,
            (st_built_submesh){.material = full->submeshes.items->material,
                               .vertices = st_in_order(arena, shape.vertex_count),
                               .vertex_count = shape.vertex_count,
                               .triangle_count = shape.triangle_count});
    return built;
}

static double area_of(const st_triangles *mesh) {
    double doubled = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        doubled += glms_vec3_norm(st_triangle_normal(mesh, i));
    return doubled / 2;
}

// `shape` is `total_error` from a mesh of this area.
static st_stand_in stand_in_from(st_arena *arena, st_triangles shape, float total_error,
                                 double area) {
    for (size_t i = 0; i < ST_COUNT(stand_in_triangles); i++) {
        float error = 0;
        shape = simplified(arena, &shape, stand_in_triangles[i], false, &error);
        total_error += error;
        if (!shape.triangle_count || shape.triangle_count > stand_in_triangles[0] ||
            area_of(&shape) < LEAST_AREA * area)
            break;
        const uint32_t *partners = st_pair_sides(arena, &shape);
        if (st_shadow_always_fits(st_edge_list_of(arena, &shape, partners).size))
            return (st_stand_in){shape, partners, total_error};
    }
    return (st_stand_in){0};
}

bool st_wants_rough_stand_in(const st_plan *plan, const st_drawn_mesh *mesh) {
    return plan->target->has_shadow_limits && !plan->options->is_dry_run &&
           mesh->source->triangle_count > 2 * (size_t)ROUGH_TRIANGLES;
}

st_stand_in st_rough_stand_in(st_arena *arena, const st_drawn_mesh *mesh) {
    st_triangles full = st_drawn_triangles(arena, mesh);
    float error = 0;
    st_triangles rough = simplified(arena, &full, ROUGH_TRIANGLES, true, &error);
    float size = glms_vec3_max(st_bounds_size(st_bounds_of(rough.vertices, rough.vertex_count)));
    if (!rough.triangle_count || error > MOST_ROUGH_ERROR * size)
        return (st_stand_in){0};
    return stand_in_from(arena, rough, error, area_of(&full));
}

static bool is_closed(const st_triangles *shape, const uint32_t *partners) {
    for (size_t side = 0; side < 3 * shape->triangle_count; side++)
        if (partners[side] == ST_NONE)
            return false;
    return true;
}

// The rough one will not do if it has opened a closed surface.
static st_shadow stand_in_for(st_arena *arena, const st_built_mesh *built, st_stand_in rough) {
    const st_triangles *full = &built->welded;
    bool will_do = rough.partners && (is_closed(&rough.shape, rough.partners) ||
                                      !is_closed(full, st_pair_sides(arena, full)));
    st_stand_in found = will_do ? rough : stand_in_from(arena, *full, 0, area_of(full));
    return (st_shadow){found.partners ? as_stand_in(arena, found.shape, found.error, built) : NULL,
                       found.partners};
}

static st_shadow own_shadow(st_arena *arena, const st_built_mesh *built) {
    return (st_shadow){built, st_pair_sides(arena, &built->welded)};
}

st_shadow st_shadow_of_level(st_arena *arena, const st_plan *plan, const st_built_mesh *level) {
    st_shadow own = own_shadow(arena, level);
    return !plan->target->has_shadow_limits || st_shadow_always_fits(size_of(level, own.partners))
               ? own
               : (st_shadow){0};
}

st_shadow st_choose_shadow(st_arena *arena, const st_plan *plan, const st_drawn_mesh *mesh,
                           const st_built_mesh *built, st_stand_in rough) {
    if (!plan->target->has_shadow_limits)
        return own_shadow(arena, built);
    st_shadow own = {0};
    st_edge_list_size size = {.triangle_count = built->welded.triangle_count,
                              .group_count = built->submeshes.count};
    if (st_shadow_always_fits(size)) { // else its edges are not worth finding yet
        own = own_shadow(arena, built);
        if (st_shadow_always_fits(size_of(built, own.partners)))
            return own;
    }
    if (plan->options->is_dry_run)
        return (st_shadow){0};
    st_shadow stand_in = stand_in_for(arena, built, rough);
    if (stand_in.shape || plan->target->is_one_mesh)
        return stand_in;
    if (!own.shape)
        own = own_shadow(arena, built);
    st_edge_list list = st_edge_list_of(arena, &built->welded, own.partners);
    list.size = size_of(built, own.partners);
    return st_shadow_fits_level(arena, plan, mesh, &list) ? own : (st_shadow){0};
}
