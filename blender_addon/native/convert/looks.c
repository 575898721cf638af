#include "native/convert/looks.h"

#include "native/convert/lighting.h"
#include "native/convert/slots.h"
#include "native/convert/uv_maps.h"

// The shininess of a material that is as rough, and as smooth, as can be.
static const float DULLEST = 4, SHINIEST = 128;

// Coarse enough that an import and an export give the same digits again.
enum { COLOUR_STEPS = 100000, GLOSS_STEPS = 1000 };

// The game adds emission after the screen's curve, so the lit part has to be that much less.
static vec3s lit_part(vec3s diffuse, vec3s emissive, bool is_classic) {
    vec3s both = glms_vec3_add(diffuse, st_linear_colour(emissive, is_classic));
    return glms_vec3_sub(st_screen_colour(both, is_classic), emissive);
}

static vec3s shared_emission(const st_look *look) {
    return look->has_glow_pass || look->emits_vertex_colours ? glms_vec3_zero() : look->emissive;
}

st_look st_look_of(const st_blender_material *material, bool is_classic) {
    float gloss = 1 - glm_clamp_zo(material->roughness);
    st_look look = st_plain_look();
    look.is_two_sided = material->is_two_sided;
    look.uses_vertex_colours = material->uses_vertex_colours;
    look.emits_vertex_colours = material->emits_vertex_colours;
    look.has_glow_pass = material->has_own_glow;
    if (!look.emits_vertex_colours)
        look.emissive = st_rounded_vector(
            glms_vec3_clamp(st_screen_colour(material->emissive, is_classic), 0, 1), COLOUR_STEPS);
    vec3s diffuse = lit_part(glms_vec3(material->diffuse), shared_emission(&look), is_classic);
    if (!look.uses_vertex_colours)
        look.diffuse = glms_vec4(st_rounded_vector(diffuse, COLOUR_STEPS), material->diffuse.w);
    look.specular =
        st_rounded_vector(glms_vec3_scale(material->specular, gloss * gloss), GLOSS_STEPS);
    look.shininess =
        st_rounded(DULLEST + (SHINIEST - DULLEST) * gloss * gloss * gloss, GLOSS_STEPS);
    look.alpha = material->alpha;
    look.ignores_texture_alpha =
        look.alpha && material->image != ST_NONE && !material->uses_image_alpha;
    if (look.alpha == ST_CLIPPED)
        look.alpha_threshold =
            (unsigned)lroundf(glm_clamp_zo(material->alpha_threshold) * UINT8_MAX);
    look.address_mode = material->address_mode;
    look.is_pixelated = material->is_pixelated;
    if (material->uv_transform && !st_transforms_mesh_uvs(material))
        look.uv_transform = st_flip_uv_transform(*material->uv_transform);
    if (material->maps) {
        look.metallic = st_rounded(glm_clamp_zo(material->maps->metallic), GLOSS_STEPS);
        look.roughness = st_rounded(1 - gloss, GLOSS_STEPS);
    }
    return look;
}

const st_uv_transform *st_blender_uv_transform(st_arena *arena, st_uv_transform in_ogre) {
    st_uv_transform *map = ST_NEW(arena, st_uv_transform), plain = st_plain_look().uv_transform;
    *map = st_flip_uv_transform(in_ogre);
    for (size_t i = 0; i < ST_COUNT(plain.raw); i++)
        if (map->raw[i] != plain.raw[i])
            return map;
    return NULL;
}

st_blender_material st_material_of(st_arena *arena, const st_look *look, bool is_classic) {
    const float least_gloss = 0.01F;
    float gloss = cbrtf(glm_clamp_zo((look->shininess - DULLEST) / (SHINIEST - DULLEST)));
    float specular = gloss < least_gloss ? 0 : glms_vec3_max(look->specular) / (gloss * gloss);
    vec3s shared = look->uses_vertex_colours ? glms_vec3_zero() : shared_emission(look),
          both = st_linear_colour(glms_vec3_add(glms_vec3(look->diffuse), shared), is_classic);
    bool uses_image_alpha = look->alpha && look->texture && !look->ignores_texture_alpha,
         uses_vertex_alpha = look->alpha && look->uses_vertex_colours;
    return (st_blender_material){
        .diffuse = glms_vec4(glms_vec3_sub(both, st_linear_colour(shared, is_classic)),
                             look->alpha ? look->diffuse.w : 1),
        .specular = glms_vec3_fill(glm_clamp_zo(specular)),
        .emissive = look->emits_vertex_colours ? glms_vec3_one()
                                               : st_linear_colour(look->emissive, is_classic),
        .roughness = 1 - gloss,
        .is_two_sided = look->is_two_sided,
        .alpha =
            uses_image_alpha || uses_vertex_alpha || look->diffuse.w < 1 ? look->alpha : ST_OPAQUE,
        .alpha_threshold = (float)look->alpha_threshold / UINT8_MAX,
        .uses_vertex_colours = look->uses_vertex_colours,
        .emits_vertex_colours = look->emits_vertex_colours,
        .uses_vertex_alpha = uses_vertex_alpha,
        .image = look->texture ? 0 : ST_NONE,
        .uses_image_alpha = uses_image_alpha,
        .has_own_glow = look->has_glow_pass,
        .glow_image = ST_NONE,
        .address_mode = look->address_mode,
        .is_pixelated = look->is_pixelated,
        .uv_transform = st_blender_uv_transform(arena, look->uv_transform)};
}

const st_blender_maps *st_maps_of(st_arena *arena, const st_look *look, st_maybe_index normal_image,
                                  st_maybe_index gloss_image) {
    if (!look->normal_texture && !look->gloss_texture && look->metallic <= 0)
        return NULL;
    return ST_MAKE(arena, st_blender_maps, normal_image, gloss_image, glm_clamp_zo(look->metallic));
}

static vec4s tint_of(const st_blender_material *material) {
    return glms_vec4(material->emits_vertex_colours ? material->emissive
                                                    : glms_vec3(material->diffuse),
                     material->diffuse.w);
}

static bool shows_vertex_colours(const st_blender_material *material) {
    return material->uses_vertex_colours || material->emits_vertex_colours;
}

const vec4s *st_shown_colours(st_arena *arena, const st_snapshot *snapshot,
                              const st_blender_mesh *mesh) {
    if (!st_any_material(snapshot, mesh, shows_vertex_colours))
        return NULL;
    vec4s *colours = ST_ARRAY(arena, vec4s, mesh->corner_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const st_blender_material *material = st_triangle_material(snapshot, mesh, i / 3);
        uint32_t corner = mesh->triangle_corners[i];
        vec4s own = mesh->corner_colours ? mesh->corner_colours[corner] : glms_vec4_one();
        own.w = material->uses_vertex_alpha ? own.w : 1;
        colours[corner] = shows_vertex_colours(material) ? glms_vec4_mul(own, tint_of(material))
                                                         : glms_vec4_one();
    }
    return colours;
}
