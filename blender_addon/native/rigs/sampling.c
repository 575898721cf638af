// Finds where a clip bends too much between the samples that it has.
#include "native/rigs/filling.h"
#include "native/rigs/join.h"
#include "native/rigs/skin.h"

enum { MOST_PIECES = 6 };

// A jump is never smooth, however near the samples are. In frames.
static const float LEAST_SPAN = 1.0F / 64;

// Between half a frame and a whole one.
static const float HALVED_SPAN = 0.75F;

// Off the middle, where a curve that eases in and out is on the straight line.
static const float PROBE = 0.375F;

st_rig_reach st_do_rig_reach(st_arena *arena, const st_rig_reach_call *call) {
    st_blender_mesh mesh = st_join_parts(arena, &call->snapshot, "");
    st_rig_reach reach = mesh.skin
                             ? st_skin_of(arena, &call->snapshot, &mesh, glms_mat3_identity()).reach
                             : (st_rig_reach){0};
    reach.metres = call->snapshot.metres_per_unit;
    return reach;
}

typedef struct {
    const st_more_samples_call *call;
    const st_rig_clip *clip;
    st_armature armature;
    st_poses poses;
    st_transform *guessed; // a row of bones
} survey;

// How far the vertices would be off at a sample, if Ogre had only its two neighbours. In metres.
static float miss_at(survey *self, size_t at) {
    const st_poses *poses = &self->poses;
    size_t bones = self->armature.bones.count, channels = self->call->rig.channel_count;
    float part = (poses->frames[at] - poses->frames[at - 1]) /
                 (poses->frames[at + 1] - poses->frames[at - 1]),
          miss = 0;
    for (size_t i = 0; i < bones; i++) {
        const st_kept_bone *bone = &self->armature.bones.items[i];
        st_transform own = st_between(&poses->local[(at - 1) * bones + i],
                                      &poses->local[(at + 1) * bones + i], part);
        if (bone->parent != ST_NONE) {
            const st_transform *parent = &self->guessed[bone->parent];
            own = (st_transform){st_transform_point(parent, own.position),
                                 glms_quat_mul(parent->rotation, own.rotation),
                                 glms_vec3_mul(parent->scale, own.scale)};
        }
        self->guessed[i] = own;
        if (bone->reach >= 0)
            miss = fmaxf(miss, st_apart(&poses->whole[at * bones + i], &own, bone->reach));
    }
    for (size_t i = 0; i < channels; i++) {
        const float *values = &self->clip->values[i];
        float guess = glm_lerp(values[poses->samples[at - 1] * channels],
                               values[poses->samples[at + 1] * channels], part);
        miss += fabsf(guess - values[poses->samples[at] * channels]) *
                self->call->reach.channels.items[i];
    }
    return miss * self->call->reach.metres;
}

// A parabola with this bend strays from its chord by the bend times a quarter of the span squared.
static const float *bends_of(st_arena *arena, survey *self) {
    const float *frames = self->poses.frames;
    float *bends = ST_ARRAY(arena, float, self->poses.count);
    for (size_t i = 1; i + 1 < self->poses.count; i++)
        bends[i] = miss_at(self, i) / ((frames[i] - frames[i - 1]) * (frames[i + 1] - frames[i]));
    return bends;
}

// A corner inside a span, as where a limit sets in, shows as a peak of the bends at its two ends.
// Returns the bend of a parabola that strays as far.
static float corner_in(const float *bends, size_t count, size_t span) {
    if (!span || span + 2 >= count)
        return 0;
    float first = bends[span] - bends[span - 1], second = bends[span + 1] - bends[span + 2];
    return first > 0 && second > 0 ? 8 * first * second / (first + second) : 0;
}

static st_more_samples more_samples(st_arena *arena, const st_more_samples_call *call, bool fills) {
    const st_blender_rig *rig = &call->rig;
    if (!rig->clips.count || call->reach.bones.count != rig->bones.count ||
        call->reach.channels.count != rig->channel_count)
        return (st_more_samples){0};
    survey self = {.call = call,
                   .clip = rig->clips.items,
                   .armature = st_armature_of(arena, rig, &call->reach, glms_mat3_identity())};
    self.poses = st_poses_of(arena, &self.armature, self.clip);
    self.guessed = ST_ARRAY(arena, st_transform, self.armature.bones.count);
    const float *bends = bends_of(arena, &self), *frames = self.poses.frames;
    st_filler filler = {.armature = &self.armature,
                        .clip = self.clip,
                        .reach = &call->reach,
                        .is_smooth = call->is_smooth};
    st_text wanted = {.arena = arena}, filled = wanted, matrices = wanted, values = wanted;
    for (size_t i = 0; i + 1 < self.poses.count; i++) {
        float span = frames[i + 1] - frames[i];
        if (span < 2 * LEAST_SPAN)
            continue;
        // A corner at a key says nothing of the span beside it, so that needs a sample of its own.
        bool starts_at_key = self.clip->are_keys[self.poses.samples[i]],
             ends_at_key = self.clip->are_keys[self.poses.samples[i + 1]];
        if (starts_at_key && ends_at_key) {
            st_text_bytes(&wanted, &(float){frames[i] + PROBE * span}, sizeof(float));
            continue;
        }
        float bend = fmaxf(starts_at_key ? 0 : bends[i], ends_at_key ? 0 : bends[i + 1]);
        // Beside a key, where a curve eases, it bends more than the one sample shows.
        bend *= starts_at_key || ends_at_key ? 2 : 1;
        if (!starts_at_key && !ends_at_key)
            bend = fmaxf(bend, corner_in(bends, self.poses.count, i));
        int pieces = (int)fminf(ceilf(span * sqrtf(bend / (4 * ST_SAMPLING_ERROR))),
                                fminf(span / LEAST_SPAN, MOST_PIECES));
        st_window window;
        bool can_fill = pieces > 1 && fills && st_find_window(&filler, &self.poses, i, &window);
        // With twice the samples, the next round can mostly tell that there is no corner.
        if (fills && !can_fill && !call->is_smooth && pieces > 2 && span > HALVED_SPAN)
            pieces = 2;
        for (int piece = 1; piece < pieces; piece++) {
            float frame = frames[i] + span * (float)piece / (float)pieces;
            st_text_bytes(can_fill ? &filled : &wanted, &frame, sizeof frame);
            if (can_fill)
                st_fill_sample(&filler, window, frame, &matrices, &values);
        }
    }
    return (st_more_samples){.wanted = st_text_span(&wanted),
                             .frames = st_text_span(&filled),
                             .matrices = st_text_span(&matrices),
                             .values = st_text_span(&values)};
}

st_more_samples st_do_more_samples(st_arena *arena, const st_more_samples_call *call) {
    return more_samples(arena, call, true);
}

st_span st_do_frames_to_sample(st_arena *arena, const st_frames_to_sample_call *call) {
    return more_samples(arena, &(st_more_samples_call){.rig = call->rig, .reach = call->reach},
                        false)
        .wanted;
}
