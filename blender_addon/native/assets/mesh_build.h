// Turns Blender's corners into indexed vertices, a submesh to a material.
#pragma once

#include "native/convert/slots.h"
#include "native/plan/plan.h"
#include "ogre/mesh_write.h"

// `material_names` go by st_material_number.
st_built_mesh st_build_mesh(st_arena *arena, const st_drawn_mesh *mesh,
                            const char *const *material_names, bool is_classic);
