#include "formats/mesh.h"

#include "formats/mesh_reader.h"

static void read_submesh(st_mesh_reader *reader) {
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
        note_damage(reader, st_words("it has more submeshes than Ogre can number"));
}

// 0 for a type that is not made of floats.
static size_t floats_in(unsigned type) {
    return type <= ST_FLOAT4                      ? type + 1
           : type >= ST_HALF1 && type <= ST_HALF4 ? type - ST_HALF1 + 1
                                                  : 0;
}

static size_t element_size(unsigned type) {
    return floats_in(type) ? floats_in(type) * (type <= ST_FLOAT4 ? 4 : 2) : 4;
}

static void read_element(st_mesh_reader *reader) {
    st_vertex_element element = {.is_declared = true};
    element.source = take_number(reader, 2);
    element.type = take_number(reader, 2);
    uint32_t meaning = take_number(reader, 2);
    element.offset = take_number(reader, 2);
    if (take_number(reader, 2) != 0)
        return;
    bool has_three_floats = floats_in(element.type) >= 3;
    if (meaning == ST_VERTEX_POSITION && has_three_floats)
        reader->current->position = element;
    else if (meaning == ST_VERTEX_NORMAL && has_three_floats)
        reader->current->normal = element;
    else if (meaning == ST_VERTEX_UV && floats_in(element.type) >= 2)
        reader->current->uv = element;
    else if (meaning == ST_VERTEX_COLOUR &&
             (floats_in(element.type) == 4 || !floats_in(element.type)))
        reader->current->colour = element;
}

static void read_buffer(st_mesh_reader *reader) {
    st_vertex_data *vertices = reader->current;
    uint32_t source = take_number(reader, 2), stride = take_number(reader, 2);
    if (take_number(reader, 2) != ST_CHUNK_BUFFER_DATA)
        note_damage(reader, st_words("a vertex buffer has no data"));
    take_number(reader, 4);
    const char *data = take(reader, vertices->count, stride);
    st_vertex_element *elements[] = {&vertices->position, &vertices->normal, &vertices->uv,
                                     &vertices->colour};
    for (size_t i = 0; data && i < ST_COUNT(elements); i++) {
        st_vertex_element *element = elements[i];
        if (!element->is_declared || element->source != source)
            continue;
        if (element->offset + element_size(element->type) > stride) {
            note_damage(reader, st_words("a vertex is smaller than its declaration"));
            return;
        }
        element->data = data + element->offset;
        element->stride = stride;
    }
}

static void take_old_element(st_mesh_reader *reader, st_vertex_element *element, unsigned type) {
    size_t stride = element_size(type);
    const char *data = take(reader, reader->current->count, stride);
    if (element && !element->is_declared)
        *element = (st_vertex_element){data, stride, type, .is_declared = true};
}

// Before 1.30, vertices had no declaration: each element was an array in a chunk of its own.
static bool read_old_geometry(st_mesh_reader *reader, uint32_t id) {
    st_vertex_data *vertices = reader->current;
    if (id == ST_CHUNK_GEOMETRY) {
        *vertices = (st_vertex_data){.count = take_number(reader, 4)};
        take_old_element(reader, &vertices->position, ST_FLOAT3);
    } else if (id == ST_CHUNK_OLD_NORMALS) {
        take_old_element(reader, &vertices->normal, ST_FLOAT3);
    } else if (id == ST_CHUNK_OLD_COLOURS) {
        take_old_element(reader, &vertices->colour, ST_COLOUR_ABGR);
    } else if (id == ST_CHUNK_OLD_UVS) {
        uint32_t floats = take_number(reader, 2);
        if (floats < 1 || floats > 4)
            note_damage(reader, st_words("its texture coordinates have no known size"));
        take_old_element(reader, floats > 1 ? &vertices->uv : NULL, floats - 1);
    } else {
        return false;
    }
    return true;
}

// Exporters got the sizes of many chunks wrong, so those are read by their content, as Ogre does.
static void read_chunk(st_mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    uint32_t id = take_number(reader, 2), size = take_number(reader, 4);
    if ((is_older_than(mesh, "1.30") && read_old_geometry(reader, id)) ||
        st_mesh_read_extra(reader, id, size))
        return;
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
    default: // Ogre too goes by the size of a table of extremes
        if (size < ST_CHUNK_HEADER_BYTES)
            note_damage(reader, st_words("a part of it has no size"));
        else
            take(reader, size - ST_CHUNK_HEADER_BYTES, 1);
    }
}

static void measure_vertices(st_mesh_reader *reader, const st_vertex_data *vertices) {
    if (vertices->count && !vertices->position.data) {
        note_damage(reader, st_words("its vertices have no positions"));
        return;
    }
    st_bounds bounds = reader->mesh->bounds;
    for (size_t i = 0; i < vertices->count && !reader->damage; i++) {
        vec3s position;
        st_mesh_read_floats(reader->mesh, &vertices->position, i, position.raw, 3);
        if (!isfinite(position.x + position.y + position.z))
            note_damage(reader, st_words("a vertex is not at a finite position"));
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
static void estimate_old_edge_list(st_mesh_reader *reader) {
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

static void measure(st_mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    if (!mesh->submeshes.count || !reader->has_bounds)
        note_damage(reader, st_words("it is cut off"));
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
                note_damage(reader, st_words("a triangle names a vertex that is not there"));
        mesh->triangle_count += st_mesh_triangles_in(submesh);
    }
}

static bool read_header(st_mesh_reader *reader) {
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
    st_mesh_reader reader = {.mesh = mesh, .rest = bytes};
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
