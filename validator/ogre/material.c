#include "ogre/material.h"

#include "base/number.h"

const char *const st_alpha_use_names[ST_ALPHA_USES] = {"opaque", "blended", "clipped"};
const char *const st_address_mode_names[ST_ADDRESS_MODES] = {"wrap", "clamp", "border", "mirror"};

const size_t st_places_in_matrix[6] = {0, 1, 3, 4, 5, 7};

st_look st_plain_look(void) {
    return (st_look){.diffuse = glms_vec4_one(), .uv_transform = {{1, 0, 0, 0, 1, 0}}};
}

st_uv_transform st_flip_uv_transform(st_uv_transform map) {
    const float *m = map.raw;
    return (st_uv_transform){{m[0], -m[1], m[1] + m[2], -m[3], m[4], 1 - m[4] - m[5]}};
}

// Returns how many numbers follow the first word.
static size_t read_numbers(const st_span *words, size_t count, float *values, size_t most) {
    size_t read = 0;
    float value;
    while (read < most && read + 1 < count && st_parse_number(words[read + 1], &value))
        values[read++] = value;
    return read;
}

static void read_colours(st_look *look, const st_span *words, size_t count) {
    if (st_span_is(words[0], "diffuse")) {
        look->uses_vertex_colours = st_span_is(words[1], "vertexcolour");
        look->diffuse = glms_vec4_one();
        read_numbers(words, count, look->diffuse.raw, 4);
    } else if (st_span_is(words[0], "emissive")) {
        look->emits_vertex_colours = st_span_is(words[1], "vertexcolour");
        read_numbers(words, count, look->emissive.raw, 3);
    } else if (st_span_is(words[0], "specular")) {
        float values[5] = {0};
        size_t read = read_numbers(words, count, values, ST_COUNT(values));
        look->specular = st_vec3(values[0], values[1], values[2]);
        look->shininess = read > 3 ? values[read - 1] : 0;
    }
}

static void read_texture_unit(st_look *look, const st_span *words, size_t count) {
    float matrix[ST_MATRIX_NUMBERS];
    for (st_address_mode mode = 0; mode < ST_ADDRESS_MODES; mode++)
        if (st_span_is(words[0], "tex_address_mode") &&
            st_span_is(words[1], st_address_mode_names[mode]))
            look->address_mode = mode;
    if (st_span_is(words[0], "filtering"))
        look->is_pixelated = st_span_is(words[1], "none") || st_span_is(words[1], "point");
    if (st_span_is(words[0], "transform") &&
        read_numbers(words, count, matrix, ST_MATRIX_NUMBERS) == ST_MATRIX_NUMBERS)
        for (size_t i = 0; i < ST_COUNT(st_places_in_matrix); i++)
            look->uv_transform.raw[i] = matrix[st_places_in_matrix[i]];
}

static void read_first_pass(st_look *look, const st_span *words, size_t count) {
    float threshold = 0;
    read_colours(look, words, count);
    look->is_two_sided |= st_span_is(words[0], "cull_hardware") && st_span_is(words[1], "none");
    if (st_span_is(words[0], "scene_blend") && st_span_is(words[1], "alpha_blend") && !look->alpha)
        look->alpha = ST_BLENDED;
    if (st_span_is(words[0], "alpha_rejection") &&
        read_numbers(words + 1, count - 1, &threshold, 1)) {
        look->alpha = ST_CLIPPED;
        look->alpha_threshold = (unsigned)glm_clamp(threshold, 0, UINT8_MAX);
    }
}

static void read_glow(st_look *look, const st_look_place *place, const st_span *words,
                      size_t count) {
    enum { WORDS_BEFORE_COLOUR = 3 };
    look->has_glow_pass = true;
    if (st_span_is(words[0], "texture"))
        look->glow_texture = st_copy(place->arena, words[1]);
    if (st_span_is(words[0], "colour_op_ex") && !st_span_is(words[1], "modulate"))
        look->glow_texture = NULL;
    if (st_span_is(words[0], "colour_op_ex") && count > WORDS_BEFORE_COLOUR)
        read_numbers(words + WORDS_BEFORE_COLOUR, count - WORDS_BEFORE_COLOUR, look->emissive.raw,
                     3);
    read_texture_unit(look, words, count);
}

static void read_maps(st_look *look, const st_look_place *place, const st_span *words,
                      size_t count) {
    if (count > 2 && st_span_is(words[1], "normal_map"))
        look->normal_texture = st_copy(place->arena, words[2]);
    if (count > 3 && st_span_is(words[1], "metal_roughness"))
        look->gloss_texture = st_copy(place->arena, words[3]);
}

// Only in an export's pass for metal has a specular colour no shininess.
static void read_metal(st_look *look, const st_span *words, size_t count) {
    float values[5];
    if (st_span_is(words[0], "specular") &&
        read_numbers(words, count, values, ST_COUNT(values)) == ST_COUNT(values) && !values[4]) {
        look->roughness = values[0];
        look->metallic = values[1];
    }
}

// A $variable is filled in by whatever inherits the definition.
void st_read_look(st_look *look, const st_look_place *place, const st_span *words, size_t count) {
    bool names_texture =
        st_span_is(words[0], "texture") && words[1].size && words[1].data[0] != '$';
    if (st_span_is(words[0], "lighting_stage"))
        read_maps(look, place, words, count);
    if (place->pass > 1 && st_span_is(place->pass_name, ST_MAPS_PASS)) {
        read_metal(look, words, count);
        if (names_texture && st_span_is(place->unit_name, ST_NORMALS_UNIT))
            look->normal_texture = st_copy(place->arena, words[1]);
        return;
    }
    if (place->pass > 1 && st_span_is(place->pass_name, ST_MAPS_GLOW_PASS))
        return;
    if (place->unit && st_span_is(place->unit_name, ST_LIGHTMAP_UNIT)) {
        look->lightmap = names_texture ? st_copy(place->arena, words[1]) : look->lightmap;
        return;
    }
    if (place->pass > 1 && st_span_is(place->pass_name, ST_GLOW_PASS)) {
        read_glow(look, place, words, count);
        return;
    }
    if (names_texture && !look->texture)
        look->texture = st_copy(place->arena, words[1]);
    if (place->pass == 1 || st_span_is(place->pass_name, ST_LAMPS_PASS))
        read_first_pass(look, words, count);
    if (place->unit == 1 && (place->pass == 1 || st_span_is(place->pass_name, ST_DECAL_PASS))) {
        read_texture_unit(look, words, count);
        look->ignores_texture_alpha |=
            st_span_is(words[0], "alpha_op_ex") && st_span_is(words[1], "source1");
    }
}
