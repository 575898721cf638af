#include "native/rigs/keys.h"

// How far off sample `at` is, at `part` of the way between two others.
typedef float miss_function(const void *context, size_t from, size_t to, size_t at, float part);

typedef struct {
    size_t from, to;
} span;

// Douglas and Peucker's algorithm. Long spans are cut near the middle, so that it is never
// quadratic.
static const bool *choose_keys(st_arena *arena, const st_poses *poses, miss_function *miss,
                               const void *context, float error) {
    enum { LONG_SPAN = 1024 };
    bool *is_key = ST_ARRAY(arena, bool, poses->count);
    span *pending = ST_ARRAY(arena, span, poses->count + 1);
    size_t waiting = 1;
    pending[0] = (span){0, poses->count - 1};
    while (waiting) {
        span it = pending[--waiting];
        is_key[it.from] = is_key[it.to] = true;
        float worst = error, start = poses->frames[it.from], length = poses->frames[it.to] - start;
        size_t cut = 0;
        for (size_t at = it.from + 1; at < it.to; at++) {
            float own = miss(context, it.from, it.to, at, (poses->frames[at] - start) / length);
            cut = own > worst ? at : cut;
            worst = fmaxf(worst, own);
        }
        if (!cut)
            continue;
        cut = it.to - it.from > LONG_SPAN ? (it.from + it.to) / 2 : cut;
        pending[waiting++] = (span){it.from, cut};
        pending[waiting++] = (span){cut, it.to};
    }
    return is_key;
}

static float seconds_at(const st_rig_clip *clip, const st_poses *poses, size_t at) {
    return poses->frames[at] / clip->frames_per_second;
}

// Ogre divides by an animation's length, so one pose lasts a frame.
static float length_of(const st_rig_clip *clip, const st_poses *poses) {
    return poses->count > 1 ? seconds_at(clip, poses, poses->count - 1)
                            : 1 / clip->frames_per_second;
}

typedef struct {
    const st_transform *local; // at the first sample
    size_t stride;
    float reach;         // of all the vertices that it carries, before its own scale
    float stretch;       // its parent's largest scale
    size_t above, below; // the bones in the longest chain through it, itself among the first
} moving_bone;

// An error in a bone moves its descendants too, so the bones of a chain share what is allowed.
static moving_bone *weigh_bones(st_arena *arena, const st_bind_pose *bind, const st_poses *poses) {
    size_t count = bind->bones.count;
    moving_bone *all = ST_ARRAY(arena, moving_bone, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t parent = bind->bones.items[i].parent;
        all[i] = (moving_bone){.local = &poses->local[i],
                               .stride = count,
                               .reach = fmaxf(bind->bones.items[i].reach, 0),
                               .stretch = 1,
                               .above = parent == ST_NONE ? 1 : all[parent].above + 1};
        for (size_t at = 0; at < poses->count && parent != ST_NONE; at++)
            all[i].stretch =
                fmaxf(all[i].stretch,
                      glms_vec3_max(glms_vec3_abs(poses->derived[at * count + parent].scale)));
    }
    for (size_t i = count; i--;) {
        if (bind->bones.items[i].parent == ST_NONE)
            continue;
        moving_bone *parent = &all[bind->bones.items[i].parent];
        parent->below = all[i].below < parent->below ? parent->below : all[i].below + 1;
        for (size_t at = 0; at < poses->count; at++) {
            const st_transform *own = &all[i].local[at * count];
            parent->reach =
                fmaxf(parent->reach, glms_vec3_norm(own->position) +
                                         all[i].reach * glms_vec3_max(glms_vec3_abs(own->scale)));
        }
    }
    return all;
}

static float bone_miss(const void *context, size_t from, size_t to, size_t at, float part) {
    const moving_bone *bone = context;
    const st_transform *first = &bone->local[from * bone->stride],
                       *last = &bone->local[to * bone->stride];
    st_transform guess = st_change_between(first, last, part);
    float unseen = to - from == 2 ? st_turn_lag(first->rotation, last->rotation) * bone->reach : 0;
    return fmaxf(st_apart(&bone->local[at * bone->stride], &guess, bone->reach), unseen);
}

static bool stays_at(const moving_bone *bone, size_t count, const st_transform *rest, float error) {
    for (size_t at = 0; at < count; at++)
        if (st_apart(&bone->local[at * bone->stride], rest, bone->reach) > error)
            return false;
    return true;
}

// Ogre adds a key's move in the parent's space, and its turn in the bone's own.
static st_transform change_from(const st_transform *rest, const st_transform *local) {
    return (st_transform){
        glms_vec3_sub(local->position, rest->position),
        glms_quat_normalize(glms_quat_mul(glms_quat_conjugate(rest->rotation), local->rotation)),
        local->scale};
}

st_bone_animation st_bone_keys(st_arena *arena, const st_bind_pose *bind,
                               const st_skeleton *skeleton, const st_rig_clip *clip,
                               const st_poses *poses, float error) {
    // A bone without vertices may carry something that a program hangs on it: about 10 cm of it.
    const float least_reach = 250 * error;
    st_arena *scratch = st_subarena(arena);
    st_bone_animation animation = {.name = clip->name, .seconds = length_of(clip, poses)};
    moving_bone *all = weigh_bones(arena, bind, poses);
    for (uint32_t i = 0; i < bind->bones.count; i++) {
        moving_bone *bone = &all[i];
        bone->reach = fmaxf(bone->reach, least_reach);
        float share = error / (float)(bone->above + bone->below) / bone->stretch;
        const st_transform *rest = &skeleton->bones.items[i].rest;
        if (stays_at(bone, poses->count, rest, share))
            continue;
        const bool *is_key = choose_keys(scratch, poses, bone_miss, bone, share);
        st_bone_track track = {.bone = i};
        for (size_t at = 0; at < poses->count; at++)
            if (is_key[at])
                ST_PUSH(arena, track.keys,
                        (st_bone_key){seconds_at(clip, poses, at),
                                      change_from(rest, &bone->local[at * bone->stride])});
        ST_PUSH(arena, animation.tracks, track);
        st_arena_clear(scratch);
    }
    return animation;
}

typedef struct {
    const st_skin *skin;
    const st_rig_clip *clip;
    const st_poses *poses;
} moving_shapes;

static const float *values_at(const moving_shapes *self, size_t at) {
    return &self->clip->values[(size_t)self->poses->samples[at] * self->skin->rig->channel_count];
}

static float shape_miss(const void *context, size_t from, size_t to, size_t at, float part) {
    const moving_shapes *self = context;
    float miss = 0;
    for (size_t i = 0; i < self->skin->rig->channel_count; i++)
        miss += fabsf(glm_lerp(values_at(self, from)[i], values_at(self, to)[i], part) -
                      values_at(self, at)[i]) *
                self->skin->reach.channels.items[i];
    return miss;
}

st_built_pose_animation st_pose_keys(st_arena *arena, const st_skin *skin, const st_rig_clip *clip,
                                     const st_poses *poses, float error) {
    st_built_pose_animation animation = {.name = clip->name, .seconds = length_of(clip, poses)};
    if (!skin->rig->channel_count)
        return animation;
    moving_shapes self = {skin, clip, poses};
    const bool *is_key = choose_keys(arena, poses, shape_miss, &self, error);
    bool moves = false;
    for (size_t at = 0; at < poses->count; at++) {
        if (!is_key[at])
            continue;
        float *influences = ST_ARRAY(arena, float, skin->source->shapes.count), *next = influences;
        ST_EACH (key, skin->source->shapes) {
            *next = key->channel == ST_NONE ? 0 : values_at(&self, at)[key->channel];
            moves |= *next++ != 0;
        }
        ST_PUSH(arena, animation.keys,
                (st_built_pose_key){seconds_at(clip, poses, at), influences});
    }
    animation.keys.count = moves ? animation.keys.count : 0;
    return animation;
}
