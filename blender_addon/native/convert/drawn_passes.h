// Narrows a technique to the passes and texture units that Blender can show.
#pragma once

#include "level/project.h"

// What Ogre draws and Blender cannot show.
typedef struct {
    bool shaders, animation, environment_map;
    bool ambient;  // a colour of its own for ambient light
    bool blending; // with what is behind, other than by alpha
    bool other;
} st_unshown;

// Each unit of the result has no file, or one that the mesh's UVs place.
st_technique st_drawn_passes(st_arena *arena, st_project *project, const st_technique *technique,
                             st_unshown *unshown);

// Whether the colour, or the alpha, of the unit's border needs nodes. That of Blender's images is
// clear black, on all four sides.
bool st_has_own_border(const st_texture_unit *unit, bool is_alpha);

// Whether a look is all there is to such a technique: one lit pass, times one texture at most.
bool st_look_says(const st_look *look, const st_technique *drawn);

static inline bool st_is_opaque_blend(st_scene_blend blend) {
    return st_blend_is(blend, ST_BLEND_ONE, ST_BLEND_ZERO);
}

static inline bool st_is_alpha_blend(st_scene_blend blend) {
    return st_blend_is(blend, ST_BLEND_SOURCE_ALPHA, ST_BLEND_ONE_MINUS_SOURCE_ALPHA);
}
