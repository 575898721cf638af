// The keys of a bone, or of a node that moves like one.
#pragma once

#include "geometry/vector.h"

typedef struct {
    float seconds;
    st_transform change; // from the rest pose, as Ogre applies it
} st_bone_key;

typedef struct {
    uint32_t bone;
    ST_LIST(st_bone_key) keys;
} st_bone_track;
