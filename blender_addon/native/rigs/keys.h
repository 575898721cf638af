// Turns samples into keys, without those that Ogre's interpolation makes needless.
#pragma once

#include "native/rigs/posing.h"
#include "native/rigs/skin.h"
#include "ogre/mesh_write.h"
#include "ogre/skeleton.h"

// `error` is how far the dropped keys may move any vertex. A bone that stays at rest has no track.
st_bone_animation st_bone_keys(st_arena *arena, const st_bind_pose *bind,
                               const st_skeleton *skeleton, const st_rig_clip *clip,
                               const st_poses *poses, float error);

// It has no keys if no shape key leaves 0.
st_built_pose_animation st_pose_keys(st_arena *arena, const st_skin *skin, const st_rig_clip *clip,
                                     const st_poses *poses, float error);
