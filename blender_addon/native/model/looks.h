// Blender's materials in the game's terms, and back.
#pragma once

#include "native/model/model.h"

// Without its texture's name.
st_look st_look_of(const st_model_material *material, bool is_classic);

// Without its name or image.
st_model_material st_material_of(st_arena *arena, const st_look *look, bool is_classic);
