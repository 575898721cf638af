// Reads materials from Ogre's scripts, with their images, into an import's snapshot.
#pragma once

#include "native/import/importer.h"

// Returns the number of the material as it is on this mesh. One that no script defines is plain
// white.
uint32_t st_import_material(st_importer *self, const char *name, const st_blender_mesh *mesh);

// Of those read so far that no script defines.
void st_import_warn_of_materials(st_importer *self);
