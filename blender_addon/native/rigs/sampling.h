// How well a clip's samples follow it.
#pragma once

#include "native/plan/plan.h"
#include "native/rigs/posing.h"

// About how far off a vertex is between samples, where sampling gave up. In metres. A jump does
// not count, since Ogre makes it in a small part of a frame. A slight miss is 0.
float st_sampling_miss(st_arena *arena, const st_bind_pose *bind, const st_rig_clip *clip,
                       const st_poses *poses, const st_rig_reach *reach);

// Says nothing if it is 0.
void st_note_sampling_miss(st_plan *plan, const char *object, float metres, const char *clip);
