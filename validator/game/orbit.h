// The camera in play. It circles a point above the player, and trails behind when the player runs.
#pragma once

#include "game/facts.h"

#define ST_CAMERA_FIELD_OF_VIEW (GLM_PIf / 4) // from top to bottom
enum { ST_CAMERA_NEAR = 1, ST_CAMERA_FAR = 1000 };

typedef struct {
    vec3s centre, goal; // what it looks at, and where that is going
    float yaw, pitch, radius;
    bool is_trailing;
} st_orbit;

st_orbit st_orbit_around(vec3s player);

// `drag` is in pixels, right and down. `notches` are the wheel's, towards the player.
void st_orbit_steer(st_orbit *orbit, vec2s drag, float notches);

// For one frame.
void st_orbit_follow(st_orbit *orbit, vec3s player);

// The camera looks along its own -z.
st_transform st_orbit_camera(const st_orbit *orbit);

// The way on the ground plan that is so far ahead and to the right on the screen.
vec3s st_orbit_heading(const st_orbit *orbit, float ahead, float right);
