#include "ogre/mesh.h"

#include "ogre/mesh_reader.h"
#include "ogre/ogre_xml.h"

static const char *read_link(st_mesh_reader *reader, bool is_material) {
    return st_read_link(&reader->in, (st_link){.is_material = is_material,
                                               .chunks = {reader->mesh_chunk, reader->chunk}});
}

static void read_submesh(st_mesh_reader *reader) {
    st_arena *arena = reader->mesh->document.arena;
    st_submesh submesh = {.material = read_link(reader, true), .operation = ST_TRIANGLE_LIST};
    submesh.vertices =
        st_read_uint(&reader->in, 1) ? reader->mesh->shared : ST_NEW(arena, st_vertex_data);
    submesh.index_count = st_read_uint(&reader->in, 4);
    submesh.index_size = st_read_uint(&reader->in, 1) ? 4 : 2;
    submesh.indices = st_read_bytes(&reader->in, submesh.index_count, submesh.index_size);
    reader->current = submesh.vertices;
    ST_PUSH(arena, reader->mesh->submeshes, submesh);
    if (reader->mesh->submeshes.count > ST_MOST_SUBMESHES)
        st_note_damage(&reader->in, st_words("it has more submeshes than Ogre can number"));
}

static void read_alias(st_mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    const char *name = st_read_name(&reader->in);
    st_mesh_read_linked_file(reader, reader->submesh_chunk, NULL);
    if (mesh->submeshes.count)
        ST_PUSH(reader->in.arena, ST_LAST(mesh->submeshes)->aliases,
                (st_texture_alias){.name = name, .texture = *ST_LAST(mesh->linked_files)});
}

static void read_element(st_mesh_reader *reader) {
    st_vertex_element element = {.is_declared = true};
    element.source = st_read_uint(&reader->in, 2);
    element.type = st_read_uint(&reader->in, 2);
    uint32_t meaning = st_read_uint(&reader->in, 2);
    element.offset = st_read_uint(&reader->in, 2);
    uint32_t set = st_read_uint(&reader->in, 2);
    size_t numbers = st_element_numbers(element.type);
    if (meaning == ST_VERTEX_UV && numbers >= 2 && set < ST_MOST_UV_SETS)
        reader->current->uvs[set] = element;
    else if (meaning == ST_VERTEX_POSITION && numbers >= 3 && !set)
        reader->current->position = element;
    else if (meaning == ST_VERTEX_NORMAL && numbers >= 3 && !set)
        reader->current->normal = element;
    else if (meaning == ST_VERTEX_COLOUR && numbers >= 3 && !set)
        reader->current->colour = element;
}

static void read_buffer(st_mesh_reader *reader) {
    st_vertex_data *vertices = reader->current;
    uint32_t source = st_read_uint(&reader->in, 2), stride = st_read_uint(&reader->in, 2);
    if (st_read_uint(&reader->in, 2) != ST_CHUNK_BUFFER_DATA)
        st_note_damage(&reader->in, st_words("a vertex buffer has no data"));
    st_read_uint(&reader->in, 4);
    const char *data = st_read_bytes(&reader->in, vertices->count, stride);
    st_vertex_element *others[] = {&vertices->position, &vertices->normal, &vertices->colour};
    for (size_t i = 0; data && i < ST_MOST_UV_SETS + ST_COUNT(others); i++) {
        st_vertex_element *element =
            i < ST_MOST_UV_SETS ? &vertices->uvs[i] : others[i - ST_MOST_UV_SETS];
        if (!element->is_declared || element->source != source)
            continue;
        if (element->offset + st_element_bytes(element->type) > stride) {
            st_note_damage(&reader->in, st_words("a vertex is smaller than its declaration"));
            return;
        }
        element->data = data + element->offset;
        element->stride = stride;
    }
}

static void take_old_element(st_mesh_reader *reader, st_vertex_element *element, unsigned type) {
    size_t stride = st_element_bytes(type);
    const char *data = st_read_bytes(&reader->in, reader->current->count, stride);
    if (element && !element->is_declared)
        *element =
            (st_vertex_element){.data = data, .stride = stride, .type = type, .is_declared = true};
}

// Before 1.30, vertices had no declaration: each element was an array in a chunk of its own.
static bool read_old_geometry(st_mesh_reader *reader, uint32_t id) {
    st_vertex_data *vertices = reader->current;
    if (id == ST_CHUNK_GEOMETRY) {
        *vertices = (st_vertex_data){.count = st_read_uint(&reader->in, 4)};
        take_old_element(reader, &vertices->position, ST_FLOAT3);
    } else if (id == ST_CHUNK_OLD_NORMALS) {
        take_old_element(reader, &vertices->normal, ST_FLOAT3);
    } else if (id == ST_CHUNK_OLD_COLOURS) {
        take_old_element(reader, &vertices->colour, ST_COLOUR_ABGR);
    } else if (id == ST_CHUNK_OLD_UVS) {
        uint32_t floats = st_read_uint(&reader->in, 2);
        if (floats < 1 || floats > 4)
            st_note_damage(&reader->in, st_words("its texture coordinates have no known size"));
        size_t set = 0;
        while (set < ST_MOST_UV_SETS - 1 && vertices->uvs[set].is_declared)
            set++;
        take_old_element(reader, floats > 1 ? &vertices->uvs[set] : NULL, floats - 1);
    } else {
        return false;
    }
    return true;
}

// Exporters got the sizes of many chunks wrong, so those are read by their content, as Ogre does.
static void read_chunk(st_mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    reader->chunk = reader->in.rest.data;
    uint32_t id = st_read_uint(&reader->in, 2), size = st_read_uint(&reader->in, 4);
    if ((st_mesh_predates(mesh, "1.30") && read_old_geometry(reader, id)) ||
        st_mesh_read_extra(reader, id, size))
        return;
    switch (id) {
    case ST_CHUNK_MESH:
        reader->mesh_chunk = reader->chunk;
        st_read_bytes(&reader->in, 1, 1);
        break;
    case ST_CHUNK_SUBMESH:
        reader->submesh_chunk = reader->chunk;
        read_submesh(reader);
        break;
    case ST_CHUNK_OPERATION:
        if (mesh->submeshes.count)
            ST_LAST(mesh->submeshes)->operation = st_read_uint(&reader->in, 2);
        break;
    case ST_CHUNK_GEOMETRY:
        *reader->current = (st_vertex_data){.count = st_read_uint(&reader->in, 4)};
        break;
    case ST_CHUNK_ELEMENT:
        read_element(reader);
        break;
    case ST_CHUNK_BUFFER:
        read_buffer(reader);
        break;
    case ST_CHUNK_TEXTURE_ALIAS:
        read_alias(reader);
        break;
    case ST_CHUNK_SKELETON:
        mesh->skeleton = read_link(reader, false);
        break;
    case ST_CHUNK_BOUNDS:
        reader->has_bounds = st_read_bytes(&reader->in, 7, sizeof(float)) != NULL;
        break;
    case ST_CHUNK_NAME:
        st_read_uint(&reader->in, 2);
        st_read_name(&reader->in);
        break;
    case ST_CHUNK_DECLARATION:
    case ST_CHUNK_NAME_TABLE:
        break;
    default: // Ogre too goes by the size of a table of extremes
        if (size < ST_CHUNK_HEADER_BYTES)
            st_note_damage(&reader->in, st_words("a part of it has no size"));
        else
            st_read_bytes(&reader->in, size - ST_CHUNK_HEADER_BYTES, 1);
    }
}

// Ogre builds the edge list of a mesh older than 1.30 itself.
static void estimate_old_edge_list(st_mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    mesh->has_edge_list |= st_mesh_predates(mesh, "1.30");
    if (!mesh->has_edge_list || !st_mesh_predates(mesh, "1.40"))
        return;
    mesh->edges = (st_edge_list_size){.triangle_count = mesh->triangle_count,
                                      .edge_count = 3 * mesh->triangle_count,
                                      .group_count = reader->mesh->shared->count > 0};
    ST_EACH (submesh, mesh->submeshes) {
        mesh->edges.group_count += submesh->vertices != reader->mesh->shared;
        if (submesh->vertices->count > mesh->edges.most_vertices)
            mesh->edges.most_vertices = submesh->vertices->count;
    }
}

// Ogre looks a file's first line up in a table, and gives up on any that is not there.
static void check_version(st_mesh *mesh) {
    enum { READ_BY_THE_GAME = 5 };
    static const char *const known[] = {"1.10", "1.20", "1.30", "1.40", "1.41", "1.8", "1.100"};
    size_t number = 0;
    while (number < ST_COUNT(known) && !st_equal(mesh->version, known[number]))
        number++;
    mesh->is_too_new = number >= READ_BY_THE_GAME;
    if (st_starts_with(mesh->version, "2.1"))
        st_document_refuse(&mesh->document, ST_FLAW_MESH, (st_place){0},
                           st_words("convert it with Ogre-Next's OgreMeshTool -v1 -U -V 1.7"),
                           "this mesh is of format version %s, which only Ogre-Next reads",
                           mesh->version);
    else if (number == ST_COUNT(known))
        st_document_refuse(
            &mesh->document, ST_FLAW_MESH, (st_place){0},
            st_words("have the program that wrote it save version 1.41, or a .mesh.xml"),
            "this mesh is of format version %s, which Ogre does not know", mesh->version);
}

// Returns false if the file is refused.
static bool read_header(st_mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    st_span bytes = reader->in.rest;
    st_document_refuse_pointer(&mesh->document, ST_FLAW_MESH, bytes);
    mesh->version = st_read_version(&reader->in, "[MeshSerializer_v");
    mesh->is_big_endian = reader->in.is_big_endian;
    if (mesh->version)
        check_version(mesh);
    else
        st_document_refuse(&mesh->document, ST_FLAW_MESH, (st_place){0}, NULL,
                           bytes.size ? "this is not an Ogre binary mesh" : "the file is empty");
    return mesh->document.is_readable;
}

static st_links parse(st_mesh *mesh, st_arena *geometry, st_span bytes) {
    st_document *document = &mesh->document;
    st_mesh_reader reader = {.in = {.arena = document->arena, .rest = bytes},
                             .mesh = mesh,
                             .geometry = geometry,
                             .current = mesh->shared};
    if (!read_header(&reader))
        return reader.in.links;
    while (reader.in.rest.size)
        read_chunk(&reader);
    if (!mesh->submeshes.count || !reader.has_bounds)
        st_note_damage(&reader.in, st_words("it is cut off"));
    const char *damage =
        reader.in.damage ? reader.in.damage : st_mesh_measure(mesh, geometry).cause;
    estimate_old_edge_list(&reader);
    if (damage)
        st_document_refuse(document, ST_FLAW_MESH, (st_place){0}, NULL,
                           "this mesh of version %s cannot be read: %s", mesh->version, damage);
    return reader.in.links;
}

st_links st_mesh_links_in(st_arena *arena, st_span bytes) {
    st_mesh mesh = {.document = {.arena = arena, .is_readable = true},
                    .shared = ST_NEW(arena, st_vertex_data)};
    return parse(&mesh, arena, bytes);
}

const st_mesh *st_mesh_read(st_arena *arena, st_arena *geometry, st_files *files,
                            const char *path) {
    st_mesh *mesh = ST_NEW(arena, st_mesh);
    mesh->bounds = st_no_bounds();
    mesh->shared = ST_NEW(arena, st_vertex_data);
    st_input input;
    if (st_is_ogre_xml(path))
        st_mesh_read_xml(mesh, arena, geometry, files, path);
    else if (st_document_open(&mesh->document, arena, files, path, ST_MAX_FILE_BYTES, geometry,
                              &input))
        parse(mesh, geometry, st_input_rest(geometry, &input));
    if (!mesh->document.is_readable)
        *mesh = (st_mesh){.document = mesh->document};
    if (mesh->skeleton && !*mesh->skeleton)
        mesh->skeleton = NULL;
    return mesh;
}

const st_vertex_data *st_mesh_target(const st_mesh *mesh, uint32_t target) {
    if (target > mesh->submeshes.count)
        return NULL;
    if (!target)
        return mesh->shared && mesh->shared->count ? mesh->shared : NULL;
    const st_vertex_data *own = mesh->submeshes.items[target - 1].vertices;
    return own == mesh->shared ? NULL : own;
}
