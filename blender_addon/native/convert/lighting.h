// Blender's lights and colours in the game's terms, and back. docs/export.md gives the formulas.
//
// Classic lighting is the shipped levels' conversion. The other matches what Blender shows: the
// game lights in screen values, with no gamma, so colours are encoded as sRGB and 1/d² becomes
// about 1/d.
#pragma once

#include "native/convert/axes.h"
#include "native/records/records.h"

vec3s st_screen_colour(vec3s linear, bool is_classic);

// The linear value of a usual surface, for what can be exact for only one.
#define ST_MIDDLING_COLOUR 0.25F

// The world lights a scene in Blender, but not in the shipped levels.
static inline vec3s st_ambient_of(vec3s background, bool is_classic) {
    return is_classic ? glms_vec3_zero() : background;
}

st_light st_convert_light(const st_blender_light *light, bool is_classic, float metres_per_unit);

// `beam` is the frame of the lights that have a direction.
static inline st_frame st_light_frame(st_light_type type, st_frame beam) {
    return type == ST_POINT_LIGHT ? ST_FRAME_VIEW : beam;
}

// The inverses, for import.
bool st_is_classic_light(const st_light *light);
vec3s st_linear_colour(vec3s screen, bool is_classic);
st_blender_light st_restore_light(const st_light *light, bool is_classic);
