#include "native/assets/mesh_build.h"

#include "geometry/topology.h"
#include "native/model/lighting.h"
#include "native/model/meshes.h"

static uint32_t pack_colour(vec4s linear, bool is_classic) {
    vec4s colour =
        glms_vec4_clamp(glms_vec4(st_screen_colour(glms_vec3(linear), is_classic), linear.w), 0, 1);
    uint32_t packed = 0;
    for (int i = 0; i < 4; i++)
        packed |= (uint32_t)lroundf(colour.raw[i] * 255) << 8 * i;
    return packed;
}

static char *put(char *at, const void *value, size_t size) {
    return (char *)memcpy(at, value, size) + size;
}

// One record for each corner, with normals still Blender's: most are about to be merged.
static char *corner_records(st_arena *arena, const st_drawn_mesh *mesh, const vec3s *positions,
                            size_t size, bool is_classic) {
    const st_model_mesh *source = mesh->source;
    char *records = st_alloc(arena, source->corner_count, size), *at = records;
    for (size_t i = 0; i < source->corner_count; i++) {
        at = put(at, &positions[source->corner_vertices[i]], sizeof(vec3s));
        at = put(at, &source->corner_normals[i], sizeof(vec3s));
        if (source->corner_uvs) // Ogre's v runs down the image
            at = put(at, (float[]){source->corner_uvs[i].x, 1 - source->corner_uvs[i].y},
                     sizeof(vec2s));
        if (source->light_uvs)
            at = put(at, (float[]){source->light_uvs[i].x, 1 - source->light_uvs[i].y},
                     sizeof(vec2s));
        if (source->corner_tangents)
            at = put(at, (vec4s[]){st_mapped_tangent(mesh->to_game, source->corner_tangents[i])},
                     sizeof(vec4s));
        if (source->corner_colours)
            at = put(at, &(uint32_t){pack_colour(source->corner_colours[i], is_classic)},
                     sizeof(uint32_t));
        if (mesh->motion)
            at = put(at, &source->corner_vertices[i], sizeof(uint32_t));
    }
    return records;
}

// Moves each distinct record to its number, which is never past its first use.
static void finish_records(st_built_mesh *built, char *records, const uint32_t *record_of,
                           size_t corner_count, mat3s map) {
    mat3s for_normals = st_normal_map(map);
    uint32_t next = 0;
    for (size_t corner = 0; corner < corner_count; corner++) {
        if (record_of[corner] != next)
            continue;
        vec3s *record = memmove(records + next++ * built->record_size,
                                records + corner * built->record_size, built->record_size);
        record[1] =
            glms_vec3_adds(glms_vec3_normalize(glms_mat3_mulv(for_normals, record[1])), 0.0F);
        built->bounds = st_bounds_add(built->bounds, record[0]);
        built->radius = glm_max(built->radius, glms_vec3_norm(record[0]));
    }
    built->records = records;
}

// Sorts triangles by material, keeping their order within each, and starts the submeshes.
static uint32_t *group_triangles(st_arena *arena, const st_model_mesh *source,
                                 const char *const *names, st_built_mesh *built) {
    size_t slots = source->slot_materials.count ? source->slot_materials.count : 1;
    size_t *group_of = ST_ARRAY(arena, size_t, slots), *starts = ST_ARRAY(arena, size_t, slots + 1);
    st_map first_slots = {0};
    for (size_t slot = 0; slot < source->slot_materials.count; slot++) {
        void **first = st_map_slot(
            arena, &first_slots,
            (st_span){(const char *)&source->slot_materials.items[slot], sizeof(uint32_t)});
        group_of[slot] = *first ? *(size_t *)*first : slot;
        *first = &group_of[slot];
    }
    for (size_t i = 0; i < source->triangle_count; i++)
        starts[group_of[st_triangle_slot(source, i)] + 1]++;
    for (size_t group = 0; group < slots; group++) {
        if (starts[group + 1])
            ST_PUSH(arena, built->submeshes,
                    (st_built_submesh){names[st_material_number(source, group)],
                                       .first_triangle = starts[group],
                                       .triangle_count = starts[group + 1]});
        starts[group + 1] += starts[group];
    }
    uint32_t *order = ST_ARRAY(arena, uint32_t, source->triangle_count);
    for (uint32_t i = 0; i < source->triangle_count; i++)
        order[starts[group_of[st_triangle_slot(source, i)]]++] = i;
    return order;
}

// Each submesh numbers its own vertices, in order of first use.
static void number_vertices(st_arena *arena, st_built_mesh *built, uint32_t *indices,
                            size_t record_count) {
    uint32_t *own_number = ST_ARRAY(arena, uint32_t, record_count);
    ST_EACH (submesh, built->submeshes) {
        size_t corners = 3 * submesh->triangle_count;
        uint32_t *vertices =
            ST_ARRAY(arena, uint32_t, corners < record_count ? corners : record_count);
        for (uint32_t *index = &indices[3 * submesh->first_triangle]; corners--; index++) {
            uint32_t *number = &own_number[*index];
            if (*number >= submesh->vertex_count || vertices[*number] != *index) {
                *number = (uint32_t)submesh->vertex_count++;
                vertices[*number] = *index;
            }
            *index = *number;
        }
        submesh->vertices = vertices;
    }
    built->indices = indices;
}

st_built_mesh st_build_mesh(st_arena *arena, const st_drawn_mesh *mesh,
                            const char *const *material_names, bool is_classic) {
    const st_model_mesh *source = mesh->source;
    st_built_mesh built = {.has_uvs = source->corner_uvs,
                           .has_light_uvs = source->light_uvs,
                           .has_tangents = source->corner_tangents,
                           .motion = mesh->motion,
                           .has_colours = source->corner_colours,
                           .bounds = st_no_bounds()};
    built.record_size = 2 * sizeof(vec3s) + (built.has_uvs + built.has_light_uvs) * sizeof(vec2s) +
                        built.has_tangents * sizeof(vec4s) +
                        (built.has_colours + !!built.motion) * sizeof(uint32_t);
    st_triangles mapped = st_mapped_triangles(arena, source, mesh->to_game, glms_vec3_zero());
    char *records = corner_records(arena, mesh, mapped.vertices, built.record_size, is_classic);
    size_t record_count;
    const uint32_t *record_of =
        st_number_distinct(arena, records, source->corner_count, built.record_size, &record_count);
    finish_records(&built, records, record_of, source->corner_count, mesh->to_game);
    if (built.motion) {
        built.bounds = st_bounds_join(built.bounds, built.motion->bounds);
        built.radius = glms_vec3_norm(
            glms_vec3_maxv(glms_vec3_abs(built.bounds.min), glms_vec3_abs(built.bounds.max)));
    }

    const uint32_t *order = group_triangles(arena, source, material_names, &built);
    uint32_t *indices = ST_ARRAY(arena, uint32_t, 3 * source->triangle_count);
    bool is_mirrored = glms_mat3_det(mesh->to_game) < 0;
    for (size_t i = 0; i < 3 * source->triangle_count; i++) {
        uint32_t corner =
            source
                ->triangle_corners[st_wound_corner(3 * (size_t)order[i / 3] + i % 3, is_mirrored)];
        indices[i] = record_of[corner];
        mapped.indices[i] = source->corner_vertices[corner];
    }
    built.welded = st_weld(arena, mapped);
    number_vertices(arena, &built, indices, record_count);
    return built;
}
