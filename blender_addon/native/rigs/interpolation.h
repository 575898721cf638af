// Interpolates samples from their neighbours, which is far quicker than having Blender play them.
// Between two keys a clip is mostly close to a polynomial.
#pragma once

#include "native/rigs/posing.h"

// Samples in a row, with no key among the inner ones.
typedef struct {
    const uint32_t *samples;
    const float *frames;
    size_t count;
} st_sample_run;

typedef struct {
    const st_bind_pose *bind;
    const st_rig_clip *clip;
    const st_rig_reach *reach;
    bool is_smooth; // it is known to turn no corner between keys
} st_interpolator;

// Around the span after sample `at`. False if there is none, or if its polynomial may put a vertex
// more than ST_INTERPOLATION_ERROR off.
bool st_find_run(const st_interpolator *self, const st_poses *poses, size_t at, st_sample_run *run);

// Adds a sample's matrices and values to the two texts.
void st_interpolate_sample(const st_interpolator *self, st_sample_run run, float frame,
                           st_text *matrices, st_text *values);
