// Writes a level over the scene that is there, changing only what was changed in Blender.
#pragma once

#include "native/assets/assets.h"

// `navmesh` is the navMesh's meshFile, or NULL.
st_span st_revised_scene(const st_assets *assets, const char *navmesh);
