#include "level/mesh.h"

#include "level/input_limits.h"
#include "level/mesh_bytes.h"

typedef struct {
    st_mesh *mesh;
    st_span rest;
    st_vertex_data *shared, *current;
    bool has_bounds;
    const char *damage;
} mesh_reader;

static void note_damage(mesh_reader *reader, const char *damage) {
    if (!reader->damage)
        reader->damage = damage;
    reader->rest.size = 0;
}

// NULL once the file has run out.
static const char *take(mesh_reader *reader, size_t count, size_t size) {
    if (size && count > reader->rest.size / size) {
        note_damage(reader, "it is cut off");
        return NULL;
    }
    const char *taken = reader->rest.data;
    reader->rest = (st_span){taken + count * size, reader->rest.size - count * size};
    return taken;
}

static uint32_t take_number(mesh_reader *reader, size_t size) {
    const char *at = take(reader, 1, size);
    return !at ? 0 : size == 1 ? (unsigned char)*at : st_mesh_number_at(reader->mesh, at, size);
}

static const char *take_line(mesh_reader *reader) {
    const char *end = memchr(reader->rest.data, '\n', reader->rest.size);
    size_t size = end ? (size_t)(end - reader->rest.data) : reader->rest.size;
    if (end && size > ST_MAX_NAME_BYTES)
        note_damage(reader, "a name in it has no end");
    const char *line = take(reader, size + 1, 1);
    return line ? st_copy(reader->mesh->document.arena, (st_span){line, size}) : "";
}

static void read_submesh(mesh_reader *reader) {
    enum { MOST_SUBMESHES = 0xFFFF };
    st_arena *arena = reader->mesh->document.arena;
    st_submesh submesh = {.material = take_line(reader), .operation = ST_TRIANGLE_LIST};
    submesh.vertices = take_number(reader, 1) ? reader->shared : ST_NEW(arena, st_vertex_data);
    submesh.index_count = take_number(reader, 4);
    submesh.index_size = take_number(reader, 1) ? 4 : 2;
    submesh.indices = take(reader, submesh.index_count, submesh.index_size);
    reader->current = submesh.vertices;
    ST_PUSH(arena, reader->mesh->submeshes, submesh);
    if (reader->mesh->submeshes.count > MOST_SUBMESHES)
        note_damage(reader, "it has more submeshes than Ogre can number");
}

static size_t element_size(unsigned type) {
    return type <= ST_FLOAT4 ? 4 * (type + 1) : 4;
}

static void read_element(mesh_reader *reader) {
    st_vertex_element element = {.is_declared = true};
    element.source = take_number(reader, 2);
    element.type = take_number(reader, 2);
    uint32_t meaning = take_number(reader, 2);
    element.offset = take_number(reader, 2);
    if (take_number(reader, 2) != 0)
        return;
    bool has_three_floats = element.type == ST_FLOAT3 || element.type == ST_FLOAT4;
    if (meaning == ST_VERTEX_POSITION && has_three_floats)
        reader->current->position = element;
    else if (meaning == ST_VERTEX_NORMAL && has_three_floats)
        reader->current->normal = element;
    else if (meaning == ST_VERTEX_UV && (has_three_floats || element.type == ST_FLOAT2))
        reader->current->uv = element;
    else if (meaning == ST_VERTEX_COLOUR && element.type >= ST_FLOAT4)
        reader->current->colour = element;
}

static void read_buffer(mesh_reader *reader) {
    st_vertex_data *vertices = reader->current;
    uint32_t source = take_number(reader, 2), stride = take_number(reader, 2);
    if (take_number(reader, 2) != ST_CHUNK_BUFFER_DATA)
        note_damage(reader, "a vertex buffer has no data");
    take_number(reader, 4);
    const char *data = take(reader, vertices->count, stride);
    st_vertex_element *elements[] = {&vertices->position, &vertices->normal, &vertices->uv,
                                     &vertices->colour};
    for (size_t i = 0; data && i < ST_COUNT(elements); i++) {
        st_vertex_element *element = elements[i];
        if (!element->is_declared || element->source != source)
            continue;
        if (element->offset + element_size(element->type) > stride) {
            note_damage(reader, "a vertex is smaller than its declaration");
            return;
        }
        element->data = data + element->offset;
        element->stride = stride;
    }
}

static bool is_older_than(const st_mesh *mesh, const char *version) {
    return !mesh->is_too_new && strcmp(mesh->version, version) < 0;
}

// Ogre numbers the shared vertices first, and then each submesh's.
static size_t vertices_in_set(const mesh_reader *reader, size_t set) {
    if (reader->shared->count && set-- == 0)
        return reader->shared->count;
    return set < reader->mesh->submeshes.count ? reader->mesh->submeshes.items[set].vertices->count
                                               : 0;
}

static void read_edge_group(mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    take(reader, 1, ST_CHUNK_HEADER_BYTES);
    size_t vertices = vertices_in_set(reader, take_number(reader, 4));
    take(reader, 2, 4); // its range of triangles
    size_t count = take_number(reader, 4);
    const char *edges = take(reader, count, ST_EDGE_BYTES);
    if (!edges)
        return;
    ST_PUSH(mesh->document.arena, mesh->edge_groups, (st_span){edges, count * ST_EDGE_BYTES});
    mesh->edges.edge_count += count;
    if (vertices > mesh->edges.most_vertices)
        mesh->edges.most_vertices = vertices;
}

// The first list is that of the full level of detail, which has the largest shadow.
static void read_edge_lists(mesh_reader *reader, size_t size) {
    st_mesh *mesh = reader->mesh;
    mesh_reader list = *reader;
    mesh->has_edge_list = true;
    if (!take(reader, size, 1) || !size || is_older_than(mesh, "1.40"))
        return;
    take(&list, 1, ST_CHUNK_HEADER_BYTES + 4); // also its level, and two flags
    mesh->edge_groups.count = 0;
    mesh->edges = (st_edge_list_size){.triangle_count = take_number(&list, 4)};
    mesh->edges.group_count = take_number(&list, 4);
    const char *triangles = take(&list, mesh->edges.triangle_count, ST_EDGE_TRIANGLE_BYTES);
    for (size_t i = 0; i < mesh->edges.group_count && !list.damage; i++)
        read_edge_group(&list);
    if (list.damage || !triangles)
        note_damage(reader, "its edge list is cut off");
    else
        mesh->edge_planes =
            (st_vertex_element){triangles + ST_EDGE_PLANE_OFFSET, .stride = ST_EDGE_TRIANGLE_BYTES};
}

// Exporters got the sizes of many chunks wrong, so those are read by their content, as Ogre does.
static void read_chunk(mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    uint32_t id = take_number(reader, 2), size = take_number(reader, 4);
    switch (id) {
    case ST_CHUNK_MESH:
        take(reader, 1, 1);
        break;
    case ST_CHUNK_SUBMESH:
        read_submesh(reader);
        break;
    case ST_CHUNK_OPERATION:
        if (mesh->submeshes.count)
            ST_LAST(mesh->submeshes)->operation = take_number(reader, 2);
        break;
    case ST_CHUNK_GEOMETRY:
        *reader->current = (st_vertex_data){.count = take_number(reader, 4)};
        break;
    case ST_CHUNK_ELEMENT:
        read_element(reader);
        break;
    case ST_CHUNK_BUFFER:
        read_buffer(reader);
        break;
    case ST_CHUNK_SUBMESH_BONE:
    case ST_CHUNK_MESH_BONE:
        take(reader, 1, 10);
        break;
    case ST_CHUNK_TEXTURE_ALIAS:
        take_line(reader);
        take_line(reader);
        break;
    case ST_CHUNK_SKELETON:
        take_line(reader);
        break;
    case ST_CHUNK_BOUNDS:
        reader->has_bounds = take(reader, 7, sizeof(float)) != NULL;
        break;
    case ST_CHUNK_NAME:
        take_number(reader, 2);
        take_line(reader);
        break;
    case ST_CHUNK_DECLARATION:
    case ST_CHUNK_NAME_TABLE:
        break;
    default:
        if (size < ST_CHUNK_HEADER_BYTES)
            note_damage(reader, "a part of it has no size");
        else if (id == ST_CHUNK_EDGE_LISTS)
            read_edge_lists(reader, size - ST_CHUNK_HEADER_BYTES);
        else
            take(reader, size - ST_CHUNK_HEADER_BYTES, 1);
    }
}

static void measure_vertices(mesh_reader *reader, const st_vertex_data *vertices) {
    if (vertices->count && !vertices->position.data) {
        note_damage(reader, "its vertices have no positions");
        return;
    }
    st_bounds bounds = reader->mesh->bounds;
    for (size_t i = 0; i < vertices->count && !reader->damage; i++) {
        vec3s position;
        st_mesh_read_floats(reader->mesh, &vertices->position, i, position.raw, 3);
        if (!isfinite(position.x + position.y + position.z))
            note_damage(reader, "a vertex is not at a finite position");
        bounds = st_bounds_add(bounds, position);
    }
    reader->mesh->bounds = bounds;
}

// The exporter puts a simpler shadow's vertices in a last submesh, which draws one point.
static bool holds_only_a_shadow(const st_mesh *mesh, const st_submesh *submesh) {
    static const char zeros[3 * sizeof(uint32_t)];
    return submesh->index_count == 3 && submesh->indices && mesh->submeshes.count > 1 &&
           memcmp(submesh->indices, zeros, 3 * submesh->index_size) == 0;
}

// Ogre builds the edge list of a mesh older than 1.30 itself.
static void estimate_old_edge_list(mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    mesh->has_edge_list |= is_older_than(mesh, "1.30");
    if (!mesh->has_edge_list || !is_older_than(mesh, "1.40"))
        return;
    mesh->edges = (st_edge_list_size){mesh->triangle_count, 3 * mesh->triangle_count,
                                      .group_count = reader->shared->count > 0};
    ST_EACH (submesh, mesh->submeshes) {
        mesh->edges.group_count += submesh->vertices != reader->shared;
        if (submesh->vertices->count > mesh->edges.most_vertices)
            mesh->edges.most_vertices = submesh->vertices->count;
    }
}

static void measure(mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    if (!mesh->submeshes.count || !reader->has_bounds)
        note_damage(reader, "it is cut off");
    else if (holds_only_a_shadow(mesh, ST_LAST(mesh->submeshes)))
        mesh->submeshes.count--;
    measure_vertices(reader, reader->shared);
    ST_EACH (submesh, mesh->submeshes) {
        if (submesh->vertices != reader->shared)
            measure_vertices(reader, submesh->vertices);
        else if (!submesh->index_count)
            submesh->operation = 0;
        for (size_t i = 0; !reader->damage && i < submesh->index_count; i++)
            if (st_mesh_index_at(mesh, submesh, i) >= submesh->vertices->count)
                note_damage(reader, "a triangle names a vertex that is not there");
        mesh->triangle_count += st_mesh_triangles_in(submesh);
    }
}

static bool read_header(mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    static const char opening[] = "[MeshSerializer_v";
    mesh->is_big_endian = reader->rest.size && reader->rest.data[0] != 0;
    const char *line = take_number(reader, 2) == ST_CHUNK_HEADER ? take_line(reader) : "";
    if (!st_starts_with(line, opening))
        return false;
    mesh->version = st_without_suffix(mesh->document.arena, line + strlen(opening), "]");
    // Ogre's versions run 1.10, 1.20, 1.30, 1.40, 1.41, 1.8, 1.100.
    mesh->is_too_new = strlen(mesh->version) != 4 || strcmp(mesh->version, "1.41") > 0;
    return true;
}

static void parse(st_mesh *mesh, st_span bytes) {
    st_document *document = &mesh->document;
    mesh_reader reader = {.mesh = mesh, .rest = bytes};
    reader.current = reader.shared = ST_NEW(document->arena, st_vertex_data);
    if (st_document_refuse_pointer(document, ST_FLAW_MESH, bytes))
        return;
    if (!read_header(&reader)) {
        st_document_refuse(document, ST_FLAW_MESH, (st_place){0}, NULL,
                           bytes.size ? "this is not an Ogre binary mesh" : "the file is empty");
        return;
    }
    while (reader.rest.size)
        read_chunk(&reader);
    measure(&reader);
    estimate_old_edge_list(&reader);
    if (reader.damage)
        st_document_refuse(document, ST_FLAW_MESH, (st_place){0}, NULL,
                           "this mesh of version %s cannot be read: %s", mesh->version,
                           reader.damage);
}

const st_mesh *st_mesh_read(st_arena *arena, st_arena *geometry, st_files *files,
                            const char *path) {
    st_mesh *mesh = ST_NEW(arena, st_mesh);
    mesh->bounds = st_no_bounds();
    st_input input;
    if (st_document_open(&mesh->document, arena, files, path, ST_MAX_FILE_BYTES, geometry, &input))
        parse(mesh, st_input_rest(geometry, &input));
    if (!mesh->document.is_readable)
        *mesh = (st_mesh){.document = mesh->document};
    return mesh;
}
