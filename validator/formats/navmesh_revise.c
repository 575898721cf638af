// Moves the vertices of a navmesh's file, and leaves every other byte.
#include "base/number.h"
#include "formats/navmesh.h"
#include "xml/editor.h"
#include "xml/markup.h"

typedef struct {
    const st_xml_element *position;
    const vec3s *wanted;
} file_vertex;

static bool is_any(st_span attribute) {
    return true;
}

static float number_of(const st_xml_element *element, const char *name) {
    const st_xml_attribute *attribute = st_outline_attribute(element, st_span_of(name));
    float value;
    return attribute && st_parse_number(attribute->value, &value) ? value : NAN;
}

static void move_vertex(st_editor *editor, const file_vertex *vertex) {
    for (int i = 0; i < 3; i++) {
        const char axis[] = {"xyz"[i], '\0'};
        if (st_is_same_number(number_of(vertex->position, axis), vertex->wanted->raw[i]))
            continue;
        st_text number = {.arena = editor->file->arena};
        st_text_number(&number, vertex->wanted->raw[i]);
        st_editor_set(editor, vertex->position, st_span_of(axis), number.data);
    }
}

// Returns false unless the faces are the mesh's triangles, joined where the file joins them.
static bool follow_faces(const st_xml_element *faces, const st_triangles *mesh,
                         file_vertex *vertices, size_t count) {
    const uint32_t *corners = mesh->indices, *end = corners + 3 * mesh->triangle_count;
    for (const st_xml_element *face = faces->first; face; face = face->next, corners += 3) {
        if (corners == end)
            return false;
        for (int i = 0; i < 3; i++) {
            float index = number_of(face, (char[]){'v', "123"[i], '\0'});
            if (!(index >= 0 && index < (float)count) || corners[i] == corners[(i + 1) % 3])
                return false;
            file_vertex *vertex = &vertices[(size_t)index];
            if (!vertex->position ||
                (vertex->wanted && vertex->wanted != &mesh->vertices[corners[i]]))
                return false;
            vertex->wanted = &mesh->vertices[corners[i]];
        }
    }
    return corners == end;
}

st_span st_revise_navmesh(st_arena *arena, st_span file, const st_triangles *mesh) {
    st_editor *editor = st_editor_new(st_rewrite_new(arena, file), SIZE_MAX);
    const st_xml_element *submeshes = st_outline_child(editor->root, "submeshes"),
                         *submesh = st_outline_child(submeshes, "submesh"),
                         *faces = st_outline_child(submesh, "faces"),
                         *geometry = st_outline_child(submesh, "geometry"),
                         *buffer = st_outline_child(geometry, "vertexbuffer");
    ST_LIST(file_vertex) vertices = {0};
    for (const st_xml_element *each = buffer ? buffer->first : NULL; each; each = each->next)
        ST_PUSH(arena, vertices, (file_vertex){.position = st_outline_child(each, "position")});
    if (!faces || !vertices.count || !follow_faces(faces, mesh, vertices.items, vertices.count))
        return st_write_navmesh(arena, mesh);
    st_editor_follow_style(editor, buffer->first, is_any);
    ST_EACH (vertex, vertices)
        if (vertex->wanted)
            move_vertex(editor, vertex);
    return st_rewritten(editor->file);
}
