#include "ogre/technique.h"

#include "ogre/texture_unit.h"

static const char *const factor_names[ST_BLEND_FACTORS] = {"one",
                                                           "zero",
                                                           "dest_colour",
                                                           "src_colour",
                                                           "dest_alpha",
                                                           "src_alpha",
                                                           "one_minus_dest_colour",
                                                           "one_minus_src_colour",
                                                           "one_minus_dest_alpha",
                                                           "one_minus_src_alpha"};

static bool says_off(const st_statement *line) {
    return st_word_is(line, 1, "off") || st_word_is(line, 1, "false") || st_word_is(line, 1, "no");
}

// Ogre passes over a colour with fewer than three numbers.
static void read_colour(const st_statement *line, float *colour, size_t channels,
                        bool *is_of_vertices) {
    vec4s read = glms_vec4_one();
    *is_of_vertices |= st_word_is(line, 1, "vertexcolour");
    if (st_read_numbers(line, 1, read.raw, 4) >= 3)
        memcpy(colour, read.raw, channels * sizeof *colour);
}

static void read_specular(st_pass *pass, const st_statement *line) {
    float values[5] = {0};
    size_t read = st_read_numbers(line, 1, values, ST_COUNT(values));
    pass->specular = st_vec3(values[0], values[1], values[2]);
    pass->shininess = read > 3 ? values[read - 1] : 0;
}

// A separate_scene_blend has the same again for the screen's alpha, which nothing shows.
static void read_blend(st_pass *pass, const st_statement *line) {
    static const char *const names[] = {"replace", "add", "modulate", "colour_blend",
                                        "alpha_blend"};
    static const st_scene_blend meanings[] = {
        {ST_BLEND_ONE, ST_BLEND_ZERO},
        {ST_BLEND_ONE, ST_BLEND_ONE},
        {ST_BLEND_DEST_COLOUR, ST_BLEND_ZERO},
        {ST_BLEND_SOURCE_COLOUR, ST_BLEND_ONE_MINUS_SOURCE_COLOUR},
        {ST_BLEND_SOURCE_ALPHA, ST_BLEND_ONE_MINUS_SOURCE_ALPHA}};
    size_t named = st_word_among(line, 1, names, ST_COUNT(names));
    st_scene_blend factors = {.source = st_word_among(line, 1, factor_names, ST_BLEND_FACTORS),
                              .dest = st_word_among(line, 2, factor_names, ST_BLEND_FACTORS)};
    if (named < ST_COUNT(names))
        pass->blend = meanings[named];
    else if (factors.source < ST_BLEND_FACTORS && factors.dest < ST_BLEND_FACTORS)
        pass->blend = factors;
}

// "equal" is right for 0 and 255, which is how it is used.
static void read_alpha_rejection(st_pass *pass, const st_statement *line) {
    enum { GREATER, NOT_LESS, NOT_GREATER, LESS, EQUAL, NOT_EQUAL, COMPARISONS };
    static const char *const names[COMPARISONS] = {"greater", "greater_equal", "less_equal",
                                                   "less",    "equal",         "not_equal"};
    float value = (float)pass->alpha_threshold;
    st_read_numbers(line, 2, &value, 1);
    size_t test = st_word_among(line, 1, names, COMPARISONS);
    if (test == EQUAL || test == NOT_EQUAL)
        test =
            value > 0 ? (test == EQUAL ? NOT_LESS : LESS) : (test == EQUAL ? NOT_GREATER : GREATER);
    pass->rejects_alpha = test < COMPARISONS && !(test == NOT_LESS && value <= 0);
    pass->keeps_low_alpha = test == NOT_GREATER || test == LESS;
    pass->alpha_threshold =
        (unsigned)glm_clamp(test == NOT_LESS || test == LESS ? value - 1 : value, 0, UINT8_MAX);
    pass->is_invisible |= st_word_is(line, 1, "always_fail");
}

static void read_culling(st_pass *pass, const st_statement *line) {
    pass->culls_fronts = st_word_is(line, 1, "anticlockwise");
    pass->is_two_sided = pass->culls_fronts || st_word_is(line, 1, "none");
}

static void read_pass_property(st_pass *pass, const st_statement *line) {
    st_span keyword = line->words[0].text;
    if (st_span_is(keyword, "diffuse"))
        read_colour(line, pass->diffuse.raw, 4, &pass->uses_vertex_colours);
    else if (st_span_is(keyword, "ambient"))
        read_colour(line, pass->ambient.raw, 3, &pass->has_vertex_ambient);
    else if (st_span_is(keyword, "emissive"))
        read_colour(line, pass->emissive.raw, 3, &pass->emits_vertex_colours);
    else if (st_span_is(keyword, "specular"))
        read_specular(pass, line);
    else if (st_span_is(keyword, "lighting"))
        pass->is_unlit = says_off(line);
    else if (st_span_is(keyword, "colour_write"))
        pass->is_invisible = says_off(line);
    else if (st_span_is(keyword, "cull_hardware"))
        read_culling(pass, line);
    else if (st_span_is(keyword, "polygon_mode"))
        pass->is_wireframe = !st_word_is(line, 1, "solid");
    else if (st_span_is(keyword, "scene_blend") || st_span_is(keyword, "separate_scene_blend"))
        read_blend(pass, line);
    else if (st_span_is(keyword, "scene_blend_op"))
        pass->has_blend_operation = !st_word_is(line, 1, "add");
    else if (st_span_is(keyword, "alpha_rejection"))
        read_alpha_rejection(pass, line);
    else if (st_span_is(keyword, "illumination_stage"))
        pass->is_per_light = st_word_is(line, 1, "per_light");
    else if (st_span_is(keyword, "iteration"))
        pass->is_per_light = st_word_is(line, 1, "once_per_light") || line->count > 2;
}

static void read_stage(st_arena *arena, st_pass *pass, const st_statement *line) {
    if (line->count > 2 && st_word_is(line, 1, "normal_map"))
        pass->normal_texture = st_copy(arena, line->words[2].text);
    if (line->count > 3 && st_word_is(line, 1, "metal_roughness"))
        pass->gloss_texture = st_copy(arena, line->words[3].text);
}

static st_pass read_pass(st_arena *arena, st_script_tree *tree, const st_script_block *block,
                         const st_map *aliases) {
    st_pass pass = {.name = st_copy(arena, block->name),
                    .diffuse = glms_vec4_one(),
                    .ambient = glms_vec3_one(),
                    .blend = {ST_BLEND_ONE, ST_BLEND_ZERO}};
    ST_EACH (line, block->properties)
        read_pass_property(&pass, *line);
    if (pass.uses_vertex_colours)
        pass.diffuse = glms_vec4_one();
    ST_EACH (child, block->blocks) {
        pass.has_shaders |= st_span_is((*child)->kind, "vertex_program_ref") ||
                            st_span_is((*child)->kind, "fragment_program_ref");
        if (st_span_is((*child)->kind, "texture_unit") &&
            st_script_spend(tree, ST_STEPS_FOR_A_BLOCK))
            ST_PUSH(arena, pass.units, st_read_texture_unit(arena, tree, *child, aliases));
    }
    ST_EACH_BLOCK (stages, block, "rtshader_system")
        ST_EACH (line, (*stages)->properties)
            read_stage(arena, &pass, *line);
    return pass;
}

static bool is_special(const st_script_block *technique) {
    bool has_scheme = false, is_distant = false, is_for_one_make = false;
    ST_EACH (line, technique->properties) {
        if (st_word_is(*line, 0, "scheme"))
            has_scheme = !st_word_is(*line, 1, "Default");
        if (st_word_is(*line, 0, "lod_index"))
            is_distant = !st_word_is(*line, 1, "0");
        if (st_word_is(*line, 0, "gpu_vendor_rule") || st_word_is(*line, 0, "gpu_device_rule"))
            is_for_one_make |= st_word_is(*line, 1, "include");
    }
    return has_scheme || is_distant || is_for_one_make;
}

st_techniques st_read_techniques(st_arena *arena, st_script_tree *tree,
                                 const st_script_block *material) {
    st_techniques techniques = {0};
    st_map aliases = {0};
    bool receives_shadows = true;
    ST_EACH (line, material->properties) {
        if (st_word_is(*line, 0, "receive_shadows"))
            receives_shadows = !says_off(*line);
        if (!st_word_is(*line, 0, "set_texture_alias") || (*line)->count < 3)
            continue;
        // Unlike any other property, the first counts, even if it is inherited.
        void **slot = st_map_slot(tree->arena, &aliases, (*line)->words[1].text);
        *slot = *slot ? *slot : &(*line)->words[2];
    }
    ST_EACH_BLOCK (block, material, "technique") {
        st_technique made = {.receives_shadows = receives_shadows,
                             .is_special = is_special(*block)};
        ST_EACH_BLOCK (pass, *block, "pass")
            ST_PUSH(arena, made.passes, read_pass(arena, tree, *pass, &aliases));
        ST_PUSH(arena, techniques, made);
    }
    return techniques;
}

static bool has_shaders(const st_technique *technique) {
    ST_EACH (pass, technique->passes)
        if (pass->has_shaders)
            return true;
    return false;
}

st_technique st_shown_technique(const st_techniques *techniques) {
    const st_technique *first = NULL;
    ST_EACH (technique, *techniques) {
        if (technique->is_special)
            continue;
        if (!has_shaders(technique)) {
            st_technique shown = *technique;
            shown.stands_for_shaders = first;
            return shown;
        }
        first = first ? first : technique;
    }
    return first ? *first : techniques->count ? *techniques->items : (st_technique){0};
}
