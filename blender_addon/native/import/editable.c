#include "native/import/editable.h"

// More than any modelled pole has, and few enough for Blender's quadratic walks around a vertex.
enum { MOST_CORNERS = 1024 };

// One of the vertices that a welded vertex is split into. With both numbers 0, it is that vertex.
typedef struct {
    uint32_t vertex;
    uint32_t layer; // how many earlier triangles have the same three vertices
    uint32_t part;  // of its corners
} vertex_copy;

static uint32_t *layers_of(st_arena *arena, const st_triangles *mesh) {
    uint32_t *sorted = ST_ARRAY(arena, uint32_t, 3 * mesh->triangle_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t *triangle = &mesh->indices[i - i % 3];
        size_t rank = 0;
        for (int other = 0; other < 3; other++)
            rank += triangle[other] < mesh->indices[i];
        sorted[i - i % 3 + rank] = mesh->indices[i];
    }
    size_t distinct;
    uint32_t *layers =
        st_number_distinct(arena, sorted, mesh->triangle_count, 3 * sizeof *sorted, &distinct);
    uint32_t *seen = ST_ARRAY(arena, uint32_t, distinct);
    for (size_t i = 0; i < mesh->triangle_count; i++)
        layers[i] = seen[layers[i]]++;
    return layers;
}

st_triangles st_editable_triangles(st_arena *arena, st_triangles loose) {
    st_triangles mesh = st_weld_editable(arena, loose);
    st_arena *scratch = st_subarena(arena);
    const uint32_t *layers = layers_of(scratch, &mesh);
    uint32_t *corner_counts = ST_ARRAY(scratch, uint32_t, mesh.vertex_count);
    ST_LIST(vertex_copy) copies = {0};
    ST_LIST(size_t) corners = {0}; // that get those
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
        uint32_t vertex = mesh.indices[i];
        vertex_copy copy = {vertex, layers[i / 3], corner_counts[vertex]++ / MOST_CORNERS};
        if (copy.layer || copy.part) {
            ST_PUSH(scratch, copies, copy);
            ST_PUSH(scratch, corners, i);
        }
    }
    if (copies.count) {
        size_t added;
        const uint32_t *numbers =
            st_number_distinct(scratch, copies.items, copies.count, sizeof *copies.items, &added);
        vec3s *vertices = ST_ARRAY(arena, vec3s, mesh.vertex_count + added);
        memcpy(vertices, mesh.vertices, mesh.vertex_count * sizeof *vertices);
        for (size_t i = 0; i < copies.count; i++) {
            uint32_t vertex = (uint32_t)mesh.vertex_count + numbers[i];
            vertices[vertex] = vertices[copies.items[i].vertex];
            mesh.indices[corners.items[i]] = vertex;
        }
        mesh.vertices = vertices;
        mesh.vertex_count += added;
    }
    st_arena_clear(scratch);
    return mesh;
}
