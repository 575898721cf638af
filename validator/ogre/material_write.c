// Under additive shadows, Ogre splits a lit pass in three: ambient light, each lamp's, and the
// texture over both. A later pass is taken as it is, if it has a texture unit and no lighting.
#include "ogre/material.h"

#include "base/number.h"

#define IN_PASS "\t\t\t"
#define IN_UNIT IN_PASS "\t"
#define VERTEX_ALPHA_ALONE IN_UNIT "alpha_op_ex source1 src_diffuse src_diffuse\n"

static void write_numbers(st_text *out, const char *opening, const float *values, size_t count) {
    st_text_add(out, opening);
    for (size_t i = 0; i < count; i++) {
        st_text_add(out, " ");
        st_text_number(out, values[i]);
    }
    st_text_add(out, "\n");
}

static void open_material(st_text *out, const char *name, bool receives_shadows) {
    bool is_plain =
        !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")] &&
        !strstr(name, "//");
    st_text_format(out, is_plain ? "\nmaterial %s\n" : "\nmaterial \"%s\"\n", name);
    st_text_format(out, "{\n\treceive_shadows %s\n\ttechnique\n\t{\n",
                   receives_shadows ? "on" : "off");
}

static void close_material(st_text *out) {
    st_text_add(out, "\t}\n}\n");
}

// `lines` are its first.
static void open_pass(st_text *out, const char *name, const char *lines) {
    st_text_format(out, "\t\tpass%s%s\n\t\t{\n%s", name[0] ? " " : "", name, lines);
}

static void close_pass(st_text *out) {
    st_text_add(out, "\t\t}\n");
}

static void write_sides(st_text *out, const st_look *look) {
    if (look->is_two_sided)
        st_text_add(out, IN_PASS "cull_hardware none\n");
    if (look->is_two_sided && look->dialect == ST_GAME_DIALECT)
        st_text_add(out, IN_PASS "cull_software none\n");
}

static void write_filter_and_edges(st_text *out, const st_look *look, const char *indent) {
    st_text_format(out, "%sfiltering %s\n", indent, look->is_pixelated ? "none" : "trilinear");
    if (look->address_mode != ST_WRAP)
        st_text_format(out, "%stex_address_mode %s\n", indent,
                       st_address_mode_names[look->address_mode]);
    if (look->address_mode == ST_BORDER)
        st_text_format(out, "%stex_border_colour 0 0 0 0\n", indent);
}

// A lightmap has no mipmaps, and Ogre wants every use of a texture to say the same.
static void write_texture(st_text *out, const st_look *look, const char *texture) {
    st_text_format(out, IN_UNIT "texture %s%s\n", texture,
                   texture == look->lightmap ? " 2d 0" : "");
}

static void write_sampling(st_text *out, const st_look *look, const char *texture) {
    write_texture(out, look, texture);
    write_filter_and_edges(out, look, IN_UNIT);
    float matrix[ST_MATRIX_NUMBERS] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    bool is_plain = true;
    for (size_t i = 0; i < ST_COUNT(st_places_in_matrix); i++) {
        is_plain &= matrix[st_places_in_matrix[i]] == look->uv_transform.raw[i];
        matrix[st_places_in_matrix[i]] = look->uv_transform.raw[i];
    }
    if (!is_plain)
        write_numbers(out, IN_UNIT "transform", matrix, ST_MATRIX_NUMBERS);
}

static void open_unit(st_text *out, const st_look *look, const char *texture) {
    st_text_add(out, IN_PASS "texture_unit\n" IN_PASS "{\n");
    write_sampling(out, look, texture);
}

static void close_unit(st_text *out) {
    st_text_add(out, IN_PASS "}\n");
}

// Its textures may have been lost.
static bool has_glow_pass(const st_look *look) {
    return look->has_glow_pass && (look->glow_texture || look->texture || look->lightmap);
}

static void write_own_colour(st_text *out, const st_look *look, const char *keyword) {
    if (look->uses_vertex_colours)
        st_text_format(out, "%s vertexcolour\n", keyword);
    else
        write_numbers(out, keyword, look->diffuse.raw, 4);
}

static void write_response_to_lamps(st_text *out, const st_look *look) {
    write_own_colour(out, look, IN_PASS "diffuse");
    write_numbers(out, IN_PASS "specular", (float[]){ST_XYZ(look->specular), 1, look->shininess},
                  5);
}

static void write_emissive(st_text *out, const st_look *look) {
    if (look->emits_vertex_colours)
        st_text_add(out, IN_PASS "emissive vertexcolour\n");
    else if (glms_vec3_max(look->emissive) > 0 && !has_glow_pass(look))
        write_numbers(out, IN_PASS "emissive", look->emissive.raw, 3);
}

static void write_alpha(st_text *out, const st_look *look) {
    if (look->alpha == ST_CLIPPED)
        st_text_format(out, IN_PASS "alpha_rejection greater %u\n", look->alpha_threshold);
    else if (look->alpha == ST_BLENDED)
        st_text_add(out, IN_PASS "scene_blend alpha_blend\n" IN_PASS "depth_write off\n");
}

// Light adds up before the screen's curve, and a screen blend is nearer to that than a sum.
static void write_glow(st_text *out, const st_look *look, const char *name, const char *stage) {
    open_pass(out, name, stage);
    st_text_add(out, IN_PASS "lighting off\n" IN_PASS
                             "scene_blend one one_minus_src_colour\n" IN_PASS "depth_write off\n");
    if (look->alpha == ST_CLIPPED)
        st_text_add(out, IN_PASS "depth_func equal\n");
    write_sides(out, look);
    // A unit with no texture is switched off, so a plain glow has one that it ignores.
    open_unit(out, look,
              look->glow_texture ? look->glow_texture
              : look->texture    ? look->texture
                                 : look->lightmap);
    const char *colour = look->emits_vertex_colours ? "src_diffuse" : "src_manual";
    st_text_format(out,
                   look->glow_texture ? IN_UNIT "colour_op_ex modulate src_texture %s"
                                      : IN_UNIT "colour_op_ex source1 %s src_current",
                   colour);
    write_numbers(out, "", look->emissive.raw, look->emits_vertex_colours ? 0 : 3);
    close_unit(out);
    close_pass(out);
}

static void write_glow_pass(st_text *out, const st_look *look, const char *stage) {
    if (has_glow_pass(look))
        write_glow(out, look, ST_GLOW_PASS, stage);
}

#define OVER_THE_LIGHT IN_PASS "lighting off\n" IN_PASS "scene_blend modulate\n"

#define AMBIENT_STAGE IN_PASS "illumination_stage ambient\n" IN_PASS "diffuse 0 0 0\n"
#define LAMPS_STAGE IN_PASS "illumination_stage per_light\n"
#define DECAL_STAGE IN_PASS "illumination_stage decal\n"

// Ogre's own split would bring vertex colours in again with each lamp, and with the texture.
static void write_split(st_text *out, const char *name, const st_look *look) {
    open_material(out, name, true);
    open_pass(out, "", AMBIENT_STAGE);
    write_own_colour(out, look, IN_PASS "ambient");
    write_emissive(out, look);
    write_sides(out, look);
    close_pass(out);
    open_pass(out, ST_LAMPS_PASS,
              LAMPS_STAGE IN_PASS "ambient 0 0 0\n" IN_PASS "scene_blend add\n");
    write_response_to_lamps(out, look);
    write_sides(out, look);
    close_pass(out);
    if (look->texture) {
        open_pass(out, ST_DECAL_PASS, DECAL_STAGE OVER_THE_LIGHT);
        write_sides(out, look);
        open_unit(out, look, look->texture);
        st_text_add(out, IN_UNIT "colour_op replace\n");
        close_unit(out);
        close_pass(out);
    }
    write_glow_pass(out, look, DECAL_STAGE);
}

static void write_own_unit(st_text *out, const st_look *look) {
    if (!look->texture)
        return;
    open_unit(out, look, look->texture);
    if (look->ignores_texture_alpha)
        st_text_add(out, VERTEX_ALPHA_ALONE);
    close_unit(out);
}

// What takes no shadows is not split.
static void write_plain_colours(st_text *out, const st_look *look) {
    write_own_colour(out, look, IN_PASS "ambient");
    write_response_to_lamps(out, look);
    write_emissive(out, look);
}

static void write_lit_by_lamps(st_text *out, const char *name, const st_look *look) {
    bool has_vertex_colours = look->uses_vertex_colours || look->emits_vertex_colours;
    if (has_vertex_colours && look->alpha == ST_OPAQUE) {
        write_split(out, name, look);
        return;
    }
    open_material(out, name, !has_vertex_colours);
    open_pass(out, "", "");
    write_plain_colours(out, look);
    write_alpha(out, look);
    write_sides(out, look);
    write_own_unit(out, look);
    close_pass(out);
    write_glow_pass(out, look, "");
}

// With no lighting, the first unit has to bring in the material's colour.
static void write_tint(st_text *out, const st_look *look, const char *operation) {
    st_text_format(out, IN_UNIT "colour_op_ex %s src_texture", operation);
    write_numbers(out, look->uses_vertex_colours ? " src_diffuse" : " src_manual",
                  look->diffuse.raw, look->uses_vertex_colours ? 0 : 3);
    if (look->alpha == ST_OPAQUE)
        return;
    if (!look->uses_vertex_colours)
        write_numbers(out,
                      look->ignores_texture_alpha
                          ? IN_UNIT "alpha_op_ex modulate src_current src_manual"
                          : IN_UNIT "alpha_op_ex modulate src_texture src_manual",
                      &look->diffuse.w, 1);
    else if (look->ignores_texture_alpha)
        st_text_add(out, VERTEX_ALPHA_ALONE);
}

static void write_lightmap_units(st_text *out, const st_look *look) {
    if (look->texture) {
        open_unit(out, look, look->texture);
        write_tint(out, look, "modulate");
        close_unit(out);
    }
    if (look->texture && look->sheen > 0) {
        open_unit(out, look, look->texture);
        write_numbers(out, IN_UNIT "colour_op_ex add src_current src_manual",
                      glms_vec3_fill(look->sheen).raw, 3);
        st_text_add(out, IN_UNIT "alpha_op_ex source1 src_current src_current\n");
        close_unit(out);
    }
    st_text_add(out, IN_PASS "texture_unit " ST_LIGHTMAP_UNIT "\n" IN_PASS "{\n");
    write_texture(out, look, look->lightmap);
    st_text_add(out, IN_UNIT "tex_coord_set 1\n" IN_UNIT "tex_address_mode clamp\n" IN_UNIT
                             "filtering linear linear none\n");
    if (look->texture)
        st_text_add(out, IN_UNIT "colour_op_ex modulate_x2 src_texture src_current\n");
    else
        write_tint(out, look, "modulate_x2");
    close_unit(out);
}

static void write_lamps_share(st_text *out, float shadow_strength) {
    st_text_add(out, IN_PASS "ambient 0 0 0\n");
    write_numbers(out, IN_PASS "diffuse", glms_vec3_fill(shadow_strength).raw, 3);
    st_text_add(out, IN_PASS "scene_blend add\n");
}

// White, less each lamp's light (the shade), plus that light where no shadow falls, times the look.
static void write_lightmapped(st_text *out, const char *name, const st_look *look) {
    bool takes_shadows = look->shadow_strength > 0;
    const char *last_stage = takes_shadows ? DECAL_STAGE : "";
    open_material(out, name, takes_shadows);
    if (takes_shadows) {
        open_pass(out, "", AMBIENT_STAGE IN_PASS "ambient 0 0 0\n" IN_PASS "emissive 1 1 1\n");
        write_sides(out, look);
        close_pass(out);
        open_pass(out, "", LAMPS_STAGE);
        write_lamps_share(out, look->shadow_strength);
        write_sides(out, look);
        close_pass(out);
    }
    open_pass(out, ST_DECAL_PASS, last_stage);
    st_text_add(out, takes_shadows ? OVER_THE_LIGHT : IN_PASS "lighting off\n");
    write_alpha(out, look);
    write_sides(out, look);
    write_lightmap_units(out, look);
    close_pass(out);
    write_glow_pass(out, look, last_stage);
}

static bool is_physical(const st_look *look) {
    return look->gloss_texture || look->metallic > 0;
}

// Ogre's physical shading divides a lamp's light by pi, and its other shading does not. The colour
// makes up for that, so that one lamp suits both. Ogre brightens metal itself, which so needs less.
// It also multiplies emission by the colour, so that is divided first.
static void write_physical_colours(st_text *out, const st_look *look) {
    const float gain_of_paint = 1.683F, gain_of_metal = 1.165F; // pi and 1.4, in screen values
    const float darkest = 0.02F;
    float gain = glm_lerp(gain_of_paint, gain_of_metal, look->metallic);
    vec3s colour =
        glms_vec3_scale(glms_vec3_maxv(glms_vec3(look->diffuse), glms_vec3_fill(darkest)), gain);
    write_numbers(out, IN_PASS "ambient", glms_vec3_fill(1 / gain).raw, 3);
    write_numbers(out, IN_PASS "diffuse", glms_vec4(colour, look->diffuse.w).raw, 4);
    if (look->uses_vertex_colours)
        st_text_add(out, IN_PASS "diffuse vertexcolour\n");
    write_numbers(out, IN_PASS "specular", (float[]){look->roughness, look->metallic, 0, 1, 0}, 5);
    if (glms_vec3_max(look->emissive) > 0 && !has_glow_pass(look))
        write_numbers(out, IN_PASS "emissive", glms_vec3_div(look->emissive, colour).raw, 3);
}

static bool is_sampled_plainly(const st_look *look) {
    return look->address_mode == ST_WRAP && !look->is_pixelated;
}

// Ogre 1.12 knows a normal map only as a stage, and Ogre 14 takes its sampling only from a unit.
static void write_stages(st_text *out, const char *name, const st_look *look, bool adds_glow) {
    if (look->normal_texture && !is_sampled_plainly(look)) {
        st_text_add(out, IN_PASS "texture_unit " ST_NORMALS_UNIT "\n" IN_PASS "{\n");
        write_sampling(out, look, look->normal_texture);
        st_text_add(out, IN_UNIT "rtshader_system\n" IN_UNIT "{\n" IN_UNIT
                                 "\tnormal_map tangent_space\n" IN_UNIT "}\n");
        close_unit(out);
    }
    st_text_add(out, IN_PASS "rtshader_system\n" IN_PASS "{\n");
    if (look->normal_texture && is_sampled_plainly(look))
        st_text_format(out, IN_UNIT "lighting_stage normal_map %s\n", look->normal_texture);
    if (look->gloss_texture && !is_sampled_plainly(look))
        st_text_format(out, IN_UNIT "lighting_stage metal_roughness texture %s \"%s\"\n",
                       look->gloss_texture, name);
    else if (look->gloss_texture)
        st_text_format(out, IN_UNIT "lighting_stage metal_roughness texture %s\n",
                       look->gloss_texture);
    else if (is_physical(look))
        st_text_add(out, IN_UNIT "lighting_stage metal_roughness\n");
    if (adds_glow)
        st_text_add(out, IN_UNIT "texturing_stage late_add_blend\n");
    close_unit(out);
}

// Without the shader generator, Ogre takes the first technique and never comes to this one.
static void write_generated(st_text *out, const char *name, const st_look *look) {
    // A unit can add a texture, but not a tinted one.
    bool adds_glow = is_physical(look) && look->has_glow_pass && look->glow_texture &&
                     glms_vec3_min(look->emissive) >= 1;
    st_text_add(out, "\t}\n\ttechnique\n\t{\n");
    open_pass(out, ST_MAPS_PASS, "");
    if (is_physical(look))
        write_physical_colours(out, look);
    else
        write_plain_colours(out, look);
    write_alpha(out, look);
    write_sides(out, look);
    write_own_unit(out, look);
    if (adds_glow) {
        open_unit(out, look, look->glow_texture);
        st_text_add(out, IN_UNIT "colour_op add\n" IN_UNIT
                                 "alpha_op_ex source1 src_current src_current\n");
        close_unit(out);
    }
    write_stages(out, name, look, adds_glow);
    close_pass(out);
    if (has_glow_pass(look) && !adds_glow)
        write_glow(out, look, ST_MAPS_GLOW_PASS, "");
}

void st_write_material(st_text *out, const char *name, const st_look *look) {
    if (look->gloss_texture && !is_sampled_plainly(look)) {
        st_text_format(out, "\nsampler \"%s\"\n{\n", name);
        write_filter_and_edges(out, look, "\t");
        st_text_add(out, "}\n");
    }
    (look->lightmap ? write_lightmapped : write_lit_by_lamps)(out, name, look);
    if (!look->lightmap && (look->normal_texture || is_physical(look)))
        write_generated(out, name, look);
    close_material(out);
}

void st_write_shade(st_text *out, const char *name, float shadow_strength, bool is_two_sided) {
    open_material(out, name, false);
    open_pass(out, "", "");
    write_lamps_share(out, shadow_strength);
    st_text_add(out, IN_PASS "scene_blend_op reverse_subtract\n" IN_PASS
                             "iteration once_per_light\n" IN_PASS "max_lights 255\n" IN_PASS
                             "light_scissor on\n");
    write_sides(out, &(st_look){.is_two_sided = is_two_sided});
    close_pass(out);
    close_material(out);
}
