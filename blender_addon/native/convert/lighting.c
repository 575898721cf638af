#include "native/convert/lighting.h"

static const float GAMMA = 2.2F;

// 1 / (constant + linear d) is 1 at five metres, where 1,000 W light white to white in Blender.
static const float MATCHED_CONSTANT = 0.1F, MATCHED_LINEAR = 0.18F;

// The range of a light that is given none, as in the shipped levels.
static const float ENDLESS = 5000;

vec3s st_screen_colour(vec3s linear, bool is_classic) {
    vec3s screen = glms_vec3_maxv(linear, glms_vec3_zero());
    for (int i = 0; i < 3 && !is_classic; i++) {
        float value = screen.raw[i];
        screen.raw[i] =
            value <= 0.0031308F ? 12.92F * value : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
    }
    return screen;
}

vec3s st_linear_colour(vec3s screen, bool is_classic) {
    for (int i = 0; i < 3 && !is_classic; i++) {
        float value = screen.raw[i];
        screen.raw[i] = value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
    }
    return screen;
}

static float full_power(st_light_type type, bool is_classic) {
    if (type == ST_SUN_LIGHT)
        return is_classic ? 1 : GLM_PIf;
    return is_classic ? 100 : 1000;
}

st_light st_convert_light(const st_blender_light *light, bool is_classic, float metres_per_unit) {
    float brightness = powf(glm_max(light->power, 0) / full_power(light->type, is_classic),
                            is_classic ? 1 : 1 / GAMMA);
    vec3s diffuse = glms_vec3_scale(st_screen_colour(light->colour, is_classic), brightness);
    return (st_light){.type = light->type,
                      .diffuse = diffuse,
                      .specular = glms_vec3_scale(diffuse, light->specular),
                      .has_attenuation = light->type != ST_SUN_LIGHT,
                      .has_cone = light->type == ST_SPOT_LIGHT,
                      .is_shadowless = light->is_shadowless,
                      .range = isnan(light->range) ? ENDLESS : light->range * metres_per_unit,
                      .constant = is_classic ? 1 : MATCHED_CONSTANT,
                      .linear = is_classic ? 1 / glm_max(light->reach, 0.01F) : MATCHED_LINEAR,
                      .inner = light->cone * (1 - light->blend),
                      .outer = light->cone,
                      .falloff = 1};
}

bool st_is_classic_light(const st_light *light) {
    return light->has_attenuation && light->constant != MATCHED_CONSTANT;
}

st_blender_light st_restore_light(const st_light *light, bool is_classic) {
    float brightness = glm_max(glms_vec3_max(light->diffuse), 1e-6F);
    return (st_blender_light){
        .type = light->type,
        .colour = st_linear_colour(glms_vec3_divs(light->diffuse, brightness), is_classic),
        .power = powf(brightness, is_classic ? 1 : GAMMA) * full_power(light->type, is_classic),
        .specular = glms_vec3_max(light->specular) / brightness,
        .reach = is_classic && light->linear > 0 ? 1 / light->linear : 30,
        .cone = light->outer,
        .blend = light->outer > 0 ? 1 - light->inner / light->outer : 0,
        .range = light->has_attenuation && light->range != ENDLESS ? light->range : NAN};
}
