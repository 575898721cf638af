// The one place where Blender's axes (z up) become the game's (y up), and back.
#pragma once

#include "geometry/vector.h"

static inline vec3s st_from_blender(vec3s vector) {
    return st_vec3(vector.x, vector.z, -vector.y);
}

static inline vec3s st_to_blender(vec3s vector) {
    return st_vec3(vector.x, -vector.z, vector.y);
}

// How an object's own axes are taken.
typedef enum {
    ST_FRAME_MESH,     // turned like its vertices
    ST_FRAME_VIEW,     // kept: it looks or shines along -z, as in Blender and current Ogre
    ST_FRAME_REVERSED, // shines along +z, as in the game's Ogre 1.7
} st_frame;

// A node can only move, turn and stretch. `rest` is the mirroring or shear that is left, to be
// applied to the mesh first.
typedef struct {
    st_transform node;
    mat3s rest;
    bool has_rest;
} st_placement;

// Whether it changes a mesh at all.
bool st_is_a_rest(mat3s rest);

st_placement st_place_object(mat4s world, st_frame frame, float metres_per_unit);

// Moves the node's scale into the rest.
void st_placement_unscale(st_placement *placement);

// The inverse of st_place_object, in metres.
mat4s st_blender_matrix(const st_transform *node, st_frame frame);
