// Works out samples from their neighbours, which is far quicker than having Blender play them.
// Between two keys a clip is mostly close to a polynomial.
#pragma once

#include "native/rigs/posing.h"

// Samples in a row, with no key among the inner ones.
typedef struct {
    const uint32_t *samples;
    const float *frames;
    size_t count;
} st_window;

typedef struct {
    const st_armature *armature;
    const st_rig_clip *clip;
    const st_rig_reach *reach;
    bool is_smooth; // it is known to turn no corner between keys
} st_filler;

// Around the span after sample `at`. False if there is none, or if its polynomial may put a vertex
// more than ST_FILLING_ERROR off.
bool st_find_window(const st_filler *self, const st_poses *poses, size_t at, st_window *window);

// Adds a sample's matrices and values to the two texts.
void st_fill_sample(const st_filler *self, st_window window, float frame, st_text *matrices,
                    st_text *values);
