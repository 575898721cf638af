// Turns a mesh that has been read into plain arrays.
#include "geometry/topology.h"
#include "ogre/mesh_bytes.h"

static void unpack_vertices(const st_mesh *mesh, const st_vertex_data *from, st_unpacked_mesh *to) {
    size_t first = to->triangles.vertex_count, channels = st_element_numbers(from->colour.type);
    for (size_t i = 0; i < from->count; i++) {
        size_t at = to->triangles.vertex_count++;
        st_mesh_read_floats(mesh, &from->position, i, to->triangles.vertices[at].raw, 3);
        if (to->normals && from->normal.data)
            st_mesh_read_floats(mesh, &from->normal, i, to->normals[at].raw, 3);
        if (to->colours)
            to->colours[at] = glms_vec4_one();
        if (to->colours && from->colour.data)
            st_mesh_read_floats(mesh, &from->colour, i, to->colours[at].raw, channels);
    }
    bool counts_v_upwards = st_equal(mesh->version, "1.10");
    for (size_t set = 0; set < to->uv_sets.count; set++) {
        vec2s *uvs = to->uv_sets.items[set];
        for (size_t i = 0; from->uvs[set].data && i < from->count; i++) {
            st_mesh_read_floats(mesh, &from->uvs[set], i, uvs[first + i].raw, 2);
            if (counts_v_upwards)
                uvs[first + i].y = 1 - uvs[first + i].y;
        }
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

static void make_room_for(st_arena *arena, const st_vertex_data *vertices, size_t count,
                          st_unpacked_mesh *to) {
    if (vertices->normal.data && !to->normals)
        to->normals = ST_ARRAY(arena, vec3s, count);
    if (vertices->colour.data && !to->colours)
        to->colours = ST_ARRAY(arena, vec4s, count);
    for (size_t set = 0; set < ST_MOST_UV_SETS; set++)
        while (vertices->uvs[set].data && to->uv_sets.count <= set)
            ST_PUSH(arena, to->uv_sets, ST_ARRAY(arena, vec2s, count));
}

static size_t target_of(const st_mesh *mesh, size_t submesh) {
    return mesh->submeshes.items[submesh].vertices == mesh->shared ? 0 : submesh + 1;
}

st_unpacked_mesh st_mesh_unpack(st_arena *arena, const st_mesh *mesh) {
    ST_LIST(const st_vertex_data *) sets = {0};
    size_t count = 0;
    uint32_t *firsts = ST_ARRAY(arena, uint32_t, mesh->submeshes.count + 1);
    for (size_t target = 0; target <= mesh->submeshes.count; target++)
        firsts[target] = ST_NONE;
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        if (firsts[target_of(mesh, i)] != ST_NONE)
            continue;
        firsts[target_of(mesh, i)] = (uint32_t)count;
        ST_PUSH(arena, sets, mesh->submeshes.items[i].vertices);
        count += mesh->submeshes.items[i].vertices->count;
    }
    st_unpacked_mesh unpacked = {
        .triangles = {.vertices = ST_ARRAY(arena, vec3s, count),
                      .indices = ST_ARRAY(arena, uint32_t, 3 * mesh->triangle_count)},
        .submesh_of = ST_ARRAY(arena, uint32_t, mesh->triangle_count),
        .first_vertex_of = firsts};
    ST_EACH (set, sets)
        make_room_for(arena, *set, count, &unpacked);
    ST_EACH (set, sets)
        unpack_vertices(mesh, *set, &unpacked);
    for (size_t i = 0; i < mesh->submeshes.count; i++)
        unpack_triangles(mesh, &mesh->submeshes.items[i], firsts[target_of(mesh, i)], &unpacked);
    ST_ASSERT(unpacked.triangles.vertex_count == count);
    ST_ASSERT(unpacked.triangles.triangle_count == mesh->triangle_count);
    return unpacked;
}

static int compare_weights(const void *first, const void *second) {
    const st_bone_weight *a = first, *b = second;
    return a->vertex != b->vertex ? ST_ORDER(a->vertex, b->vertex) : ST_ORDER(a->weight, b->weight);
}

// Of equal weights, Ogre drops those that were written first.
static void keep_heaviest(st_bone_weights *weights) {
    enum { MOST_WEIGHTS = 4 };
    st_bone_weight *items = weights->items;
    size_t kept = 0;
    for (size_t from = 0, end = 0; from < weights->count; from = end) {
        while (end < weights->count && items[end].vertex == items[from].vertex)
            end++;
        from = end - from > MOST_WEIGHTS ? end - MOST_WEIGHTS : from;
        float total = 0;
        for (size_t i = from; i < end; i++)
            total += items[i].weight;
        for (size_t i = from; i < end && total > 0; i++)
            items[kept++] =
                (st_bone_weight){items[i].vertex, items[i].bone, items[i].weight / total};
    }
    weights->count = kept;
}

// Ogre gives a vertex that has no weight to the first bone that the others use.
static void add_weights(st_arena *arena, const st_vertex_data *vertices, uint32_t first,
                        st_bone_weights *weights) {
    if (!vertices->weights.count)
        return;
    bool *has_weight = ST_ARRAY(arena, bool, vertices->count);
    uint32_t lowest = ST_NONE;
    ST_EACH (it, vertices->weights) {
        lowest = it->bone < lowest ? it->bone : lowest;
        if (it->vertex >= vertices->count || !isfinite(it->weight) || it->weight <= 0)
            continue;
        ST_PUSH(arena, *weights, (st_bone_weight){first + it->vertex, it->bone, it->weight});
        has_weight[it->vertex] = true;
    }
    for (uint32_t i = 0; i < vertices->count; i++)
        if (!has_weight[i])
            ST_PUSH(arena, *weights, (st_bone_weight){first + i, lowest, 1});
}

st_bone_weights st_mesh_weights(st_arena *arena, const st_mesh *mesh,
                                const st_unpacked_mesh *unpacked) {
    st_bone_weights weights = {0};
    for (uint32_t target = 0; target <= mesh->submeshes.count; target++) {
        const st_vertex_data *vertices = st_mesh_target(mesh, target);
        uint32_t first = unpacked->first_vertex_of[target];
        if (!vertices || first == ST_NONE)
            continue;
        add_weights(arena, vertices, first, &weights);
    }
    ST_SORT(weights, compare_weights);
    keep_heaviest(&weights);
    return weights;
}

vec3s st_morph_position(const st_mesh *mesh, const st_vertex_key *key, size_t vertex) {
    ST_ASSERT(vertex < key->position_count);
    vec3s position;
    st_mesh_read_floats(mesh, &key->positions, vertex, position.raw, 3);
    return position;
}

static st_edge_list rebuild_edge_list(st_arena *arena, const st_mesh *mesh) {
    st_triangles welded = st_weld(arena, st_mesh_unpack(arena, mesh).triangles);
    st_edge_list list = st_edge_list_of(arena, &welded, st_pair_sides(arena, &welded));
    list.size.group_count = mesh->edges.group_count;
    list.size.most_vertices = mesh->edges.most_vertices;
    return list;
}

static void unpack_edges(const st_mesh *mesh, st_span group, st_edge_list *list) {
    ST_ASSERT(group.size % ST_EDGE_BYTES == 0);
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
    ST_ASSERT(list.size.edge_count <= mesh->edges.edge_count);
    return list;
}
