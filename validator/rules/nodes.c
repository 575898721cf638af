// Transforms.
#include "rules/families.h"

static void check_rotation(st_check *check, const st_level *level, const st_node *node) {
    float length = glms_quat_norm(node->transform.rotation);
    // The game does not read these two rotations.
    if (fabsf(length - 1) <= 0.01F || node->role == ST_ROLE_PLAYER || node->role == ST_ROLE_NAVMESH)
        return;
    if (length < 1e-6F)
        st_flag(check, ST_QUATERNION_ZERO, st_at_node(level, node), "the quaternion is all zeros");
    else
        st_flag(check, ST_QUATERNION_LENGTH, st_for_cause(st_at_node(level, node), ""),
                "the quaternion has length %.3g, not 1", length);
}

static void check_scale(st_check *check, const st_level *level, const st_node *node) {
    vec3s scale = node->transform.scale;
    if (glms_vec3_min(scale) > 0 || node->content != ST_ENTITY || !st_role_is_drawn(node->role))
        return;
    st_at at = st_for_cause(st_at_node(level, node), "");
    if (glms_vec3_min(glms_vec3_abs(scale)) == 0)
        st_flag(check, ST_SCALE_ZERO, at, "the scale is (%g, %g, %g)", ST_XYZ(scale));
    else if (node->role == ST_ROLE_BODY)
        st_flag(check, ST_SCALE_NEGATIVE, at, "this body's scale is (%g, %g, %g)", ST_XYZ(scale));
}

void st_check_nodes(st_check *check, const st_level *level) {
    ST_EACH (node, level->scene->nodes) {
        if (node->is_flawed || node->content == ST_NO_CONTENT)
            continue;
        check_rotation(check, level, node);
        check_scale(check, level, node);
        vec3s position = node->transform.position;
        if (glms_vec3_max(glms_vec3_abs(position)) > 1e5F && node->role != ST_ROLE_NAVMESH)
            st_flag(check, ST_POSITION_FAR, st_for_cause(st_at_node(level, node), ""),
                    "the node is at (%g, %g, %g)", ST_XYZ(position));
    }
}
