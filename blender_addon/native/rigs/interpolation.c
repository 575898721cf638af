#include "native/rigs/interpolation.h"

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

// A weighted sum of a channel's values, counted from its first, so that one that is still stays so.
static float change_in(const st_interpolator *self, st_sample_run run, const float *weights,
                       size_t channel) {
    size_t channels = self->bind->rig->channel_count;
    const float *values = &self->clip->values[channel];
    float sum = 0;
    for (size_t i = 1; i < run.count; i++)
        sum += weights[i] * (values[run.samples[i] * channels] - values[run.samples[0] * channels]);
    return sum;
}

// Whether a sum of samples, with weights that add up to 0, moves no vertex more than is allowed.
static bool is_slight(const st_interpolator *self, st_sample_run run, const float *weights) {
    const st_bind_pose *bind = self->bind;
    float error = ST_INTERPOLATION_ERROR / self->reach->metres;
    for (size_t channel = 0; channel < bind->rig->channel_count; channel++)
        error -=
            fabsf(change_in(self, run, weights, channel)) * self->reach->channels.items[channel];
    for (size_t bone = 0; bone < bind->bones.count; bone++) {
        const st_bound_bone *bound = &bind->bones.items[bone];
        mat4s off = glms_mat4_zero();
        for (size_t i = 0; i < run.count; i++)
            st_add_scaled(&off, st_blender_skinning(bind, bone, self->clip, run.samples[i]),
                          weights[i]);
        float stretch = sqrtf(glms_vec4_norm2(off.col[0]) + glms_vec4_norm2(off.col[1]) +
                              glms_vec4_norm2(off.col[2]));
        if (!(glms_vec3_norm(glms_mat4_mulv3(off, bound->rest.position, 1)) +
                  fmaxf(bound->reach, 0) * stretch <=
              error))
            return false;
    }
    return error >= 0;
}

// What its farthest sample adds to the polynomial is taken for the error that is left.
static bool converges(const st_interpolator *self, st_sample_run run, float frame) {
    float all[MOST_SAMPLES], fewer[MOST_SAMPLES] = {0};
    size_t skipped = frame - run.frames[0] > run.frames[run.count - 1] - frame;
    find_weights(run.frames, run.count, frame, all);
    find_weights(run.frames + skipped, run.count - 1, frame, fewer + skipped);
    for (size_t i = 0; i < run.count; i++)
        all[i] -= fewer[i];
    return is_slight(self, run, all);
}

// Those of the divided difference of `count` samples, which is 0 for a polynomial of low degree.
static void find_differences(const float *frames, size_t count, float unit, float *weights) {
    for (size_t i = 0; i < count; i++) {
        weights[i] = 1;
        for (size_t other = 0; other < count; other++)
            if (other != i)
                weights[i] *= unit / (frames[i] - frames[other]);
    }
}

// What the weights make of a value that is 0 until a corner, and then rises by 1 a frame.
static float response_to(float corner, st_sample_run run, const float *weights) {
    float sum = 0;
    for (size_t i = 0; i < run.count; i++)
        sum += weights[i] * fmaxf(run.frames[i] - corner, 0);
    return fabsf(sum);
}

// A corner, as where a limb is at full stretch, shows in the divided differences without the
// run's last sample or without its first. Both are blamed on one at the worst place in the span.
static bool hides_no_corner(const st_interpolator *self, st_sample_run run, float from,
                            float span) {
    enum { PLACES = 16 };
    float early[MOST_SAMPLES] = {0}, late[MOST_SAMPLES] = {0}, at_corner[MOST_SAMPLES], harm = 0;
    find_differences(run.frames, run.count - 1, span, early);
    find_differences(run.frames + 1, run.count - 1, span, late + 1);
    for (int place = 1; place < PLACES; place++) {
        float corner = from + span * (float)place / PLACES;
        find_weights(run.frames, run.count, corner, at_corner);
        harm =
            fmaxf(harm, response_to(corner, run, at_corner) /
                            fmaxf(response_to(corner, run, early), response_to(corner, run, late)));
    }
    for (size_t i = 0; i < run.count; i++) {
        early[i] *= harm;
        late[i] *= harm;
    }
    return is_slight(self, run, early) && is_slight(self, run, late);
}

bool st_find_run(const st_interpolator *self, const st_poses *poses, size_t at,
                 st_sample_run *run) {
    const st_rig_clip *clip = self->clip;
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
    *run = (st_sample_run){&poses->samples[first], &poses->frames[first], last - first + 1};
    float from = poses->frames[at], to = poses->frames[at + 1];
    return run->count >= LEAST_SAMPLES && converges(self, *run, (from + to) / 2) &&
           (self->is_smooth || hides_no_corner(self, *run, from, to - from));
}

// The axes' lengths are blended apart, so that a bone that is not scaled stays so.
static mat4s blended(const st_interpolator *self, st_sample_run run, const float *weights,
                     size_t bone) {
    mat4s sum = glms_mat4_zero();
    float lengths[3] = {0};
    for (size_t i = 0; i < run.count; i++) {
        mat4s own = st_sampled_matrix(self->bind->rig, self->clip, run.samples[i], bone);
        st_add_scaled(&sum, own, weights[i]);
        for (int axis = 0; axis < 3; axis++)
            lengths[axis] += weights[i] * glms_vec4_norm(own.col[axis]);
    }
    for (int axis = 0; axis < 3; axis++)
        sum.col[axis] = glms_vec4_scale_as(sum.col[axis], lengths[axis]);
    sum.col[3].w = 1;
    return sum;
}

void st_interpolate_sample(const st_interpolator *self, st_sample_run run, float frame,
                           st_text *matrices, st_text *values) {
    const st_blender_rig *rig = self->bind->rig;
    const st_rig_clip *clip = self->clip;
    float weights[MOST_SAMPLES];
    find_weights(run.frames, run.count, frame, weights);
    for (size_t bone = 0; bone < rig->bones.count; bone++) {
        mat4s matrix = blended(self, run, weights, bone);
        st_text_bytes(matrices, &matrix, sizeof matrix);
    }
    for (size_t channel = 0; channel < rig->channel_count; channel++) {
        float value = clip->values[(size_t)run.samples[0] * rig->channel_count + channel] +
                      change_in(self, run, weights, channel);
        st_text_bytes(values, &value, sizeof value);
    }
}
