// The material that Ogre draws a submesh with, after the texture aliases that its mesh stores.
#pragma once

#include "level/project.h"

// NULL if no script defines it. Where an alias changes a texture, this is a copy that is named
// after both, such as "Guard (coat=red.png)".
const st_definition *st_submesh_material(st_arena *arena, st_project *project,
                                         const st_submesh *submesh);
