#include "native/assets/mesh_build.h"

#include "base/distinct.h"
#include "native/convert/lighting.h"
#include "native/convert/meshes.h"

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

// Its normal is still Blender's.
static void write_record(char *at, const st_drawn_mesh *mesh, size_t corner, const vec3s *position,
                         bool is_classic) {
    const st_blender_mesh *source = mesh->source;
    at = put(at, position, sizeof(vec3s));
    at = put(at, &source->corner_normals[corner], sizeof(vec3s));
    ST_EACH (map, source->uv_maps) // Ogre's v runs down the image
        at = put(at, (float[]){map->uvs[corner].x, 1 - map->uvs[corner].y}, sizeof(vec2s));
    if (source->corner_tangents)
        at = put(at, (vec4s[]){st_mapped_tangent(mesh->to_game, source->corner_tangents[corner])},
                 sizeof(vec4s));
    if (source->corner_colours)
        at = put(at, &(uint32_t){pack_colour(source->corner_colours[corner], is_classic)},
                 sizeof(uint32_t));
    if (mesh->motion)
        put(at, &source->corner_vertices[corner], sizeof(uint32_t));
}

// Of two records at one place. Most that differ do so in their normals.
static bool are_alike(const char *a, const char *b, size_t size) {
    enum { NORMAL = sizeof(vec3s), REST = 2 * sizeof(vec3s) };
    return memcmp(a + NORMAL, b + NORMAL, sizeof(vec3s)) == 0 &&
           memcmp(a + REST, b + REST, size - REST) == 0;
}

typedef struct {
    char *items;
    size_t count;
    uint32_t *of_corner;
} distinct_records;

// A corner can only share a record with one at its own place, so each place keeps a list of its
// records, the latest first. That is several times quicker than hashing them.
static distinct_records find_records(st_arena *arena, const st_drawn_mesh *mesh,
                                     const st_built_mesh *built, const uint32_t *place_of,
                                     bool is_classic) {
    // A fan of very many faces must not take quadratic time. A vertex written twice draws the same.
    enum { MOST_TRIED = 64 };
    const st_blender_mesh *source = mesh->source;
    size_t size = built->record_size;
    distinct_records found = {.items = st_alloc(arena, source->corner_count, size),
                              .of_corner = ST_ARRAY(arena, uint32_t, source->corner_count)};
    // Both hold a record's number plus one, or 0 where the list ends.
    uint32_t *latest = ST_ARRAY(arena, uint32_t, built->welded.vertex_count),
             *earlier = ST_ARRAY(arena, uint32_t, source->corner_count);
    for (size_t corner = 0; corner < source->corner_count; corner++) {
        uint32_t place = place_of[source->corner_vertices[corner]], link = latest[place];
        char *record = found.items + found.count * size;
        write_record(record, mesh, corner, &built->welded.vertices[place], is_classic);
        for (int tried = 1; link && !are_alike(record, found.items + (link - 1) * size, size);
             tried++)
            link = tried < MOST_TRIED ? earlier[link - 1] : 0;
        if (!link) {
            earlier[found.count] = latest[place];
            link = latest[place] = (uint32_t)++found.count;
        }
        found.of_corner[corner] = link - 1;
    }
    return found;
}

static void finish_records(st_built_mesh *built, const distinct_records *records, mat3s map) {
    mat3s for_normals = st_normal_map(map);
    st_bounds bounds = st_no_bounds();
    float radius2 = 0;
    for (size_t i = 0; i < records->count; i++) {
        vec3s *record = (vec3s *)(records->items + i * built->record_size);
        record[1] =
            glms_vec3_adds(glms_vec3_normalize(glms_mat3_mulv(for_normals, record[1])), 0.0F);
        bounds = st_bounds_add(bounds, record[0]);
        radius2 = glm_max(radius2, glms_vec3_norm2(record[0]));
    }
    built->records = records->items;
    built->bounds = bounds;
    built->radius = sqrtf(radius2);
}

// Gives the welded mesh its vertices, and returns which of them each of Blender's is.
static const uint32_t *find_places(st_arena *arena, const st_drawn_mesh *mesh,
                                   st_triangles *welded) {
    size_t count = mesh->source->vertex_count;
    vec3s *points = st_drawn_points(arena, mesh);
    const uint32_t *place_of =
        st_number_distinct(arena, points, count, sizeof *points, &welded->vertex_count);
    for (size_t i = 0; i < count; i++)
        points[place_of[i]] = points[i];
    welded->vertices = points;
    return place_of;
}

// Sorts triangles by material, keeping their order within each, and starts the submeshes.
static uint32_t *group_triangles(st_arena *arena, const st_blender_mesh *source,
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
                    (st_built_submesh){.material = names[st_material_number(source, group)],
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
    const st_blender_mesh *source = mesh->source;
    ST_ASSERT(!source->slot_uv_maps.count); // each map becomes a set, for every slot
    st_built_mesh built = {.uv_set_count = source->uv_maps.count,
                           .has_tangents = source->corner_tangents,
                           .motion = mesh->motion,
                           .has_colours = source->corner_colours};
    built.record_size = 2 * sizeof(vec3s) + built.uv_set_count * sizeof(vec2s) +
                        built.has_tangents * sizeof(vec4s) +
                        (built.has_colours + !!built.motion) * sizeof(uint32_t);
    const uint32_t *place_of = find_places(arena, mesh, &built.welded);
    distinct_records records = find_records(arena, mesh, &built, place_of, is_classic);
    finish_records(&built, &records, mesh->to_game);
    if (built.motion) {
        built.bounds = st_bounds_join(built.bounds, built.motion->bounds);
        built.radius = glms_vec3_norm(
            glms_vec3_maxv(glms_vec3_abs(built.bounds.min), glms_vec3_abs(built.bounds.max)));
    }

    const uint32_t *order = group_triangles(arena, source, material_names, &built);
    uint32_t *indices = ST_ARRAY(arena, uint32_t, 3 * source->triangle_count);
    built.welded.indices = ST_ARRAY(arena, uint32_t, 3 * source->triangle_count);
    built.welded.triangle_count = source->triangle_count;
    bool is_mirrored = glms_mat3_det(mesh->to_game) < 0;
    for (size_t triangle = 0; triangle < source->triangle_count; triangle++) {
        const uint32_t *corners = &source->triangle_corners[3 * (size_t)order[triangle]];
        for (size_t i = 0; i < 3; i++) {
            uint32_t corner = corners[st_wound_corner(i, is_mirrored)];
            indices[3 * triangle + i] = records.of_corner[corner];
            built.welded.indices[3 * triangle + i] = place_of[source->corner_vertices[corner]];
        }
    }
    number_vertices(arena, &built, indices, records.count);
    return built;
}
