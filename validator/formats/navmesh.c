#include "formats/navmesh.h"

#include "base/number.h"
#include "files/input_limits.h"

enum { MESH, SUBMESHES, SUBMESH, FACES, FACE, GEOMETRY, BUFFER, VERTEX, POSITION, SHARED, TAGS };
static const char *const tags[] = {
    "mesh",         "submeshes", "submesh",  "faces",          "face", "geometry",
    "vertexbuffer", "vertex",    "position", "sharedgeometry", NULL};
static const int parent_of[TAGS] = {ST_OTHER_TAG, MESH,     SUBMESHES, SUBMESH, FACES,
                                    SUBMESH,      GEOMETRY, BUFFER,    VERTEX,  MESH};

typedef struct {
    st_navmesh *navmesh;
    st_arena *arena, *scratch;
    ST_LIST(vec3s) vertices;
    ST_LIST(uint32_t) indices;
    ST_LIST(st_place) places;
    size_t seen[TAGS];
    size_t unread_depth; // inside an element that the game does not look at
    st_place shared_geometry;
} navmesh_reader;

static void add_flaw(navmesh_reader *reader, st_place place, const char *help,
                     const char *message) {
    st_document_add(&reader->navmesh->document, (st_flaw){.kind = ST_FLAW_NAVMESH,
                                                          .message = message,
                                                          .help = help,
                                                          .subject = help,
                                                          .place = place});
}

static void read_face(navmesh_reader *reader, st_xml *xml) {
    st_xml_at_limit(xml, reader->places.count, ST_MAX_NAVMESH_TRIANGLES, "triangles");
    ST_PUSH(reader->arena, reader->places, st_xml_place(xml));
    for (char name[] = "v1"; name[1] <= '3'; name[1]++) {
        float index;
        bool is_index = st_parse_number(st_xml_value(xml, name), &index) && index >= 0 &&
                        index < 1e9F && index == floorf(index);
        ST_PUSH(reader->scratch, reader->indices, is_index ? (uint32_t)index : ST_NONE);
    }
}

static void read_position(navmesh_reader *reader, st_xml *xml) {
    *ST_LAST(reader->vertices) = st_xml_vector(xml, "xyz");
    if (!st_xml_value(xml, "x").data || !st_xml_value(xml, "y").data ||
        !st_xml_value(xml, "z").data)
        add_flaw(reader, st_xml_place(xml), st_words("give it all three"),
                 st_words("a <position> lacks x, y or z"));
}

// From the first face or vertex on, the game takes whatever comes next for another.
static void on_other(void *context, int parent, st_place place) {
    navmesh_reader *reader = context;
    int wanted = parent == FACES ? FACE : VERTEX;
    if (reader->unread_depth || parent != parent_of[wanted] || !reader->seen[wanted])
        return;
    st_document_add(
        &reader->navmesh->document,
        (st_flaw){.kind = ST_FLAW_NAVMESH_STRAY,
                  .message =
                      wanted == FACE
                          ? st_words("something other than a <face> is among the faces")
                          : st_words("something other than a <vertex> is among the vertices"),
                  .place = place});
}

static void on_start(void *context, st_xml *xml, int tag, int parent) {
    navmesh_reader *reader = context;
    bool is_on_path = !reader->unread_depth && parent == parent_of[tag];
    bool is_first = is_on_path && reader->seen[tag]++ == 0;
    if (is_on_path && tag == SUBMESH && reader->seen[tag] == 2)
        reader->navmesh->second_submesh = st_xml_place(xml);
    if (!is_first && !(is_on_path && (tag == FACE || tag == VERTEX))) {
        on_other(reader, parent, st_xml_place(xml));
        reader->unread_depth++;
    } else if (tag == FACE) {
        read_face(reader, xml);
    } else if (tag == VERTEX) {
        st_xml_at_limit(xml, reader->vertices.count, 3 * (size_t)ST_MAX_NAVMESH_TRIANGLES,
                        "vertices");
        ST_PUSH(reader->scratch, reader->vertices, glms_vec3_zero());
        reader->seen[POSITION] = 0;
    } else if (tag == POSITION) {
        read_position(reader, xml);
    } else if (tag == SHARED) {
        reader->shared_geometry = st_xml_place(xml);
    }
}

static void on_end(void *context, st_xml *xml, int tag) {
    navmesh_reader *reader = context;
    if (reader->unread_depth)
        reader->unread_depth--;
    else if (tag == VERTEX && !reader->seen[POSITION])
        add_flaw(reader, st_xml_place(xml),
                 st_words("put the positions in the first <vertexbuffer>"),
                 st_words("a vertex has no <position>"));
}

static void check_faces(navmesh_reader *reader) {
    if (reader->shared_geometry.line && !reader->vertices.count) {
        add_flaw(
            reader, reader->shared_geometry,
            st_words("export it with this add-on, or give the submesh a <geometry> of its own"),
            st_words("the navmesh keeps its vertices in <sharedgeometry>"));
        return;
    }
    if (!reader->places.count)
        add_flaw(reader, (st_place){1, 1}, st_words("give the navMesh object faces, or bake one"),
                 st_words("the navmesh has no faces"));
    for (size_t i = 0; i < reader->indices.count; i++) {
        if (reader->indices.items[i] >= reader->vertices.count) {
            add_flaw(reader, reader->places.items[i / 3], st_words("export the navmesh again"),
                     st_format(reader->arena,
                               st_words("v%zu of this face is not one of the %zu vertices"),
                               i % 3 + 1, reader->vertices.count));
            return;
        }
    }
}

const st_navmesh *st_navmesh_read(st_xml *xml, st_arena *arena, st_files *files, const char *path) {
    static const st_xml_format format = {.tags = tags,
                                         .on_other = on_other,
                                         .size_limit = ST_MAX_FILE_BYTES,
                                         .start = on_start,
                                         .end = on_end};
    st_navmesh *navmesh = ST_NEW(arena, st_navmesh);
    navmesh_reader reader = {.navmesh = navmesh, .arena = arena, .scratch = st_subarena(arena)};
    if (st_xml_read(xml, &format, &reader, &navmesh->document, arena, files, path))
        check_faces(&reader);
    navmesh->is_sound = navmesh->document.is_readable && !navmesh->document.flaw_count;
    if (navmesh->is_sound) {
        navmesh->surface =
            st_surface_build(arena, (st_triangles){.vertices = reader.vertices.items,
                                                   .indices = reader.indices.items,
                                                   .vertex_count = reader.vertices.count,
                                                   .triangle_count = reader.places.count});
        navmesh->places = reader.places.items;
        navmesh->cracks = st_surface_cracks(arena, &navmesh->surface);
    }
    st_arena_clear(reader.scratch);
    return navmesh;
}
