// Ogre cannot shear or bend a bone, and gives a vertex four. But it adds poses before the bones
// move it, so corrective poses that play with each animation can make up the difference.
#pragma once

#include "native/rigs/posing.h"
#include "native/rigs/skin.h"
#include "ogre/mesh_write.h"

// In metres: a smaller miss is not worth the time that poses take in each frame.
#define ST_WORTH_POSES 0.001F

typedef struct {
    const st_bind_pose *bind;
    const st_poses *poses;           // of each of the rig's clips
    const st_built_weights *weights; // those that Ogre gets
    const bool *is_sheared;          // each of the rig's bones
    float metres;                    // in one unit
} st_ogre_rig;

typedef struct {
    bool is_right; // else the skin is as it was
    size_t count;
    float miss;       // how far off a vertex is without them
    const char *clip; // where it is so
} st_correctives;

// Adds them to the skin as shape keys, each with a channel of its own.
st_correctives st_add_correctives(st_arena *arena, st_skin *skin, const st_ogre_rig *ogre);
