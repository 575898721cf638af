// Turns a mesh that has been read into plain arrays.
#include "formats/mesh_bytes.h"
#include "geometry/topology.h"

static vec4s colour_at(const st_mesh *mesh, const st_vertex_element *element, size_t vertex) {
    vec4s colour;
    if (element->type == ST_FLOAT4 || element->type == ST_HALF4) {
        st_mesh_read_floats(mesh, element, vertex, colour.raw, 4);
        return colour;
    }
    uint32_t packed = st_mesh_number_at(mesh, element->data + vertex * element->stride, 4);
    for (int i = 0; i < 4; i++) {
        int byte = element->type == ST_COLOUR_ARGB && i < 3 ? 2 - i : i;
        colour.raw[i] = (float)(packed >> 8 * byte & 0xFF) / 255;
    }
    return colour;
}

static void unpack_vertices(const st_mesh *mesh, const st_vertex_data *from, st_unpacked_mesh *to) {
    bool counts_v_upwards = st_equal(mesh->version, "1.10");
    for (size_t i = 0; i < from->count; i++) {
        size_t at = to->triangles.vertex_count++;
        st_mesh_read_floats(mesh, &from->position, i, to->triangles.vertices[at].raw, 3);
        if (to->normals && from->normal.data)
            st_mesh_read_floats(mesh, &from->normal, i, to->normals[at].raw, 3);
        if (to->uvs && from->uv.data)
            st_mesh_read_floats(mesh, &from->uv, i, to->uvs[at].raw, 2);
        if (to->uvs && from->uv.data && counts_v_upwards)
            to->uvs[at].y = 1 - to->uvs[at].y;
        if (to->colours)
            to->colours[at] =
                from->colour.data ? colour_at(mesh, &from->colour, i) : glms_vec4_one();
    }
}

static void unpack_triangles(const st_mesh *mesh, const st_submesh *submesh, uint32_t first_vertex,
                             st_unpacked_mesh *to) {
    for (size_t i = 0; i < st_mesh_triangles_in(submesh); i++) {
        size_t corners[] = {3 * i, 3 * i + 1, 3 * i + 2}, at = to->triangles.triangle_count++;
        if (submesh->operation != ST_TRIANGLE_LIST) {
            size_t flip = submesh->operation == ST_TRIANGLE_STRIP && i % 2;
            corners[0] = submesh->operation == ST_TRIANGLE_FAN ? 0 : i;
            corners[1] = i + 1 + flip;
            corners[2] = i + 2 - flip;
        }
        for (size_t j = 0; j < 3; j++)
            to->triangles.indices[3 * at + j] =
                first_vertex + st_mesh_index_at(mesh, submesh, corners[j]);
        to->submesh_of[at] = (uint32_t)(submesh - mesh->submeshes.items);
    }
}

st_unpacked_mesh st_mesh_unpack(st_arena *arena, const st_mesh *mesh) {
    // Several submeshes may share one set of vertices.
    st_map first_vertices = {0};
    ST_LIST(const st_vertex_data *) sets = {0};
    size_t count = 0;
    bool has_normals = false, has_uvs = false, has_colours = false;
    uint32_t *firsts = ST_ARRAY(arena, uint32_t, mesh->submeshes.count), *first = firsts;
    ST_EACH (submesh, mesh->submeshes) {
        const st_vertex_data *vertices = submesh->vertices;
        void **slot = st_map_slot(arena, &first_vertices,
                                  (st_span){(const char *)&submesh->vertices, sizeof(void *)});
        *first = *slot ? *(uint32_t *)*slot : (uint32_t)count;
        if (!*slot) {
            *slot = first;
            ST_PUSH(arena, sets, vertices);
            count += vertices->count;
        }
        first++;
        has_normals |= vertices->normal.data != NULL;
        has_uvs |= vertices->uv.data != NULL;
        has_colours |= vertices->colour.data != NULL;
    }
    st_unpacked_mesh unpacked = {
        .triangles = {.vertices = ST_ARRAY(arena, vec3s, count),
                      .indices = ST_ARRAY(arena, uint32_t, 3 * mesh->triangle_count)},
        .submesh_of = ST_ARRAY(arena, uint32_t, mesh->triangle_count),
        .normals = has_normals ? ST_ARRAY(arena, vec3s, count) : NULL,
        .uvs = has_uvs ? ST_ARRAY(arena, vec2s, count) : NULL,
        .colours = has_colours ? ST_ARRAY(arena, vec4s, count) : NULL};
    ST_EACH (set, sets)
        unpack_vertices(mesh, *set, &unpacked);
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        unpack_triangles(mesh, &mesh->submeshes.items[i], firsts[i], &unpacked);
    return unpacked;
}

static st_edge_list rebuild_edge_list(st_arena *arena, const st_mesh *mesh) {
    st_triangles welded = st_weld(arena, st_mesh_unpack(arena, mesh).triangles);
    st_edge_list list = st_edge_list_of(arena, &welded, st_pair_sides(arena, &welded));
    list.size.group_count = mesh->edges.group_count;
    list.size.most_vertices = mesh->edges.most_vertices;
    return list;
}

static void unpack_edges(const st_mesh *mesh, st_span group, st_edge_list *list) {
    for (const char *at = group.data; at < group.data + group.size; at += ST_EDGE_BYTES) {
        uint32_t first = st_mesh_number_at(mesh, at, 4),
                 second = st_mesh_number_at(mesh, at + 4, 4);
        bool is_open = at[ST_EDGE_BYTES - 1] || second >= list->size.triangle_count;
        if (first < list->size.triangle_count)
            list->edges[list->size.edge_count++] = (st_edge){{first, is_open ? ST_NONE : second}};
    }
}

st_edge_list st_mesh_edge_list(st_arena *arena, const st_mesh *mesh) {
    if (!mesh->edges.triangle_count)
        return (st_edge_list){0};
    if (!mesh->edge_planes.data)
        return rebuild_edge_list(arena, mesh);
    st_edge_list list = {mesh->edges, ST_ARRAY(arena, vec4s, mesh->edges.triangle_count),
                         ST_ARRAY(arena, st_edge, mesh->edges.edge_count)};
    for (size_t i = 0; i < list.size.triangle_count; i++)
        st_mesh_read_floats(mesh, &mesh->edge_planes, i, list.planes[i].raw, 4);
    list.size.edge_count = 0;
    ST_EACH (group, mesh->edge_groups)
        unpack_edges(mesh, *group, &list);
    return list;
}
