// Blender's lights and colours in the game's terms, and back. docs/export.md gives the formulas.
//
// Classic lighting is the shipped levels' conversion. The other matches what Blender shows: the
// game lights in screen values, with no gamma, so colours are encoded as sRGB and 1/d² becomes
// about 1/d.
#pragma once

#include "native/export/model.h"

vec3s st_screen_colour(vec3s linear, bool is_classic);

st_light st_convert_light(const st_model_light *light, bool is_classic);

// The inverses, for import.
bool st_is_classic_light(const st_light *light);
vec3s st_linear_colour(vec3s screen, bool is_classic);
st_model_light st_restore_light(const st_light *light, bool is_classic);
