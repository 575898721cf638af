// Reads the game's meshes, with their materials and images, into a snapshot.
#pragma once

#include "native/import/importer.h"

// Returns the mesh's number, or ST_NONE with a warning. It is named after its file, which is how an
// export finds that file again.
uint32_t st_import_mesh(st_importer *self, const char *file);

// The same for a file that has been read, whatever its materials are. Each call adds a mesh.
uint32_t st_import_read_mesh(st_importer *self, const char *name, const st_mesh *file);

// Without a mesh, the object is an empty that keeps the name of the file.
void st_give_mesh(st_imported_object *object, st_maybe_index mesh, const char *file);
