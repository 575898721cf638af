// Blender's bones as Ogre can move them.
//
// Blender moves a vertex by a bone's matrix, whatever that is. Ogre first stretches it along the
// axes of the whole model, by the product of the scales down to that bone, and then turns and moves
// it. So a pose is taken apart as a whole, and only then made relative to the parent's.
#pragma once

#include "native/records/records.h"

// How far a vertex may be from Blender's, in metres: at an interpolated sample, between
// samples, and for the keys that are dropped. With rounding, that stays within a millimetre.
#define ST_INTERPOLATION_ERROR 0.0001F
#define ST_SAMPLING_ERROR 0.0004F
#define ST_THINNING_ERROR 0.0004F

// In each clip, for what dropped weights do to a vertex.
enum { ST_MEASURED_POSES = 24 };

typedef struct {
    uint32_t source; // the rig's bone
    uint32_t parent; // an earlier one of the bind pose's, or ST_NONE
    float reach;     // negative if it has no vertices
    st_transform rest;
    mat4s from_rest;
} st_bound_bone;

// The bones that go into the skeleton, at rest.
typedef struct {
    const st_blender_rig *rig;
    mat3s map;
    ST_LIST(st_bound_bone) bones;
    uint32_t *handles; // of each of the rig's bones, or ST_NONE
    size_t left_out;   // bones without vertices that there is no room for
} st_bind_pose;

// A clip's samples in order of time. Each array but the first has a row of bones for each.
typedef struct {
    size_t count;
    uint32_t *samples; // their places in the clip
    float *frames;
    st_transform *derived, *local; // in the model's space, and from the parent
} st_poses;

mat4s st_widened(mat3s linear);

static inline void st_add_scaled(mat4s *sum, mat4s matrix, float weight) {
    for (int i = 0; i < 4; i++)
        sum->col[i] = glms_vec4_add(sum->col[i], glms_vec4_scale(matrix.col[i], weight));
}

// Where a bone is at rest, after a map of the meshes' space.
mat4s st_rest_matrix(const st_blender_rig *rig, size_t bone, mat3s map);

// Keeps the bones that deform and their ancestors. If they are more than `most`, it keeps only
// those with vertices, and fails if even they are more.
st_bind_pose st_bind_pose_of(st_arena *arena, const st_blender_rig *rig, const st_rig_reach *reach,
                             mat3s map, size_t most);

st_poses st_poses_of(st_arena *arena, const st_bind_pose *bind, const st_rig_clip *clip);

// Of one of the rig's bones, as Blender gave it.
mat4s st_sampled_matrix(const st_blender_rig *rig, const st_rig_clip *clip, size_t sample,
                        size_t bone);

// What a bone of the bind pose does to a vertex: in Blender, at a sample of the clip, and in Ogre.
mat4s st_blender_skinning(const st_bind_pose *bind, size_t bone, const st_rig_clip *clip,
                          size_t sample);
mat4s st_ogre_skinning(const st_bound_bone *bone, const st_transform *derived);

float st_angle_between(versors a, versors b);

// Ogre's turn between two keys lags and then leads an even one, by up to this angle. That is
// nothing in the middle, so a sample there does not show it.
float st_turn_lag(versors from, versors to);

// At most how far apart they put a point that is within `reach` of a bone's head.
float st_apart(const st_transform *a, const st_transform *b, float reach);
