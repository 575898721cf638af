// Writes a level's materials as one fixed-function script.
#include "base/number.h"
#include "base/path.h"
#include "base/unicode.h"
#include "native/export/assets.h"
#include "native/export/lighting.h"

#include <stdlib.h>

// What Blender shows for an empty slot.
static const st_model_material default_material = {
    "default",
    {.diffuse = {{0.8F, 0.8F, 0.8F, 1}}, .specular = {{0.5F, 0.5F, 0.5F}}, .is_two_sided = true},
    0.5F,
    .image = ST_NONE};

typedef struct {
    const st_model_material *source;
    size_t number;
    const char *texture;
} used_material;

typedef ST_LIST(used_material) used_materials;

static void write_numbers(st_text *out, const char *opening, const float *values, size_t count) {
    st_text_add(out, opening);
    for (size_t i = 0; i < count; i++) {
        st_text_add(out, " ");
        st_text_number(out, values[i]);
    }
    st_text_add(out, "\n");
}

#define IN_PASS "\t\t\t"

static void write_texture(st_text *out, const used_material *material) {
    const float *map = material->source->uv_transform;
    st_text_format(out,
                   IN_PASS "texture_unit\n" IN_PASS "{\n" IN_PASS "\ttexture %s\n" IN_PASS
                           "\tfiltering trilinear\n",
                   material->texture);
    if (material->source->look.is_texture_clamped)
        st_text_add(out, IN_PASS "\ttex_address_mode clamp\n");
    // The same map, for a v that runs the other way.
    if (map[0] != 1 || map[1] != 0 || map[2] != 0 || map[3] != 0 || map[4] != 1 || map[5] != 0)
        write_numbers(out, IN_PASS "\ttransform",
                      (float[]){map[0], -map[1], 0, map[1] + map[2], -map[3], map[4], 0,
                                1 - map[4] - map[5], 0, 0, 1, 0, 0, 0, 0, 1},
                      16);
    st_text_add(out, IN_PASS "}\n");
}

static void write_colours(st_text *out, const st_model_material *material, bool is_classic) {
    const st_look *look = &material->look;
    vec4s diffuse =
        glms_vec4(st_screen_colour(glms_vec3(look->diffuse), is_classic), look->diffuse.w);
    vec3s emissive = glms_vec3_clamp(st_screen_colour(look->emissive, is_classic), 0, 1);
    float gloss = 1 - glm_clamp_zo(material->roughness);
    vec4s specular = glms_vec4(glms_vec3_scale(look->specular, gloss * gloss),
                               st_shininess_of(material->roughness));
    if (look->uses_vertex_colours) {
        st_text_add(out, IN_PASS "ambient vertexcolour\n" IN_PASS "diffuse vertexcolour\n");
    } else {
        write_numbers(out, IN_PASS "ambient", diffuse.raw, 4);
        write_numbers(out, IN_PASS "diffuse", diffuse.raw, 4);
    }
    write_numbers(out, IN_PASS "specular",
                  (float[]){specular.x, specular.y, specular.z, 1, specular.w}, 5);
    if (glms_vec3_max(emissive) > 0)
        write_numbers(out, IN_PASS "emissive", emissive.raw, 3);
}

static void write_material(st_text *out, const char *name, const used_material *material,
                           bool is_classic) {
    const st_look *look = &material->source->look;
    bool is_plain =
        !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")] &&
        !strstr(name, "//");
    st_text_format(out, is_plain ? "\nmaterial %s\n" : "\nmaterial \"%s\"\n", name);
    st_text_add(out, "{\n\treceive_shadows on\n\ttechnique\n\t{\n\t\tpass\n\t\t{\n");
    write_colours(out, material->source, is_classic);
    if (look->is_clipped)
        st_text_add(out, IN_PASS "alpha_rejection greater 128\n");
    else if (look->is_blended)
        st_text_add(out, IN_PASS "scene_blend alpha_blend\n" IN_PASS "depth_write off\n");
    if (look->is_two_sided)
        st_text_add(out, IN_PASS "cull_hardware none\n" IN_PASS "cull_software none\n");
    if (material->texture)
        write_texture(out, material);
    st_text_add(out, "\t\t}\n\t}\n}\n");
}

// <level>/<name>, less what would end a quoted name in a script or a name in a mesh.
static const char *script_name(const st_assets *assets, const char *name) {
    st_arena *arena = assets->plan->arena;
    const char *opening = st_format(arena, "%s/", assets->prefix);
    char *safe = st_copy_string(
        arena, st_valid_utf8(arena, st_format(arena, "%s%s",
                                              st_starts_with(name, opening) ? "" : opening, name)));
    for (char *at = safe; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\' || *at == '$')
            *at = '_';
    return safe;
}

// Names must not repeat those of any script but the one that is to be replaced.
static st_span write_script(const st_assets *assets, const used_materials *used, const char *file,
                            const char **names) {
    st_arena *arena = assets->plan->arena;
    const st_definitions *defined = &st_project_library(assets->project)->materials;
    st_text out = {.arena = arena};
    st_map taken = {0};
    st_text_add(
        &out,
        "// Exported from Blender. Once edited, this file is left alone and no longer used.\n");
    ST_EACH (material, *used) {
        const char *wanted = script_name(assets, material->source->name), *name = wanted;
        for (size_t attempt = 2;; name = st_format(arena, "%s_%zu", wanted, attempt++)) {
            const st_definition *other = st_definition_of(defined, name);
            if ((!other || st_equal(st_path_name(other->path), file)) &&
                st_set_add(arena, &taken, name))
                break;
        }
        names[material->number] = name;
        write_material(&out, name, material, assets->plan->options->has_classic_lighting);
    }
    return st_text_span(&out);
}

static int compare_materials(const void *first, const void *second) {
    const used_material *a = first, *b = second;
    int order = strcmp(a->source->name, b->source->name);
    return order ? order : ST_ORDER(a->number, b->number);
}

const char *const *st_stage_materials(st_assets *assets, const bool *is_used) {
    st_plan *plan = assets->plan;
    const st_model *model = plan->model;
    used_materials used = {0};
    for (size_t number = 0; number <= model->materials.count; number++)
        if (is_used[number])
            ST_PUSH(
                plan->arena, used,
                (used_material){number ? &model->materials.items[number - 1] : &default_material,
                                .number = number});
    ST_SORT(used, compare_materials);
    const char **textures = ST_ARRAY(plan->arena, const char *, model->images.count);
    ST_EACH (material, used) {
        const st_model_material *source = material->source;
        if (source->problem)
            st_add_note(plan, NULL, "material \"%s\": %s", source->name, source->problem);
        if (source->image != ST_NONE && !textures[source->image])
            textures[source->image] =
                st_stage_texture(assets, &model->images.items[source->image], source->name);
        material->texture = source->image == ST_NONE ? NULL : textures[source->image];
    }
    const char **names = ST_ARRAY(plan->arena, const char *, model->materials.count + 1);
    for (size_t attempt = 1; used.count; attempt++) {
        const char *file = st_ledger_name(assets->ledger, NULL, ".material", attempt);
        if (st_ledger_put(assets->ledger, "materials", file,
                          write_script(assets, &used, file, names)))
            break;
    }
    return names;
}
