#include "game/orbit.h"

static const float HEIGHT = 2;
static const float FIRST_RADIUS = 10, LEAST_RADIUS = 6, MOST_RADIUS = 20;
static const float FIRST_PITCH = -0.5F, STEEPEST_PITCH = -0.9F, FLATTEST_PITCH = -0.03F;
// The game scales the mouse by the length of a frame. These hold at 60 a second.
static const float RADIANS_A_PIXEL = 1 / 600.0F, METRES_A_NOTCH = 0.4F;
// The player may stray by the leash before the camera follows.
static const float LEASH = 2.5F, TRAILING_SPEED = 5, EASING_GAP = 1, RESTING_GAP = 0.316F;

static vec3s above(vec3s player) {
    return st_moved(player, GLMS_YUP, HEIGHT);
}

st_orbit st_orbit_around(vec3s player) {
    return (st_orbit){.centre = above(player),
                      .goal = above(player),
                      .pitch = FIRST_PITCH,
                      .radius = FIRST_RADIUS};
}

void st_orbit_steer(st_orbit *orbit, vec2s drag, float notches) {
    orbit->yaw = fmodf(orbit->yaw + drag.x * RADIANS_A_PIXEL, 2 * GLM_PIf);
    orbit->pitch =
        glm_clamp(orbit->pitch + drag.y * RADIANS_A_PIXEL, STEEPEST_PITCH, FLATTEST_PITCH);
    orbit->radius = glm_clamp(orbit->radius - notches * METRES_A_NOTCH, LEAST_RADIUS, MOST_RADIUS);
}

void st_orbit_follow(st_orbit *orbit, vec3s player) {
    if (glms_vec3_distance(orbit->goal, above(player)) > LEASH) {
        orbit->goal = above(player);
        orbit->is_trailing = true;
    }
    if (!orbit->is_trailing)
        return;
    float gap = glms_vec3_distance(orbit->centre, orbit->goal);
    float speed = gap > EASING_GAP ? TRAILING_SPEED : gap;
    orbit->centre =
        st_moved(orbit->centre, st_direction(orbit->centre, orbit->goal), speed * ST_FRAME);
    orbit->is_trailing = gap >= RESTING_GAP;
}

st_transform st_orbit_camera(const st_orbit *orbit) {
    versors turn =
        glms_quat_mul(glms_quatv(orbit->yaw, GLMS_YUP), glms_quatv(orbit->pitch, GLMS_XUP));
    return (st_transform){st_moved(orbit->centre, glms_quat_rotatev(turn, GLMS_ZUP), orbit->radius),
                          turn, glms_vec3_one()};
}

vec3s st_orbit_heading(const st_orbit *orbit, float ahead, float right) {
    return glms_vec3_normalize(glms_vec3_rotate(st_vec3(right, 0, -ahead), orbit->yaw, GLMS_YUP));
}
