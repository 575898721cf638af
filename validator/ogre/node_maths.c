#include "ogre/node_maths.h"

st_transform st_derived_transform(const st_transform *parent, const st_transform *child) {
    return (st_transform){st_transform_point(parent, child->position),
                          glms_quat_mul(parent->rotation, child->rotation),
                          glms_vec3_mul(parent->scale, child->scale)};
}

versors st_sound_rotation(versors rotation) {
    return isnormal(glms_quat_dot(rotation, rotation)) ? glms_quat_normalize(rotation)
                                                       : glms_quat_identity();
}

versors st_aimed_rotation(versors rotation, vec3s forward, vec3s direction) {
    const float opposite = 0.00005F; // Ogre's bound, within which it makes a half turn about y
    if (!isnormal(glms_vec3_norm2(direction)) || !isnormal(glms_vec3_norm2(forward)))
        return rotation;
    vec3s from = glms_quat_rotatev(rotation, glms_vec3_normalize(forward)),
          to = glms_vec3_normalize(direction);
    if (glms_vec3_norm2(glms_vec3_add(from, to)) < opposite)
        return glms_quat_mul(rotation, (versors){{0, 1, 0, 0}});
    vec3s axis = glms_vec3_cross(from, to);
    versors turn = {{axis.x, axis.y, axis.z, 1 + glms_vec3_dot(from, to)}};
    return glms_quat_mul(st_sound_rotation(turn), rotation);
}

versors st_about_axis(vec3s axis, float angle) {
    axis = glms_vec3_scale(axis, sinf(angle / 2));
    return (versors){{axis.x, axis.y, axis.z, cosf(angle / 2)}};
}
