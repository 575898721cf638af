#include "formats/material.h"

#include "base/number.h"

const char *const st_alpha_use_names[ST_ALPHA_USES] = {"opaque", "blended", "clipped"};
const char *const st_address_mode_names[ST_ADDRESS_MODES] = {"wrap", "clamp", "border", "mirror"};

// Where a 4 x 4 matrix has each number of a map.
enum { MATRIX_NUMBERS = 16 };
static const size_t places_in_matrix[] = {0, 1, 3, 4, 5, 7};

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
        read_numbers(words, count, look->diffuse.raw, 4);
    } else if (st_span_is(words[0], "emissive")) {
        read_numbers(words, count, look->emissive.raw, 3);
    } else if (st_span_is(words[0], "specular")) {
        float values[5] = {0};
        size_t read = read_numbers(words, count, values, ST_COUNT(values));
        look->specular = st_vec3(values[0], values[1], values[2]);
        look->shininess = read > 3 ? values[read - 1] : 0;
    }
}

static void read_texture_unit(st_look *look, const st_span *words, size_t count) {
    float matrix[MATRIX_NUMBERS];
    for (st_address_mode mode = 0; mode < ST_ADDRESS_MODES; mode++)
        if (st_span_is(words[0], "tex_address_mode") &&
            st_span_is(words[1], st_address_mode_names[mode]))
            look->address_mode = mode;
    if (st_span_is(words[0], "filtering"))
        look->is_pixelated = st_span_is(words[1], "none") || st_span_is(words[1], "point");
    if (st_span_is(words[0], "transform") &&
        read_numbers(words, count, matrix, MATRIX_NUMBERS) == MATRIX_NUMBERS)
        for (size_t i = 0; i < ST_COUNT(places_in_matrix); i++)
            look->uv_transform.raw[i] = matrix[places_in_matrix[i]];
}

void st_read_look(st_look *look, const st_span *words, size_t count) {
    float threshold = 0;
    read_colours(look, words, count);
    read_texture_unit(look, words, count);
    look->is_two_sided |= st_span_is(words[0], "cull_hardware") && st_span_is(words[1], "none");
    if (st_span_is(words[0], "scene_blend") && st_span_is(words[1], "alpha_blend") && !look->alpha)
        look->alpha = ST_BLENDED;
    if (st_span_is(words[0], "alpha_rejection") &&
        read_numbers(words + 1, count - 1, &threshold, 1)) {
        look->alpha = ST_CLIPPED;
        look->alpha_threshold = (unsigned)glm_clamp(threshold, 0, UINT8_MAX);
    }
}

#define IN_PASS "\t\t\t"
#define IN_UNIT IN_PASS "\t"

static void write_numbers(st_text *out, const char *opening, const float *values, size_t count) {
    st_text_add(out, opening);
    for (size_t i = 0; i < count; i++) {
        st_text_add(out, " ");
        st_text_number(out, values[i]);
    }
    st_text_add(out, "\n");
}

static void write_texture_unit(st_text *out, const st_look *look) {
    st_text_format(out, IN_PASS "texture_unit\n" IN_PASS "{\n" IN_UNIT "texture %s\n",
                   look->texture);
    st_text_format(out, IN_UNIT "filtering %s\n", look->is_pixelated ? "none" : "trilinear");
    if (look->address_mode != ST_WRAP)
        st_text_format(out, IN_UNIT "tex_address_mode %s\n",
                       st_address_mode_names[look->address_mode]);
    if (look->address_mode == ST_BORDER)
        st_text_add(out, IN_UNIT "tex_border_colour 0 0 0 0\n");
    mat4s matrix = glms_mat4_identity();
    bool is_plain = true;
    for (size_t i = 0; i < ST_COUNT(places_in_matrix); i++) {
        float *number = &matrix.raw[places_in_matrix[i] / 4][places_in_matrix[i] % 4];
        is_plain &= *number == look->uv_transform.raw[i];
        *number = look->uv_transform.raw[i];
    }
    if (!is_plain)
        write_numbers(out, IN_UNIT "transform", (const float *)&matrix, MATRIX_NUMBERS);
    st_text_add(out, IN_PASS "}\n");
}

static void write_colours(st_text *out, const st_look *look) {
    if (look->uses_vertex_colours) {
        st_text_add(out, IN_PASS "ambient vertexcolour\n" IN_PASS "diffuse vertexcolour\n");
    } else {
        write_numbers(out, IN_PASS "ambient", look->diffuse.raw, 4);
        write_numbers(out, IN_PASS "diffuse", look->diffuse.raw, 4);
    }
    write_numbers(out, IN_PASS "specular", (float[]){ST_XYZ(look->specular), 1, look->shininess},
                  5);
    if (glms_vec3_max(look->emissive) > 0)
        write_numbers(out, IN_PASS "emissive", look->emissive.raw, 3);
}

void st_write_material(st_text *out, const char *name, const st_look *look) {
    bool is_plain =
        !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")] &&
        !strstr(name, "//");
    st_text_format(out, is_plain ? "\nmaterial %s\n" : "\nmaterial \"%s\"\n", name);
    st_text_add(out, "{\n\treceive_shadows on\n\ttechnique\n\t{\n\t\tpass\n\t\t{\n");
    write_colours(out, look);
    if (look->alpha == ST_CLIPPED)
        st_text_format(out, IN_PASS "alpha_rejection greater %u\n", look->alpha_threshold);
    else if (look->alpha == ST_BLENDED)
        st_text_add(out, IN_PASS "scene_blend alpha_blend\n" IN_PASS "depth_write off\n");
    if (look->is_two_sided)
        st_text_add(out, IN_PASS "cull_hardware none\n" IN_PASS "cull_software none\n");
    if (look->texture)
        write_texture_unit(out, look);
    st_text_add(out, "\t\t}\n\t}\n}\n");
}
