// Finds and reads the skeletons that meshes name. Meshes with one skeleton share its armature.
#pragma once

#include "native/import/importer.h"

// The number of the mesh's armature. ST_NONE if it has none, with a warning if it names one.
st_maybe_index st_import_skeleton(st_importer *self, const st_mesh *mesh);

// Makes their bones and actions. Call it last, as the bones are fitted to all of their meshes.
void st_import_armatures(st_importer *self);
