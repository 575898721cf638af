// How Ogre places its scene nodes.
#pragma once

#include "geometry/vector.h"

// A child's place in the world. Scales multiply axis by axis, so no shear comes of it.
st_transform st_derived_transform(const st_transform *parent, const st_transform *child);

// Of length 1. One that has no length becomes no turn.
versors st_sound_rotation(versors rotation);

// `rotation`, turned the shortest way so that its own axis `forward` points along `direction`.
versors st_aimed_rotation(versors rotation, vec3s forward, vec3s direction);

// The same rotation, with the sign that makes the way from `other` the shorter one.
static inline versors st_on_the_side_of(versors other, versors rotation) {
    if (glms_quat_dot(other, rotation) < 0)
        glm_vec4_negate(rotation.raw);
    return rotation;
}

// The axis is taken as it is, whatever its length.
versors st_about_axis(vec3s axis, float angle);
