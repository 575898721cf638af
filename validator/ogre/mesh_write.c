#include "ogre/mesh_write.h"

#include "geometry/topology.h"
#include "ogre/chunk_write.h"
#include "ogre/mesh.h"
#include "ogre/mesh_bytes.h"
#include "ogre/pose_write.h"

#include <assert.h>

enum { TANGENT = 9, MOST_ELEMENTS = 4 + ST_MOST_UV_SETS };

typedef struct {
    uint16_t type, meaning, set, buffer;
} vertex_element;

// In a record's order. Ogre skins positions and normals in a buffer of their own, and poses
// positions alone.
static size_t list_elements(const st_built_mesh *mesh, vertex_element *elements) {
    uint16_t normals = mesh->motion && mesh->motion->poses.count, rest = normals + !!mesh->motion;
    vertex_element *next = elements;
    *next++ = (vertex_element){.type = ST_FLOAT3, .meaning = ST_VERTEX_POSITION};
    *next++ = (vertex_element){.type = ST_FLOAT3, .meaning = ST_VERTEX_NORMAL, .buffer = normals};
    ST_ASSERT(mesh->uv_set_count <= ST_MOST_UV_SETS);
    for (size_t set = 0; set < mesh->uv_set_count; set++)
        *next++ = (vertex_element){
            .type = ST_FLOAT2, .meaning = ST_VERTEX_UV, .set = (uint16_t)set, .buffer = rest};
    if (mesh->has_tangents)
        *next++ = (vertex_element){.type = ST_FLOAT4, .meaning = TANGENT, .buffer = rest};
    if (mesh->has_colours)
        *next++ =
            (vertex_element){.type = ST_COLOUR_ABGR, .meaning = ST_VERTEX_COLOUR, .buffer = rest};
    return (size_t)(next - elements);
}

static void write_geometry(st_text *out, const st_built_mesh *mesh,
                           const st_built_submesh *submesh) {
    vertex_element elements[MOST_ELEMENTS];
    uint16_t sizes[MOST_ELEMENTS] = {0}; // of a vertex in each buffer
    size_t count = list_elements(mesh, elements), geometry = st_open_chunk(out, ST_CHUNK_GEOMETRY);
    ST_PUT(out, uint32_t, (uint32_t)submesh->vertex_count);
    size_t declaration = st_open_chunk(out, ST_CHUNK_DECLARATION);
    for (const vertex_element *it = elements; it < elements + count; it++) {
        size_t chunk = st_open_chunk(out, ST_CHUNK_ELEMENT);
        ST_PUT(out, uint16_t, it->buffer, it->type, it->meaning, sizes[it->buffer], it->set);
        st_close_chunk(out, chunk);
        sizes[it->buffer] += (uint16_t)st_element_bytes(it->type);
    }
    st_close_chunk(out, declaration);
    for (size_t number = 0, start = 0; sizes[number]; start += sizes[number++]) {
        size_t buffer = st_open_chunk(out, ST_CHUNK_BUFFER), size = sizes[number];
        ST_PUT(out, uint16_t, (uint16_t)number, (uint16_t)size);
        size_t data = st_open_chunk(out, ST_CHUNK_BUFFER_DATA);
        char *at = st_text_extend(out, submesh->vertex_count * size);
        for (size_t i = 0; i < submesh->vertex_count; i++)
            memcpy(at + i * size, st_record_of(mesh, submesh, i) + start, size);
        st_close_chunk(out, data);
        st_close_chunk(out, buffer);
    }
    st_close_chunk(out, geometry);
}

static bool has_wide_indices(const st_built_submesh *submesh) {
    return submesh->vertex_count > UINT16_MAX;
}

static void write_indices(st_text *out, const st_built_mesh *mesh,
                          const st_built_submesh *submesh) {
    const uint32_t *indices = &mesh->indices[3 * submesh->first_triangle];
    size_t count = 3 * submesh->triangle_count;
    bool is_wide = has_wide_indices(submesh);
    ST_PUT(out, uint32_t, (uint32_t)count);
    ST_PUT(out, uint8_t, is_wide);
    if (is_wide) {
        st_text_bytes(out, indices, count * sizeof *indices);
        return;
    }
    char *at = st_text_extend(out, count * sizeof(uint16_t));
    for (size_t i = 0; i < count; i++)
        memcpy(at + i * sizeof(uint16_t), &(uint16_t){(uint16_t)indices[i]}, sizeof(uint16_t));
}

static void write_weights(st_text *out, const st_built_mesh *mesh,
                          const st_built_submesh *submesh) {
    for (uint32_t vertex = 0; vertex < submesh->vertex_count; vertex++) {
        const st_built_weights *own =
            &mesh->motion->weights[st_point_of(mesh, st_record_of(mesh, submesh, vertex))];
        for (size_t i = 0; i < ST_MOST_WEIGHTS && own->weights[i] > 0; i++) {
            size_t chunk = st_open_chunk(out, ST_CHUNK_SUBMESH_BONE);
            ST_PUT(out, uint32_t, vertex);
            ST_PUT(out, uint16_t, own->bones[i]);
            ST_PUT(out, float, own->weights[i]);
            st_close_chunk(out, chunk);
        }
    }
}

static void write_submesh(st_text *out, const st_written_submesh *it) {
    size_t chunk = st_open_chunk(out, ST_CHUNK_SUBMESH);
    bool shares_vertices = false;
    st_put_name(out, it->submesh.material);
    ST_PUT(out, uint8_t, shares_vertices);
    write_indices(out, it->mesh, &it->submesh);
    write_geometry(out, it->mesh, &it->submesh);
    size_t operation = st_open_chunk(out, ST_CHUNK_OPERATION);
    ST_PUT(out, uint16_t, ST_TRIANGLE_LIST);
    st_close_chunk(out, operation);
    if (it->mesh->motion && it->mesh->motion->skeleton)
        write_weights(out, it->mesh, &it->submesh);
    st_close_chunk(out, chunk);
}

// Ogre takes a shadow's vertices from a submesh, and a submesh must draw something: here, one
// point.
static st_written_submesh stand_in_submesh(st_arena *arena, const st_built_mesh *stand_in) {
    static const uint32_t zeros[3] = {0};
    st_built_mesh *point = ST_NEW(arena, st_built_mesh);
    *point = *stand_in;
    point->indices = zeros;
    st_written_submesh it = {point, stand_in->submeshes.items[0]};
    it.submesh.triangle_count = 1;
    return it;
}

static void write_levels(st_text *out, const st_built_mesh *mesh, const st_written_submeshes *all) {
    size_t whole = st_open_chunk(out, ST_CHUNK_LODS);
    bool is_manual = false;
    st_put_name(out, "Distance");
    ST_PUT(out, uint16_t, (uint16_t)(mesh->levels.count + 1));
    ST_PUT(out, uint8_t, is_manual);
    ST_EACH (level, mesh->levels) {
        size_t usage = st_open_chunk(out, ST_CHUNK_LOD_USAGE);
        ST_PUT(out, float, level->distance);
        for (size_t i = 0; i < all->count; i++) {
            size_t chunk = st_open_chunk(out, ST_CHUNK_LOD_GENERATED);
            if (i < mesh->submeshes.count)
                write_indices(out, level->shape, &level->shape->submeshes.items[i]);
            else
                write_indices(out, all->items[i].mesh, &all->items[i].submesh);
            st_close_chunk(out, chunk);
        }
        st_close_chunk(out, usage);
    }
    st_close_chunk(out, whole);
}

static void write_edge_triangles(st_text *out, const st_built_mesh *mesh,
                                 const st_built_submesh *submesh, uint32_t set) {
    char *at = st_text_extend(out, submesh->triangle_count * ST_EDGE_TRIANGLE_BYTES);
    for (size_t i = submesh->first_triangle; i < submesh->first_triangle + submesh->triangle_count;
         i++, at += ST_EDGE_TRIANGLE_BYTES) {
        const uint32_t *own = &mesh->indices[3 * i], *shared = &mesh->welded.indices[3 * i];
        vec3s normal = st_triangle_normal(&mesh->welded, i);
        struct {
            uint32_t numbers[8];
            vec4s plane;
        } triangle = {{set, set, own[0], own[1], own[2], shared[0], shared[1], shared[2]},
                      glms_vec4(normal, -glms_vec3_dot(normal, st_corner(&mesh->welded, i, 0)))};
        static_assert(sizeof triangle == ST_EDGE_TRIANGLE_BYTES,
                      "it is written as it lies in memory");
        memcpy(at, &triangle, ST_EDGE_TRIANGLE_BYTES);
    }
}

// An edge belongs to the submesh of its earlier triangle.
static void write_edge_group(st_text *out, const st_built_mesh *mesh,
                             const st_built_submesh *submesh, uint32_t set,
                             const uint32_t *partner) {
    uint32_t first = (uint32_t)submesh->first_triangle, count = (uint32_t)submesh->triangle_count,
             edges = 0;
    for (uint32_t side = 3 * first; side < 3 * (first + count); side++)
        edges += partner[side] > side;
    size_t chunk = st_open_chunk(out, ST_CHUNK_EDGE_GROUP);
    ST_PUT(out, uint32_t, set, first, count, edges);
    char *at = st_text_extend(out, (size_t)edges * ST_EDGE_BYTES);
    for (uint32_t side = 3 * first; side < 3 * (first + count); side++) {
        if (partner[side] < side)
            continue;
        bool is_open = partner[side] == ST_NONE;
        uint32_t next = st_next_side(side);
        uint32_t edge[] = {side / 3,
                           is_open ? ST_NONE : partner[side] / 3,
                           mesh->indices[side],
                           mesh->indices[next],
                           mesh->welded.indices[side],
                           mesh->welded.indices[next]};
        memcpy(at, edge, sizeof edge);
        at[sizeof edge] = (char)is_open;
        at += ST_EDGE_BYTES;
    }
    st_close_chunk(out, chunk);
}

// The shape's submeshes are those of the file from `first_set` on.
static void write_edge_list(st_text *out, st_shadow shadow, uint32_t first_set, size_t level) {
    const st_built_mesh *mesh = shadow.shape;
    bool is_closed = true, is_manual = false;
    for (size_t side = 0; side < 3 * mesh->welded.triangle_count; side++)
        is_closed &= shadow.partners[side] != ST_NONE;
    size_t list = st_open_chunk(out, ST_CHUNK_EDGE_LIST);
    ST_PUT(out, uint16_t, (uint16_t)level);
    ST_PUT(out, uint8_t, is_manual, is_closed);
    ST_PUT(out, uint32_t, (uint32_t)mesh->welded.triangle_count, (uint32_t)mesh->submeshes.count);
    for (uint32_t set = 0; set < mesh->submeshes.count; set++)
        write_edge_triangles(out, mesh, &mesh->submeshes.items[set], first_set + set);
    for (uint32_t set = 0; set < mesh->submeshes.count; set++)
        write_edge_group(out, mesh, &mesh->submeshes.items[set], first_set + set, shadow.partners);
    st_close_chunk(out, list);
}

// Ogre 1.7 would draw a stale shadow at a level of detail that had no list.
static void write_edge_lists(st_text *out, const st_built_mesh *mesh, st_shadow shadow) {
    uint32_t first_set = shadow.shape == mesh ? 0 : (uint32_t)mesh->submeshes.count;
    size_t lists = st_open_chunk(out, ST_CHUNK_EDGE_LISTS);
    write_edge_list(out, shadow, first_set, 0);
    for (size_t i = 0; i < mesh->levels.count; i++) {
        st_shadow own = mesh->levels.items[i].shadow;
        write_edge_list(out, own.shape ? own : shadow, first_set, i + 1);
    }
    st_close_chunk(out, lists);
}

// Most meshes fit in this, and so are never copied as they grow.
static size_t likely_size(const st_written_submeshes *all, st_shadow shadow) {
    enum { HEADERS = 256 };
    size_t size = HEADERS;
    ST_EACH (it, *all) {
        size_t index_size = has_wide_indices(&it->submesh) ? sizeof(uint32_t) : sizeof(uint16_t);
        size += HEADERS + it->submesh.vertex_count * it->mesh->record_size +
                3 * it->submesh.triangle_count * index_size;
    }
    size_t triangles = shadow.shape ? shadow.shape->welded.triangle_count : 0;
    for (uint32_t side = 0; side < 3 * triangles; side++)
        size += shadow.partners[side] > side ? ST_EDGE_BYTES : 0;
    return size + triangles * ST_EDGE_TRIANGLE_BYTES;
}

st_span st_write_mesh(st_arena *arena, const st_built_mesh *mesh, st_shadow shadow) {
    st_text out = {.arena = arena};
    bool has_skeleton = mesh->motion && mesh->motion->skeleton;
    st_written_submeshes all = {0};
    ST_EACH (submesh, mesh->submeshes)
        ST_PUSH(arena, all, (st_written_submesh){mesh, *submesh});
    if (shadow.shape && shadow.shape != mesh)
        ST_PUSH(arena, all, stand_in_submesh(arena, shadow.shape));
    out.data = st_reserve(arena, NULL, &out.capacity, likely_size(&all, shadow), 1);
    ST_PUT(&out, uint16_t, ST_CHUNK_HEADER);
    st_put_name(&out, ST_MESH_VERSION);
    size_t whole = st_open_chunk(&out, ST_CHUNK_MESH);
    ST_PUT(&out, uint8_t, has_skeleton);
    ST_EACH (submesh, all)
        write_submesh(&out, submesh);
    if (has_skeleton) {
        size_t link = st_open_chunk(&out, ST_CHUNK_SKELETON);
        st_put_name(&out, mesh->motion->skeleton);
        st_close_chunk(&out, link);
    }
    if (mesh->levels.count)
        write_levels(&out, mesh, &all);
    size_t bounds = st_open_chunk(&out, ST_CHUNK_BOUNDS);
    st_text_bytes(&out, &mesh->bounds, sizeof mesh->bounds);
    ST_PUT(&out, float, mesh->radius);
    st_close_chunk(&out, bounds);
    if (shadow.shape)
        write_edge_lists(&out, mesh, shadow);
    if (mesh->motion)
        st_write_poses(&out, mesh->motion, &all);
    st_close_chunk(&out, whole);
    return st_text_span(&out);
}

st_span st_write_point_mesh(st_arena *arena) {
    static const vec3s record[] = {{{0, 0, 0}}, {{0, 1, 0}}};
    static const uint32_t zeros[3] = {0};
    st_built_mesh point = {
        .records = (const char *)record, .record_size = sizeof record, .indices = zeros};
    ST_PUSH(
        arena, point.submeshes,
        (st_built_submesh){
            .material = "BaseWhite", .vertices = zeros, .vertex_count = 1, .triangle_count = 1});
    return st_write_mesh(arena, &point, (st_shadow){0});
}
