// Reads the game's meshes, with their materials and images, into a snapshot.
#pragma once

#include "native/import/importer.h"

// Returns the mesh's number, or ST_NONE with a warning. It is named after its file, which is how an
// export finds that file again. For a mesh with baked light, it is the one that that was made from.
uint32_t st_import_mesh(st_importer *self, const char *file);

// The same for a file that has been read, whatever its materials are. Each call adds a mesh.
uint32_t st_import_read_mesh(st_importer *self, const char *name, const st_mesh *file);
