// Moves the vertices of a navmesh's file, and leaves every other byte.
#include "base/number.h"
#include "base/unicode.h"
#include "formats/navmesh.h"
#include "xml/markup.h"
#include "xml/patch.h"

typedef struct {
    const st_outline *position;
    const vec3s *wanted;
} file_vertex;

static bool is_any(st_span attribute) {
    return true;
}

static const st_outline *child_of(const st_outline *element, const char *tag) {
    return element ? st_outline_child(element, st_span_of(tag)) : NULL;
}

static float number_of(const st_outline *element, const char *name) {
    const st_written_attribute *attribute = st_outline_attribute(element, st_span_of(name));
    float value;
    return attribute && st_parse_number(attribute->value, &value) ? value : NAN;
}

static const st_outline *written(st_arena *arena, vec3s position) {
    st_text out = {.arena = arena};
    st_vector_element(&out, "<position", "xyz", position);
    return st_outline_of(arena, st_text_span(&out));
}

static void move_vertex(st_arena *arena, st_patch *patch, const file_vertex *vertex) {
    vec3s old, wanted = *vertex->wanted;
    for (int i = 0; i < 3; i++) {
        old.raw[i] = number_of(vertex->position, (char[]){"xyz"[i], '\0'});
        if (st_is_same_number(old.raw[i], wanted.raw[i]))
            wanted.raw[i] = old.raw[i];
    }
    if (!glms_vec3_eqv(old, wanted))
        st_patch_element(patch, vertex->position, written(arena, old), written(arena, wanted), "");
}

// Returns false unless the faces are the mesh's triangles, joined where the file joins them.
static bool follow_faces(const st_outline *faces, const st_triangles *mesh, file_vertex *vertices,
                         size_t count) {
    const uint32_t *corners = mesh->indices, *end = corners + 3 * mesh->triangle_count;
    for (const st_outline *face = faces->first; face; face = face->next, corners += 3) {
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
    const char *encoding = st_encoding_of(file);
    st_span text = st_transcode(arena, file, encoding, "UTF-8");
    const st_outline *root = text.data ? st_outline_of(arena, text) : NULL,
                     *submesh = child_of(child_of(root, "submeshes"), "submesh"),
                     *faces = child_of(submesh, "faces"),
                     *buffer = child_of(child_of(submesh, "geometry"), "vertexbuffer");
    ST_LIST(file_vertex) vertices = {0};
    for (const st_outline *each = buffer ? buffer->first : NULL; each; each = each->next)
        ST_PUSH(arena, vertices, (file_vertex){.position = child_of(each, "position")});
    if (!faces || !vertices.count || !follow_faces(faces, mesh, vertices.items, vertices.count))
        return st_write_navmesh(arena, mesh);
    st_patch *patch = st_patch_new(arena, text, buffer->first, is_any);
    ST_EACH (vertex, vertices)
        if (vertex->wanted)
            move_vertex(arena, patch, vertex);
    return st_transcode(arena, st_patched_text(patch), "UTF-8", encoding);
}
