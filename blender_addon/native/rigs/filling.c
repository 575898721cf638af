#include "native/rigs/filling.h"

enum { LEAST_SAMPLES = 5, MOST_SAMPLES = 8 };

// Lagrange's, for the polynomial through `count` samples.
static void find_weights(const float *frames, size_t count, float frame, float *weights) {
    for (size_t i = 0; i < count; i++) {
        weights[i] = 1;
        for (size_t other = 0; other < count; other++)
            if (other != i)
                weights[i] *= (frame - frames[other]) / (frames[i] - frames[other]);
    }
}

static void add_scaled(mat4s *sum, mat4s matrix, float weight) {
    for (int i = 0; i < 4; i++)
        sum->col[i] = glms_vec4_add(sum->col[i], glms_vec4_scale(matrix.col[i], weight));
}

// What its farthest sample adds to the polynomial is taken for the error that is left.
static bool is_within(const st_armature *armature, const st_rig_clip *clip, st_window window,
                      float frame, float error) {
    float all[MOST_SAMPLES], fewer[MOST_SAMPLES] = {0};
    size_t skipped = frame - window.frames[0] > window.frames[window.count - 1] - frame;
    find_weights(window.frames, window.count, frame, all);
    find_weights(window.frames + skipped, window.count - 1, frame, fewer + skipped);
    for (size_t bone = 0; bone < armature->bones.count; bone++) {
        const st_kept_bone *kept = &armature->bones.items[bone];
        mat4s off = glms_mat4_zero();
        for (size_t i = 0; i < window.count; i++)
            add_scaled(&off, st_blender_skinning(armature, bone, clip, window.samples[i]),
                       all[i] - fewer[i]);
        float stretch = sqrtf(glms_vec4_norm2(off.col[0]) + glms_vec4_norm2(off.col[1]) +
                              glms_vec4_norm2(off.col[2]));
        if (!(glms_vec3_norm(glms_mat4_mulv3(off, kept->rest.position, 1)) +
                  fmaxf(kept->reach, 0) * stretch <=
              error))
            return false;
    }
    return true;
}

bool st_find_window(const st_armature *armature, const st_rig_clip *clip, const st_poses *poses,
                    size_t at, float error, st_window *window) {
    size_t first = at, last = at + 1;
    while (last - first + 1 < MOST_SAMPLES) {
        bool has_earlier = first && !clip->are_keys[poses->samples[first]],
             has_later = last + 1 < poses->count && !clip->are_keys[poses->samples[last]];
        if (has_earlier && (!has_later || at - first < last - at))
            first--;
        else if (has_later)
            last++;
        else
            break;
    }
    *window = (st_window){&poses->samples[first], &poses->frames[first], last - first + 1};
    return window->count >= LEAST_SAMPLES &&
           is_within(armature, clip, *window, (poses->frames[at] + poses->frames[at + 1]) / 2,
                     error);
}

// The axes' lengths are blended apart, so that a bone that is not scaled stays so.
static mat4s blended(const st_rig_clip *clip, st_window window, const float *weights, size_t bones,
                     size_t place) {
    mat4s sum = glms_mat4_zero();
    float lengths[3] = {0};
    for (size_t i = 0; i < window.count; i++) {
        mat4s own;
        memcpy(&own, &clip->matrices[(window.samples[i] * bones + place) * ST_MATRIX_NUMBERS],
               sizeof own);
        add_scaled(&sum, own, weights[i]);
        for (int axis = 0; axis < 3; axis++)
            lengths[axis] += weights[i] * glms_vec4_norm(own.col[axis]);
    }
    for (int axis = 0; axis < 3; axis++)
        sum.col[axis] = glms_vec4_scale_as(sum.col[axis], lengths[axis]);
    sum.col[3].w = 1;
    return sum;
}

void st_fill_sample(const st_model_rig *rig, const st_rig_clip *clip, st_window window, float frame,
                    st_text *matrices, st_text *values) {
    float weights[MOST_SAMPLES];
    find_weights(window.frames, window.count, frame, weights);
    for (size_t place = 0; place < rig->bones.count; place++) {
        mat4s matrix = blended(clip, window, weights, rig->bones.count, place);
        st_text_bytes(matrices, &matrix, sizeof matrix);
    }
    if (rig->channel_count)
        st_text_bytes(values, &clip->values[(size_t)window.samples[0] * rig->channel_count],
                      rig->channel_count * sizeof(float));
}
