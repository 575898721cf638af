#include "native/rigs/posing.h"

#include "ogre/skeleton_format.h"

// A child's place is divided by its parent's scale, and a scale of 0 is a common way to hide a
// part.
static const float LEAST_SCALE = 1e-4F;

// Nearer to 1 than this, a scale is rounding.
static const float SCALE_NOISE = 5e-6F;

static mat4s widened(mat3s linear) {
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    glm_mat4_ins3(linear.raw, matrix.raw);
    return matrix;
}

mat4s st_rest_matrix(const st_blender_rig *rig, size_t bone, mat3s map) {
    mat4s object = glms_mat4_mul(widened(map), rig->bones.items[0].rest);
    return bone ? glms_mat4_mul(object, rig->bones.items[bone].rest) : object;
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
    versors turn = glms_quat_normalize(glms_mat3_quat(linear));
    if (glms_quat_dot(turn, last) < 0)
        glm_vec4_negate(turn.raw);
    return turn;
}

static size_t count_true(const bool *flags, size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += flags[i];
    return found;
}

static const bool *choose_bones(st_arena *arena, st_armature *armature, const st_rig_reach *reach) {
    const st_blender_rig *rig = armature->rig;
    size_t count = rig->bones.count;
    bool *wanted = ST_ARRAY(arena, bool, count), *needed = ST_ARRAY(arena, bool, count);
    for (size_t i = count; i--;) {
        needed[i] = !isnan(reach->bones.items[i]);
        wanted[i] |= needed[i] || rig->bones.items[i].deforms;
        if (wanted[i] && rig->bones.items[i].parent != ST_NONE)
            wanted[rig->bones.items[i].parent] = true;
    }
    if (count_true(wanted, count) <= ST_MOST_BONES)
        return wanted;
    if (count_true(needed, count) > ST_MOST_BONES)
        st_fail("%zu bones move the model's vertices, and Ogre allows %d: merge some, or split the "
                "model",
                count_true(needed, count), ST_MOST_BONES);
    armature->crowded_out = count_true(wanted, count) - count_true(needed, count);
    return needed;
}

st_armature st_armature_of(st_arena *arena, const st_blender_rig *rig, const st_rig_reach *reach,
                           mat3s map) {
    st_armature armature = {
        .rig = rig, .map = map, .handles = ST_ARRAY(arena, uint32_t, rig->bones.count)};
    const bool *is_kept = choose_bones(arena, &armature, reach);
    uint32_t *nearest = ST_ARRAY(arena, uint32_t, rig->bones.count); // kept one, at or above each
    for (uint32_t i = 0; i < rig->bones.count; i++) {
        uint32_t parent = rig->bones.items[i].parent;
        parent = parent == ST_NONE ? ST_NONE : nearest[parent];
        armature.handles[i] = is_kept[i] ? (uint32_t)armature.bones.count : ST_NONE;
        nearest[i] = is_kept[i] ? armature.handles[i] : parent;
        if (!is_kept[i])
            continue;
        mat4s rest = st_rest_matrix(rig, i, map);
        if (!isnormal(glms_mat3_det(glms_mat4_pick3(rest))))
            st_fail("the armature \"%s\" is scaled to nothing", rig->bones.items[0].name);
        ST_PUSH(
            arena, armature.bones,
            (st_kept_bone){i,
                           parent,
                           fmaxf(reach->bones.items[i], -1),
                           {glms_vec3(rest.col[3]),
                            turn_of(glms_mat4_pick3(rest), glms_quat_identity()), glms_vec3_one()},
                           glms_mat4_inv(rest)});
    }
    return armature;
}

mat4s st_sampled_matrix(const st_blender_rig *rig, const st_rig_clip *clip, size_t sample,
                        size_t bone) {
    mat4s matrix;
    size_t place = sample * rig->bones.count + rig->bones.items[bone].place;
    memcpy(&matrix, &clip->matrices[place * ST_MATRIX_NUMBERS], sizeof matrix);
    return matrix;
}

mat4s st_blender_skinning(const st_armature *armature, size_t bone, const st_rig_clip *clip,
                          size_t sample) {
    const st_kept_bone *kept = &armature->bones.items[bone];
    mat4s pose =
        glms_mat4_mul(widened(armature->map), st_sampled_matrix(armature->rig, clip, sample, 0));
    if (kept->source)
        pose = glms_mat4_mul(pose, st_sampled_matrix(armature->rig, clip, sample, kept->source));
    return glms_mat4_mul(pose, kept->from_rest);
}

mat4s st_ogre_skinning(const st_kept_bone *bone, const st_transform *whole) {
    mat3s linear = st_turn_and_scale(
        glms_quat_mul(whole->rotation, glms_quat_conjugate(bone->rest.rotation)), whole->scale);
    mat4s matrix = widened(linear);
    matrix.col[3] =
        glms_vec4(glms_vec3_sub(whole->position, glms_mat3_mulv(linear, bone->rest.position)), 1);
    return matrix;
}

// `turn` is the bone's from its rest: the last sample's, and then this one's.
static st_transform take_apart(const st_kept_bone *bone, mat4s skinning, versors *turn) {
    mat3s linear = glms_mat4_pick3(skinning);
    *turn = turn_of(linear, *turn);
    mat3s axes = glms_quat_mat3(*turn);
    st_transform whole = {.position = glms_mat4_mulv3(skinning, bone->rest.position, 1),
                          .rotation = glms_quat_mul(*turn, bone->rest.rotation)};
    for (int i = 0; i < 3; i++) {
        float scale = glms_vec3_dot(axes.col[i], linear.col[i]);
        whole.scale.raw[i] = fabsf(scale - 1) < SCALE_NOISE ? 1
                             : fabsf(scale) < LEAST_SCALE   ? LEAST_SCALE
                                                            : scale;
    }
    return whole;
}

typedef struct {
    float frame;
    uint32_t sample;
} timed_sample;

static int compare_samples(const void *first, const void *second) {
    const timed_sample *a = first, *b = second;
    return a->frame == b->frame ? ST_ORDER(a->sample, b->sample) : ST_ORDER(a->frame, b->frame);
}

st_poses st_poses_of(st_arena *arena, const st_armature *armature, const st_rig_clip *clip) {
    size_t count = clip->sample_count, bones = armature->bones.count;
    st_poses poses = {.count = count,
                      .samples = ST_ARRAY(arena, uint32_t, count),
                      .frames = ST_ARRAY(arena, float, count),
                      .whole = ST_ARRAY(arena, st_transform, count * bones),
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
        st_transform *whole = &poses.whole[i * bones];
        for (size_t bone = 0; bone < bones; bone++) {
            const st_kept_bone *kept = &armature->bones.items[bone];
            whole[bone] = take_apart(
                kept, st_blender_skinning(armature, bone, clip, order[i].sample), &turns[bone]);
            poses.local[i * bones + bone] =
                kept->parent == ST_NONE ? whole[bone]
                                        : st_relative_transform(&whole[kept->parent], whole[bone]);
        }
    }
    return poses;
}

static vec4s numbers_of(versors turn) {
    return (vec4s){{turn.x, turn.y, turn.z, turn.w}};
}

// The same turn, the short way from `near`.
static vec4s nearest_to(versors near, versors turn) {
    return glms_vec4_scale(numbers_of(turn), glms_quat_dot(near, turn) < 0 ? -1 : 1);
}

st_transform st_between(const st_transform *from, const st_transform *to, float part) {
    vec4s turn = glms_vec4_normalize(
        glms_vec4_lerp(numbers_of(from->rotation), nearest_to(from->rotation, to->rotation), part));
    return (st_transform){glms_vec3_lerp(from->position, to->position, part),
                          {{turn.x, turn.y, turn.z, turn.w}},
                          glms_vec3_lerp(from->scale, to->scale, part)};
}

// The angle between two turns is about twice the distance between their quaternions.
float st_apart(const st_transform *a, const st_transform *b, float reach) {
    float angle =
        2 * glms_vec4_distance(numbers_of(a->rotation), nearest_to(a->rotation, b->rotation));
    return glms_vec3_distance(a->position, b->position) +
           reach * (angle * glms_vec3_max(glms_vec3_abs(a->scale)) +
                    glms_vec3_max(glms_vec3_abs(glms_vec3_sub(a->scale, b->scale))));
}
