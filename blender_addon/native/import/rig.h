#pragma once

#include "native/import/importer.h"

// Adds the rig of the mesh that is about to be added. Returns that mesh's triangles, in which
// vertices are made one only if they also move alike.
st_triangles st_import_rig(st_importer *self, const st_mesh *file, const st_unpacked_mesh *mesh);
