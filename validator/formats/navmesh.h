// The navigation mesh: an Ogre XML mesh, of which the game reads the first submesh.
#pragma once

#include "geometry/surface.h"
#include "xml/xml.h"

typedef struct {
    st_document document;
    bool is_sound;          // if not, the document's flaws say why and the rest is empty
    st_surface surface;     // in world coordinates
    const st_place *places; // of each triangle
    st_cracks cracks;
    st_place second_submesh; // line 0 if there is none
} st_navmesh;

const st_navmesh *st_navmesh_read(st_xml *xml, st_arena *arena, st_files *files, const char *path);

// Leaves out the triangles that have a corner twice.
st_span st_write_navmesh(st_arena *arena, const st_triangles *mesh);

// The same, but where a sound navmesh's file has the mesh's faces, only the vertices that have
// moved are changed in it.
st_span st_revise_navmesh(st_arena *arena, st_span file, const st_triangles *mesh);
