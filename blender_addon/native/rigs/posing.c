#include "native/rigs/posing.h"

#include "ogre/node_maths.h"

// A child's place is divided by its parent's scale, and a scale of 0 is a common way to hide a
// part.
static const float LEAST_SCALE = 1e-4F;

// Nearer to 1 than this, a scale is rounding.
static const float SCALE_NOISE = 5e-6F;

mat4s st_widened(mat3s linear) {
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    glm_mat4_ins3(linear.raw, matrix.raw);
    return matrix;
}

mat4s st_rest_matrix(const st_blender_rig *rig, size_t bone, mat3s map) {
    return glms_mat4_mul(st_widened(map), rig->bones.items[bone].rest);
}

// The rotation nearest to the columns' directions, by Newton's polar decomposition. A mirror ends
// up in the axis that has turned most from `last`, which also stands in for what has no direction.
static versors turn_of(mat3s linear, versors last) {
    enum { MOST_STEPS = 12 };
    const float square = 1e-6F, flat = 1e-3F;
    for (int i = 0; i < 3; i++) {
        float length = glms_vec3_norm(linear.col[i]);
        linear.col[i] = length > FLT_MIN ? glms_vec3_divs(linear.col[i], length) : glms_vec3_zero();
    }
    for (int i = 0; i < 3; i++)
        if (glms_vec3_eq(linear.col[i], 0))
            linear.col[i] = glms_vec3_cross(linear.col[(i + 1) % 3], linear.col[(i + 2) % 3]);
    float volume = glms_mat3_det(linear);
    if (!(fabsf(volume) > flat))
        return last;
    if (volume < 0) {
        mat3s before = glms_quat_mat3(last);
        float agreement[3];
        for (int i = 0; i < 3; i++)
            agreement[i] = glms_vec3_dot(linear.col[i], before.col[i]);
        int axis = agreement[1] < agreement[0];
        axis = agreement[2] < agreement[axis] ? 2 : axis;
        linear.col[axis] = glms_vec3_negate(linear.col[axis]);
    }
    for (int step = 0; step < MOST_STEPS && fabsf(glms_mat3_det(linear) - 1) > square; step++) {
        mat3s other = glms_mat3_transpose(glms_mat3_inv(linear));
        for (int i = 0; i < 3; i++)
            linear.col[i] = glms_vec3_center(linear.col[i], other.col[i]);
    }
    return st_on_the_side_of(last, glms_quat_normalize(glms_mat3_quat(linear)));
}

static size_t count_true(const bool *flags, size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += flags[i];
    return found;
}

static const bool *choose_bones(st_arena *arena, st_bind_pose *bind, const st_rig_reach *reach,
                                size_t most) {
    const st_blender_rig *rig = bind->rig;
    size_t count = rig->bones.count;
    bool *wanted = ST_ARRAY(arena, bool, count), *needed = ST_ARRAY(arena, bool, count);
    for (size_t i = count; i--;) {
        needed[i] = !isnan(reach->bones.items[i]);
        wanted[i] |= needed[i] || rig->bones.items[i].deforms;
        if (wanted[i] && rig->bones.items[i].parent != ST_NONE)
            wanted[rig->bones.items[i].parent] = true;
    }
    if (count_true(wanted, count) <= most)
        return wanted;
    if (count_true(needed, count) > most)
        st_fail("%zu bones move the model's vertices, and Ogre allows %d: merge some, or split the "
                "model",
                count_true(needed, count), (int)most);
    bind->left_out = count_true(wanted, count) - count_true(needed, count);
    return needed;
}

st_bind_pose st_bind_pose_of(st_arena *arena, const st_blender_rig *rig, const st_rig_reach *reach,
                             mat3s map, size_t most) {
    st_bind_pose bind = {
        .rig = rig, .map = map, .handles = ST_ARRAY(arena, uint32_t, rig->bones.count)};
    const bool *is_kept = choose_bones(arena, &bind, reach, most);
    uint32_t *nearest = ST_ARRAY(arena, uint32_t, rig->bones.count); // kept one, at or above each
    for (uint32_t i = 0; i < rig->bones.count; i++) {
        uint32_t parent = rig->bones.items[i].parent;
        parent = parent == ST_NONE ? ST_NONE : nearest[parent];
        bind.handles[i] = is_kept[i] ? (uint32_t)bind.bones.count : ST_NONE;
        nearest[i] = is_kept[i] ? bind.handles[i] : parent;
        if (!is_kept[i])
            continue;
        mat4s rest = st_rest_matrix(rig, i, map);
        if (!isnormal(glms_mat3_det(glms_mat4_pick3(rest))))
            st_fail("the bone or part \"%s\" is scaled to nothing: give it, and all that it hangs "
                    "from, a size",
                    rig->bones.items[i].name);
        ST_PUSH(arena, bind.bones,
                (st_bound_bone){
                    .source = i,
                    .parent = parent,
                    .reach = fmaxf(reach->bones.items[i], -1),
                    .rest = {.position = glms_vec3(rest.col[3]),
                             .rotation = turn_of(glms_mat4_pick3(rest), glms_quat_identity()),
                             .scale = glms_vec3_one()},
                    .from_rest = glms_mat4_inv(rest)});
    }
    return bind;
}

mat4s st_sampled_matrix(const st_blender_rig *rig, const st_rig_clip *clip, size_t sample,
                        size_t bone) {
    mat4s matrix;
    size_t place = sample * rig->bones.count + bone;
    memcpy(&matrix, &clip->matrices[place * ST_MATRIX_NUMBERS], sizeof matrix);
    return matrix;
}

mat4s st_blender_skinning(const st_bind_pose *bind, size_t bone, const st_rig_clip *clip,
                          size_t sample) {
    const st_bound_bone *bound = &bind->bones.items[bone];
    mat4s pose = st_sampled_matrix(bind->rig, clip, sample, bound->source);
    return glms_mat4_mul(glms_mat4_mul(st_widened(bind->map), pose), bound->from_rest);
}

mat4s st_ogre_skinning(const st_bound_bone *bone, const st_transform *derived) {
    mat3s linear = st_turn_and_scale(
        glms_quat_mul(derived->rotation, glms_quat_conjugate(bone->rest.rotation)), derived->scale);
    mat4s matrix = st_widened(linear);
    matrix.col[3] =
        glms_vec4(glms_vec3_sub(derived->position, glms_mat3_mulv(linear, bone->rest.position)), 1);
    return matrix;
}

// `turn` is the bone's from its rest: the last sample's, and then this one's.
static st_transform take_apart(const st_bound_bone *bone, mat4s skinning, versors *turn) {
    mat3s linear = glms_mat4_pick3(skinning);
    *turn = turn_of(linear, *turn);
    mat3s axes = glms_quat_mat3(*turn);
    st_transform derived = {.position = glms_mat4_mulv3(skinning, bone->rest.position, 1),
                            .rotation = glms_quat_mul(*turn, bone->rest.rotation)};
    for (int i = 0; i < 3; i++) {
        float scale = glms_vec3_dot(axes.col[i], linear.col[i]);
        derived.scale.raw[i] = fabsf(scale - 1) < SCALE_NOISE ? 1
                               : fabsf(scale) < LEAST_SCALE   ? LEAST_SCALE
                                                              : scale;
    }
    return derived;
}

typedef struct {
    float frame;
    uint32_t sample;
} timed_sample;

static int compare_samples(const void *first, const void *second) {
    const timed_sample *a = first, *b = second;
    return a->frame == b->frame ? ST_ORDER(a->sample, b->sample) : ST_ORDER(a->frame, b->frame);
}

st_poses st_poses_of(st_arena *arena, const st_bind_pose *bind, const st_rig_clip *clip) {
    size_t count = clip->sample_count, bones = bind->bones.count;
    st_poses poses = {.count = count,
                      .samples = ST_ARRAY(arena, uint32_t, count),
                      .frames = ST_ARRAY(arena, float, count),
                      .derived = ST_ARRAY(arena, st_transform, count * bones),
                      .local = ST_ARRAY(arena, st_transform, count * bones)};
    timed_sample *order = ST_ARRAY(arena, timed_sample, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (timed_sample){clip->frames[i], i};
    st_sort(order, count, sizeof *order, compare_samples);
    versors *turns = ST_ARRAY(arena, versors, bones);
    for (size_t bone = 0; bone < bones; bone++)
        turns[bone] = glms_quat_identity();
    for (size_t i = 0; i < count; i++) {
        poses.samples[i] = order[i].sample;
        poses.frames[i] = order[i].frame;
        st_transform *derived = &poses.derived[i * bones];
        for (size_t bone = 0; bone < bones; bone++) {
            const st_bound_bone *bound = &bind->bones.items[bone];
            derived[bone] = take_apart(
                bound, st_blender_skinning(bind, bone, clip, order[i].sample), &turns[bone]);
            poses.local[i * bones + bone] =
                bound->parent == ST_NONE
                    ? derived[bone]
                    : st_relative_transform(&derived[bound->parent], derived[bone]);
        }
    }
    return poses;
}

static vec4s numbers_of(versors turn) {
    return (vec4s){{turn.x, turn.y, turn.z, turn.w}};
}

// The angle between two turns is about twice the distance between their quaternions.
float st_angle_between(versors a, versors b) {
    vec4s from = numbers_of(a), to = numbers_of(b);
    return 2 * glms_vec4_distance(from, glms_vec4_dot(from, to) < 0 ? glms_vec4_negate(to) : to);
}

float st_turn_lag(versors from, versors to) {
    float angle = st_angle_between(from, to);
    return 0.004F * angle * angle * angle;
}

float st_apart(const st_transform *a, const st_transform *b, float reach) {
    float angle = st_angle_between(a->rotation, b->rotation);
    return glms_vec3_distance(a->position, b->position) +
           reach * (angle * glms_vec3_max(glms_vec3_abs(a->scale)) +
                    glms_vec3_max(glms_vec3_abs(glms_vec3_sub(a->scale, b->scale))));
}
