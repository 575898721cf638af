// Reads materials from Ogre's scripts, with their images, into an import's snapshot.
#pragma once

#include "native/import/importer.h"

// Returns the number of the material as it is on this mesh. One that no script defines is plain
// white.
uint32_t st_import_material(st_importer *self, const st_submesh *submesh, st_blender_mesh *mesh);

// Of those that no script defines, and of flaws in the scripts that define them or were meant to.
void st_import_warn_of_materials(st_importer *self);
