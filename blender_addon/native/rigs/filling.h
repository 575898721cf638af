// Works out samples from their neighbours, which is far quicker than having Blender play them.
// Between two keys a smooth clip is close to a polynomial.
#pragma once

#include "native/rigs/posing.h"

// Samples in a row, with no key among the inner ones.
typedef struct {
    const uint32_t *samples;
    const float *frames;
    size_t count;
} st_window;

// Around the span after sample `at`. False if there is none, or if its polynomial may put a vertex
// more than `error` off.
bool st_find_window(const st_armature *armature, const st_rig_clip *clip, const st_poses *poses,
                    size_t at, float error, st_window *window);

// Adds a sample's matrices and values to the two texts.
void st_fill_sample(const st_model_rig *rig, const st_rig_clip *clip, st_window window, float frame,
                    st_text *matrices, st_text *values);
