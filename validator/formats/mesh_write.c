#include "formats/mesh_write.h"

#include "formats/mesh_format.h"
#include "geometry/topology.h"

#include <assert.h>

// Ogre reads either byte order, so values are written as this machine has them.
#define PUT(out, type, ...) st_text_bytes(out, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static size_t open_chunk(st_text *out, uint16_t id) {
    PUT(out, uint16_t, id, 0, 0);
    return out->size - ST_CHUNK_HEADER_BYTES;
}

static void close_chunk(st_text *out, size_t start) {
    memcpy(out->data + start + sizeof(uint16_t), &(uint32_t){(uint32_t)(out->size - start)},
           sizeof(uint32_t));
}

static void write_element(st_text *out, uint16_t type, uint16_t meaning, size_t offset,
                          uint16_t set) {
    size_t chunk = open_chunk(out, ST_CHUNK_ELEMENT);
    PUT(out, uint16_t, 0, type, meaning, (uint16_t)offset, set);
    close_chunk(out, chunk);
}

static void write_geometry(st_text *out, const st_built_mesh *mesh,
                           const st_built_submesh *submesh) {
    size_t geometry = open_chunk(out, ST_CHUNK_GEOMETRY);
    PUT(out, uint32_t, (uint32_t)submesh->vertex_count);
    size_t declaration = open_chunk(out, ST_CHUNK_DECLARATION);
    write_element(out, ST_FLOAT3, ST_VERTEX_POSITION, 0, 0);
    write_element(out, ST_FLOAT3, ST_VERTEX_NORMAL, sizeof(vec3s), 0);
    if (mesh->has_uvs)
        write_element(out, ST_FLOAT2, ST_VERTEX_UV, 2 * sizeof(vec3s), 0);
    if (mesh->has_light_uvs)
        write_element(out, ST_FLOAT2, ST_VERTEX_UV, 2 * sizeof(vec3s) + sizeof(vec2s), 1);
    if (mesh->has_colours)
        write_element(out, ST_COLOUR_ABGR, ST_VERTEX_COLOUR, mesh->record_size - sizeof(uint32_t),
                      0);
    close_chunk(out, declaration);
    size_t buffer = open_chunk(out, ST_CHUNK_BUFFER), size = mesh->record_size;
    PUT(out, uint16_t, 0, (uint16_t)size);
    size_t data = open_chunk(out, ST_CHUNK_BUFFER_DATA);
    char *at = st_text_extend(out, submesh->vertex_count * size);
    for (size_t i = 0; i < submesh->vertex_count; i++)
        memcpy(at + i * size, mesh->records + submesh->vertices[i] * size, size);
    close_chunk(out, data);
    close_chunk(out, buffer);
    close_chunk(out, geometry);
}

static void write_submesh(st_text *out, const st_built_mesh *mesh,
                          const st_built_submesh *submesh) {
    const uint32_t *indices = &mesh->indices[3 * submesh->first_triangle];
    size_t chunk = open_chunk(out, ST_CHUNK_SUBMESH), count = 3 * submesh->triangle_count;
    bool is_wide = submesh->vertex_count > UINT16_MAX, shares_vertices = false;
    st_text_format(out, "%s\n", submesh->material);
    PUT(out, uint8_t, shares_vertices);
    PUT(out, uint32_t, (uint32_t)count);
    PUT(out, uint8_t, is_wide);
    if (is_wide) {
        st_text_bytes(out, indices, count * sizeof *indices);
    } else {
        char *at = st_text_extend(out, count * sizeof(uint16_t));
        for (size_t i = 0; i < count; i++)
            memcpy(at + i * sizeof(uint16_t), &(uint16_t){(uint16_t)indices[i]}, sizeof(uint16_t));
    }
    write_geometry(out, mesh, submesh);
    size_t operation = open_chunk(out, ST_CHUNK_OPERATION);
    PUT(out, uint16_t, ST_TRIANGLE_LIST);
    close_chunk(out, operation);
    close_chunk(out, chunk);
}

// Ogre takes a shadow's vertices from a submesh, and a submesh must draw something: here, one
// point.
static void write_stand_in(st_text *out, const st_built_mesh *stand_in) {
    st_built_mesh point = *stand_in;
    st_built_submesh submesh = stand_in->submeshes.items[0];
    point.indices = (const uint32_t[3]){0};
    submesh.triangle_count = 1;
    write_submesh(out, &point, &submesh);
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
    size_t chunk = open_chunk(out, ST_CHUNK_EDGE_GROUP);
    PUT(out, uint32_t, set, first, count, edges);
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
    close_chunk(out, chunk);
}

// The shape's submeshes are those of the file from `first_set` on.
static void write_edge_list(st_text *out, st_shadow shadow, uint32_t first_set) {
    const st_built_mesh *mesh = shadow.shape;
    bool is_closed = true, is_manual = false;
    for (size_t side = 0; side < 3 * mesh->welded.triangle_count; side++)
        is_closed &= shadow.partners[side] != ST_NONE;
    size_t lists = open_chunk(out, ST_CHUNK_EDGE_LISTS), list = open_chunk(out, ST_CHUNK_EDGE_LIST);
    PUT(out, uint16_t, 0); // the level of detail
    PUT(out, uint8_t, is_manual, is_closed);
    PUT(out, uint32_t, (uint32_t)mesh->welded.triangle_count, (uint32_t)mesh->submeshes.count);
    for (uint32_t set = 0; set < mesh->submeshes.count; set++)
        write_edge_triangles(out, mesh, &mesh->submeshes.items[set], first_set + set);
    for (uint32_t set = 0; set < mesh->submeshes.count; set++)
        write_edge_group(out, mesh, &mesh->submeshes.items[set], first_set + set, shadow.partners);
    close_chunk(out, list);
    close_chunk(out, lists);
}

st_span st_write_mesh(st_arena *arena, const st_built_mesh *mesh, st_shadow shadow) {
    st_text out = {.arena = arena};
    bool has_skeleton = false;
    PUT(&out, uint16_t, ST_CHUNK_HEADER);
    st_text_add(&out, ST_MESH_VERSION "\n");
    size_t whole = open_chunk(&out, ST_CHUNK_MESH);
    PUT(&out, uint8_t, has_skeleton);
    ST_EACH (submesh, mesh->submeshes)
        write_submesh(&out, mesh, submesh);
    bool has_stand_in = shadow.shape && shadow.shape != mesh;
    if (has_stand_in)
        write_stand_in(&out, shadow.shape);
    size_t bounds = open_chunk(&out, ST_CHUNK_BOUNDS);
    st_text_bytes(&out, &mesh->bounds, sizeof mesh->bounds);
    PUT(&out, float, mesh->radius);
    close_chunk(&out, bounds);
    if (shadow.shape)
        write_edge_list(&out, shadow, has_stand_in ? (uint32_t)mesh->submeshes.count : 0);
    close_chunk(&out, whole);
    return st_text_span(&out);
}

st_span st_write_point_mesh(st_arena *arena) {
    static const vec3s record[] = {{{0, 0, 0}}, {{0, 1, 0}}};
    static const uint32_t zeros[3] = {0};
    st_built_mesh point = {(const char *)record, sizeof record, .indices = zeros};
    ST_PUSH(arena, point.submeshes,
            (st_built_submesh){"BaseWhite", zeros, .vertex_count = 1, .triangle_count = 1});
    return st_write_mesh(arena, &point, (st_shadow){0});
}
