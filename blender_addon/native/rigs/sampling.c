// Makes samples of what Blender gives, and finds where a clip bends too much between them.
#include "native/rigs/sampling.h"

#include "native/rigs/interpolation.h"
#include "native/rigs/join.h"
#include "native/rigs/skin.h"
#include "ogre/skeleton.h"
#include "ogre/skeleton_format.h"

enum { MOST_PIECES = 6 };

// A jump is never smooth, however near the samples are. In frames, for a limb of up to a metre.
static const float LEAST_SPAN = 1.0F / 64;

// A longer limb moves farther in that time. Beyond this many metres, frames lack the precision.
static const float LONGEST_LIMB = 32;

// In metres: with the keys that are dropped, a smaller miss leaves a vertex within 2 mm.
static const float NOTICED_MISS = 0.001F;

// Between half a frame and a whole one.
static const float HALVED_SPAN = 0.75F;

// Off the middle, where a curve that eases in and out is on the straight line.
static const float PROBE = 0.375F;

st_rig_reach st_do_rig_reach(st_arena *arena, const st_rig_reach_call *call) {
    st_blender_mesh mesh = st_join_parts(arena, &call->snapshot, "");
    st_rig_reach reach = mesh.skin
                             ? st_skin_of(arena, &call->snapshot, &mesh, glms_mat3_identity()).reach
                             : (st_rig_reach){0};
    if (reach.bones.count > ST_MOST_BONES) {
        // Fails now if Ogre has no room for them, since sampling so many may take minutes.
        st_skin skin = st_skin_of(arena, &call->snapshot, &mesh, glms_mat3_identity());
        st_straighten_bones(arena, &skin, glms_mat3_identity());
        st_bind_pose_of(arena, skin.rig, &skin.reach, glms_mat3_identity(), ST_MOST_BONES);
    }
    reach.metres = call->snapshot.metres_per_unit;
    return reach;
}

st_span st_do_bone_matrices(st_arena *arena, const st_bone_matrices_call *call) {
    const st_bone_factors *bones = &call->bones;
    size_t row_size = (size_t)bones->matrix_count * ST_MATRIX_NUMBERS;
    st_text products = {.arena = arena};
    for (size_t row = 0; row_size && row + row_size <= bones->numbers; row += row_size) {
        mat4s product = glms_mat4_identity(), factor;
        for (size_t i = 0; i < bones->factor_count; i++)
            if (bones->factors[i] < bones->matrix_count) {
                memcpy(&factor,
                       &bones->samples[row + (size_t)bones->factors[i] * ST_MATRIX_NUMBERS],
                       sizeof factor);
                product = glms_mat4_mul(product, factor);
            } else {
                st_text_bytes(&products, &product, sizeof product);
                product = glms_mat4_identity();
            }
    }
    return st_text_span(&products);
}

typedef struct {
    const st_rig_reach *reach;
    const st_rig_clip *clip;
    st_bind_pose bind;
    st_poses poses;
    st_transform *guessed; // a row of bones
    float *levers;         // from each bone's head to the farthest vertex that it turns
} survey;

// How far the vertices would be off at a sample, if Ogre had only its two neighbours. In metres.
static float miss_at(survey *self, size_t at) {
    const st_poses *poses = &self->poses;
    size_t bones = self->bind.bones.count, channels = self->reach->channels.count;
    float part = (poses->frames[at] - poses->frames[at - 1]) /
                 (poses->frames[at + 1] - poses->frames[at - 1]),
          miss = 0;
    for (size_t i = 0; i < bones; i++) {
        const st_bound_bone *bone = &self->bind.bones.items[i];
        st_transform own = st_change_between(&poses->local[(at - 1) * bones + i],
                                             &poses->local[(at + 1) * bones + i], part);
        if (bone->parent != ST_NONE) {
            const st_transform *parent = &self->guessed[bone->parent];
            own = (st_transform){st_transform_point(parent, own.position),
                                 glms_quat_mul(parent->rotation, own.rotation),
                                 glms_vec3_mul(parent->scale, own.scale)};
        }
        self->guessed[i] = own;
        if (bone->reach >= 0)
            miss = fmaxf(miss, st_apart(&poses->derived[at * bones + i], &own, bone->reach));
    }
    for (size_t i = 0; i < channels; i++) {
        const float *values = &self->clip->values[i];
        float guess = glm_lerp(values[poses->samples[at - 1] * channels],
                               values[poses->samples[at + 1] * channels], part);
        miss +=
            fabsf(guess - values[poses->samples[at] * channels]) * self->reach->channels.items[i];
    }
    return miss * self->reach->metres;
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

static float *levers_of(st_arena *arena, const st_bind_pose *bind) {
    float *levers = ST_ARRAY(arena, float, bind->bones.count);
    for (size_t i = bind->bones.count; i--;) {
        const st_bound_bone *bone = &bind->bones.items[i];
        levers[i] = fmaxf(levers[i], bone->reach);
        if (bone->parent != ST_NONE)
            levers[bone->parent] = fmaxf(
                levers[bone->parent],
                levers[i] + glms_vec3_distance(bone->rest.position,
                                               bind->bones.items[bone->parent].rest.position));
    }
    return levers;
}

// Into which a span must be cut, to keep the lag of Ogre's turns slight.
static float pieces_for_turns(const survey *self, size_t span) {
    size_t bones = self->bind.bones.count;
    const st_transform *from = &self->poses.local[span * bones], *to = from + bones;
    float most = 0;
    for (size_t i = 0; i < bones; i++)
        most = fmaxf(most, st_turn_lag(from[i].rotation, to[i].rotation) * self->levers[i] *
                               self->reach->metres);
    float pieces = 1;
    while (pieces < MOST_PIECES && most > ST_SAMPLING_ERROR * pieces * pieces * pieces)
        pieces++;
    return pieces;
}

static float least_span_of(const survey *self) {
    float longest = 1;
    for (size_t i = 0; i < self->bind.bones.count; i++)
        longest = fmaxf(longest, self->levers[i] * self->reach->metres);
    return LEAST_SPAN / fminf(longest, LONGEST_LIMB);
}

static bool is_key(const survey *self, size_t at) {
    return self->clip->are_keys[self->poses.samples[at]];
}

// Whether the span starts at a key, and no sample but one near the middle comes before the next.
static bool needs_probe(const survey *self, size_t span) {
    const float *frames = &self->poses.frames[span];
    if (!is_key(self, span) || is_key(self, span + 1))
        return is_key(self, span);
    return span + 2 < self->poses.count && is_key(self, span + 2) &&
           fabsf((frames[1] - frames[0]) / (frames[2] - frames[0]) - 0.5F) < (0.5F - PROBE) * 0.9F;
}

float st_sampling_miss(st_arena *arena, const st_bind_pose *bind, const st_rig_clip *clip,
                       const st_poses *poses, const st_rig_reach *reach) {
    enum { IN_A_ROW = 4 }; // more samples than a jump or a corner bends
    survey self = {.reach = reach,
                   .clip = clip,
                   .bind = *bind,
                   .poses = *poses,
                   .guessed = ST_ARRAY(arena, st_transform, bind->bones.count)};
    const float *bends = bends_of(arena, &self);
    float worst = 0;
    for (size_t first = 1; first + IN_A_ROW < poses->count; first++) {
        float least = INFINITY, most = 0;
        for (size_t i = first; i < first + IN_A_ROW; i++) {
            float span = poses->frames[i + 1] - poses->frames[i],
                  miss = is_key(&self, i) ? 0 : bends[i] * span * span / 4;
            least = fminf(least, miss);
            most = fmaxf(most, miss);
        }
        worst = least > NOTICED_MISS ? fmaxf(worst, most) : worst;
    }
    return worst;
}

void st_note_sampling_miss(st_plan *plan, const char *object, float metres, const char *clip) {
    if (metres > 0)
        st_add_note(plan, object,
                    "it shakes or turns too fast for keys to follow, so it is about %.1f mm off "
                    "in \"%s\": slow that motion down",
                    1000.0 * metres, clip);
}

// Leaves out the bones that stay still with all their ancestors, as most parts of a machine do.
static st_rig_reach reach_of_moving(st_arena *arena, const st_blender_rig *rig, st_rig_reach all) {
    st_rig_reach moving = {.channels = all.channels, .metres = all.metres};
    bool *moves = ST_ARRAY(arena, bool, rig->bones.count);
    for (size_t bone = 0; bone < rig->bones.count; bone++) {
        uint32_t parent = rig->bones.items[bone].parent;
        moves[bone] = parent != ST_NONE && moves[parent];
        const float *first = &rig->clips.items->matrices[bone * ST_MATRIX_NUMBERS];
        for (size_t at = 1; at < rig->clips.items->sample_count && !moves[bone]; at++)
            for (size_t i = 0; i < ST_MATRIX_NUMBERS; i++)
                moves[bone] |= first[i] != first[at * rig->bones.count * ST_MATRIX_NUMBERS + i];
        ST_PUSH(arena, moving.bones, moves[bone] ? all.bones.items[bone] : NAN);
    }
    return moving;
}

st_more_samples st_do_more_samples(st_arena *arena, const st_more_samples_call *call) {
    const st_blender_rig *rig = &call->rig;
    if (!rig->clips.count || call->reach.bones.count != rig->bones.count ||
        call->reach.channels.count != rig->channel_count)
        return (st_more_samples){0};
    st_rig_reach reach = reach_of_moving(arena, rig, call->reach);
    survey self = {.reach = &call->reach,
                   .clip = rig->clips.items,
                   .bind = st_bind_pose_of(arena, rig, &reach, glms_mat3_identity(), SIZE_MAX)};
    self.poses = st_poses_of(arena, &self.bind, self.clip);
    self.guessed = ST_ARRAY(arena, st_transform, self.bind.bones.count);
    self.levers = levers_of(arena, &self.bind);
    const float *bends = bends_of(arena, &self), *frames = self.poses.frames;
    st_interpolator interpolator = {
        .bind = &self.bind, .clip = self.clip, .reach = &call->reach, .is_smooth = call->is_smooth};
    const float least_span = least_span_of(&self);
    st_text wanted = {.arena = arena}, known = wanted, matrices = wanted, values = wanted;
    for (size_t i = 0; i + 1 < self.poses.count; i++) {
        float span = frames[i + 1] - frames[i];
        if (span < 2 * least_span)
            continue;
        // A corner at a key says nothing of the span beside it, so that needs a sample of its own.
        bool starts_at_key = is_key(&self, i), ends_at_key = is_key(&self, i + 1);
        if (needs_probe(&self, i)) {
            st_text_bytes(&wanted, &(float){frames[i] + PROBE * span}, sizeof(float));
            continue;
        }
        float bend = fmaxf(starts_at_key ? 0 : bends[i], ends_at_key ? 0 : bends[i + 1]);
        // Beside a key, where a curve eases, it bends more than the one sample shows.
        bend *= starts_at_key || ends_at_key ? 2 : 1;
        if (!starts_at_key && !ends_at_key)
            bend = fmaxf(bend, corner_in(bends, self.poses.count, i));
        int pieces = (int)fminf(
            fmaxf(ceilf(span * sqrtf(bend / (4 * ST_SAMPLING_ERROR))), pieces_for_turns(&self, i)),
            fminf(span / least_span, MOST_PIECES));
        st_sample_run run;
        bool is_known = pieces > 1 && st_find_run(&interpolator, &self.poses, i, &run);
        // With twice the samples, the next round can mostly tell that there is no corner.
        if (!is_known && !call->is_smooth && pieces > 2 && span > HALVED_SPAN)
            pieces = 2;
        for (int piece = 1; piece < pieces; piece++) {
            float frame = frames[i] + span * (float)piece / (float)pieces;
            st_text_bytes(is_known ? &known : &wanted, &frame, sizeof frame);
            if (is_known)
                st_interpolate_sample(&interpolator, run, frame, &matrices, &values);
        }
    }
    return (st_more_samples){.wanted = st_text_span(&wanted),
                             .frames = st_text_span(&known),
                             .matrices = st_text_span(&matrices),
                             .values = st_text_span(&values)};
}
