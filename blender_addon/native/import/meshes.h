// Reads the game's meshes, with their materials and images, into a snapshot.
#pragma once

#include "native/import/importer.h"

// Returns the mesh's number, or ST_NONE with a warning. It is named after its file, which is how an
// export finds that file again.
uint32_t st_import_mesh(st_importer *self, const char *file);

// Its two steps, each with a warning if it fails. The second leaves out a mesh that is past a
// limit, or that an export would harm: one with baked light, or with a material that is only lost
// for now.
const st_mesh *st_import_mesh_file(st_importer *self, const char *name);
st_maybe_index st_import_sound_mesh(st_importer *self, const char *name, const st_mesh *file);

// Adds a file that has been read, whatever its materials are. Each call adds a mesh.
uint32_t st_import_read_mesh(st_importer *self, const char *name, const st_mesh *file);

// Without a mesh, the object is an empty that keeps the name of the file.
void st_give_mesh(st_imported_object *object, st_maybe_index mesh, const char *file);
