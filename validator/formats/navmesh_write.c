// Writes a navmesh as an Ogre XML mesh.
#include "formats/navmesh.h"
#include "xml/markup.h"

static size_t write_faces(st_text *out, const st_triangles *mesh) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->indices[3 * i];
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
            continue;
        st_text_format(out, "        <face v1=\"%u\" v2=\"%u\" v3=\"%u\"/>\n", corners[0],
                       corners[1], corners[2]);
        count++;
    }
    return count;
}

st_span st_write_navmesh(st_arena *arena, const st_triangles *mesh) {
    st_text out = {.arena = arena}, faces = {.arena = arena};
    size_t count = write_faces(&faces, mesh);
    st_text_format(
        &out,
        ST_XML_DECLARATION
        "<mesh>\n  <submeshes>\n"
        "    <submesh material=\"BaseWhite\" usesharedvertices=\"false\" use32bitindexes=\"%s\">\n"
        "      <faces count=\"%zu\">\n",
        mesh->vertex_count > UINT16_MAX ? "true" : "false", count);
    st_text_bytes(&out, faces.data, faces.size);
    st_text_format(&out,
                   "      </faces>\n      <geometry vertexcount=\"%zu\">\n        <vertexbuffer "
                   "positions=\"true\">\n",
                   mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        st_vector_element(&out, "          <vertex>\n            <position", "xyz",
                          mesh->vertices[i]);
        st_text_add(&out, "          </vertex>\n");
    }
    st_text_add(
        &out,
        "        </vertexbuffer>\n      </geometry>\n    </submesh>\n  </submeshes>\n</mesh>\n");
    return st_text_span(&out);
}
