#include "native/model/looks.h"

#include "native/model/lighting.h"

// The shininess of a material that is as rough, and as smooth, as can be.
static const float DULLEST = 4, SHINIEST = 128;

st_look st_look_of(const st_model_material *material, bool is_classic) {
    float gloss = 1 - glm_clamp_zo(material->roughness);
    st_look look = st_plain_look();
    if (!material->uses_vertex_colours)
        look.diffuse = glms_vec4(st_screen_colour(glms_vec3(material->diffuse), is_classic),
                                 material->diffuse.w);
    look.emissive = glms_vec3_clamp(st_screen_colour(material->emissive, is_classic), 0, 1);
    look.specular = glms_vec3_scale(material->specular, gloss * gloss);
    look.shininess = DULLEST + (SHINIEST - DULLEST) * powf(gloss, 3);
    look.is_two_sided = material->is_two_sided;
    look.uses_vertex_colours = material->uses_vertex_colours;
    look.alpha = material->alpha;
    if (look.alpha == ST_CLIPPED)
        look.alpha_threshold =
            (unsigned)lroundf(glm_clamp_zo(material->alpha_threshold) * UINT8_MAX);
    look.address_mode = material->address_mode;
    look.is_pixelated = material->is_pixelated;
    if (material->uv_transform)
        look.uv_transform = st_flip_uv_transform(*material->uv_transform);
    return look;
}

st_model_material st_material_of(st_arena *arena, const st_look *look, bool is_classic) {
    const float least_gloss = 0.01F;
    float gloss = cbrtf(glm_clamp_zo((look->shininess - DULLEST) / (SHINIEST - DULLEST)));
    float specular = gloss < least_gloss ? 0 : glms_vec3_max(look->specular) / (gloss * gloss);
    st_uv_transform *map = ST_NEW(arena, st_uv_transform), plain = st_plain_look().uv_transform;
    *map = st_flip_uv_transform(look->uv_transform);
    bool is_plain = true;
    for (size_t i = 0; i < ST_COUNT(plain.raw); i++)
        is_plain &= map->raw[i] == plain.raw[i];
    return (st_model_material){
        .diffuse = glms_vec4(st_linear_colour(glms_vec3(look->diffuse), is_classic),
                             look->alpha ? look->diffuse.w : 1),
        .specular = glms_vec3_fill(glm_clamp_zo(specular)),
        .emissive = st_linear_colour(look->emissive, is_classic),
        .roughness = 1 - gloss,
        .is_two_sided = look->is_two_sided,
        .alpha = look->texture || look->uses_vertex_colours || look->diffuse.w < 1 ? look->alpha
                                                                                   : ST_OPAQUE,
        .alpha_threshold = (float)look->alpha_threshold / UINT8_MAX,
        .uses_vertex_colours = look->uses_vertex_colours,
        .image = ST_NONE,
        .address_mode = look->address_mode,
        .is_pixelated = look->is_pixelated,
        .uv_transform = is_plain ? NULL : map};
}
