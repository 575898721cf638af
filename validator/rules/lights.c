// Lights, cameras and the environment.
#include "rules/families.h"

static void check_colour(st_check *check, st_at at, const char *what, vec3s colour, float most) {
    if (glms_vec3_min(colour) < 0 || glms_vec3_max(colour) > most)
        st_flag(check, ST_COLOUR_RANGE, at, "the %s colour is (%g, %g, %g)", what, ST_XYZ(colour));
}

static const char *why_dark(const st_light *light) {
    if (glms_vec3_max(light->diffuse) <= 0 && glms_vec3_max(light->specular) <= 0)
        return st_words("is black");
    if (light->type == ST_SUN_LIGHT)
        return NULL;
    if (!light->has_attenuation)
        return st_words("has no <lightAttenuation>");
    if (light->range <= 0)
        return st_words("has no range");
    vec3s factors = st_vec3(light->constant, light->linear, light->quadratic);
    return glms_vec3_min(factors) < 0 || glms_vec3_max(factors) == 0
               ? st_words("has attenuation factors that are negative or all zero")
               : NULL;
}

static void check_light(st_check *check, const st_level *level, const st_node *node) {
    // A light may be far brighter than 1, to make up for its attenuation.
    enum { BRIGHTEST = 100 };
    const st_light *light = node->light;
    st_at at = st_at_content(level, node);
    check_colour(check, at, st_words("diffuse"), light->diffuse, BRIGHTEST);
    check_colour(check, at, st_words("specular"), light->specular, BRIGHTEST);
    if (why_dark(light) && glms_vec3_min(light->diffuse) >= 0)
        st_flag(check, ST_LIGHT_DARK, at, "the light %s", why_dark(light));
    if (light->type != ST_SPOT_LIGHT)
        return;
    if (!light->has_cone)
        st_flag(check, ST_LIGHT_CONE, at, "the spot light has no <lightRange>");
    else if (light->inner < 0 || light->inner > light->outer || light->outer <= 0 ||
             light->outer > GLM_PIf + 0.01F)
        st_flag(check, ST_LIGHT_CONE, at, "the spot light's cone runs from %g to %g radians",
                light->inner, light->outer);
}

void st_check_lights(st_check *check, const st_level *level) {
    const st_scene *scene = level->scene;
    const st_node *camera = NULL;
    bool has_light = false;
    ST_EACH (node, scene->nodes) {
        has_light |= node->content == ST_LIGHT;
        if (node->content == ST_LIGHT && !node->is_flawed)
            check_light(check, level, node);
        if (node->content == ST_CAMERA && camera)
            st_flag(check, ST_CAMERA_DUPLICATE, st_at_content(level, node),
                    "the scene already has a camera, \"%s\"%s", st_node_label(camera),
                    st_line_note(check, camera->content_place.line));
        else if (node->content == ST_CAMERA)
            camera = node;
    }
    if (!has_light)
        st_flag(check, ST_LIGHT_MISSING, st_at_scene(level), "the scene has no light");
    const char *file = scene->document.path;
    check_colour(check, (st_at){.file = file, .place = scene->ambient_place}, st_words("ambient"),
                 scene->ambient, 1);
    check_colour(check, (st_at){.file = file, .place = scene->background_place},
                 st_words("background"), scene->background, 1);
}
