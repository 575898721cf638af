#include "ogre/material.h"

const char *const st_alpha_use_names[ST_ALPHA_USES] = {"opaque", "blended", "clipped"};

st_look st_plain_look(void) {
    return (st_look){.diffuse = glms_vec4_one(), .uv_transform = {{1, 0, 0, 0, 1, 0}}};
}

st_uv_transform st_flip_uv_transform(st_uv_transform map) {
    const float *m = map.raw;
    return (st_uv_transform){{m[0], -m[1], m[1] + m[2], -m[3], m[4], 1 - m[4] - m[5]}};
}

bool st_is_on_uvs(const st_texture_unit *unit) {
    return unit->files.count && !unit->is_environment_map && !unit->is_normal_map &&
           (unit->type == ST_TEXTURE_2D || unit->type == ST_TEXTURE_1D);
}

// Other tools use an export's names too, so each pass is also known by what it does.
static bool is_glow_pass(const st_pass *pass) {
    if (!st_equal(pass->name, ST_GLOW_PASS) || !pass->is_unlit || pass->units.count != 1)
        return false;
    const st_combiner *colour = &pass->units.items->colour;
    st_combine_source tint = colour->sources[colour->operation == ST_COMBINE_MODULATE];
    return st_blend_is(pass->blend, ST_BLEND_ONE, ST_BLEND_ONE_MINUS_SOURCE_COLOUR) &&
           (tint == ST_FROM_MANUAL || tint == ST_FROM_DIFFUSE);
}

static bool is_lamps_pass(const st_pass *pass) {
    return st_equal(pass->name, ST_LAMPS_PASS) && pass->is_per_light;
}

static bool is_lightmap(const st_pass *pass, const st_texture_unit *unit) {
    return st_equal(pass->name, ST_DECAL_PASS) && st_equal(unit->name, ST_LIGHTMAP_UNIT) &&
           unit->colour.operation == ST_COMBINE_MODULATE_X2 && unit->files.count;
}

static void read_colours(st_look *look, const st_pass *pass) {
    look->diffuse = pass->diffuse;
    look->specular = pass->specular;
    look->shininess = pass->shininess;
    look->uses_vertex_colours = pass->uses_vertex_colours;
}

static void read_first_pass(st_look *look, const st_pass *pass) {
    read_colours(look, pass);
    look->emissive = pass->emissive;
    look->emits_vertex_colours = pass->emits_vertex_colours;
    look->is_two_sided = pass->is_two_sided;
    if (st_blend_is(pass->blend, ST_BLEND_SOURCE_ALPHA, ST_BLEND_ONE_MINUS_SOURCE_ALPHA))
        look->alpha = ST_BLENDED;
    // A blended pass often rejects what is nearly clear, only to save work.
    enum { FAINT = 64 };
    if (pass->rejects_alpha && (!look->alpha || pass->alpha_threshold >= FAINT)) {
        look->alpha = ST_CLIPPED;
        look->alpha_threshold = pass->alpha_threshold;
    }
}

static void read_sampling(st_look *look, const st_texture_unit *unit) {
    look->address_mode = unit->address_mode;
    look->is_pixelated = unit->is_pixelated;
    look->uv_transform = unit->uv_transform;
}

static void read_glow(st_look *look, const st_texture_unit *unit) {
    bool has_texture = unit->colour.operation == ST_COMBINE_MODULATE;
    look->has_glow_pass = true;
    if (has_texture && unit->files.count)
        look->glow_texture = unit->files.items->name;
    if (unit->colour.sources[has_texture] == ST_FROM_MANUAL)
        look->emissive = unit->colour.manual[has_texture];
    read_sampling(look, unit);
}

static void read_textures(st_look *look, const st_pass *pass) {
    ST_EACH (unit, pass->units) {
        if (is_lightmap(pass, unit)) {
            look->lightmap = unit->files.items->name;
        } else if (!look->texture && st_is_on_uvs(unit)) {
            look->texture = unit->files.items->name;
            look->ignores_texture_alpha = unit->alpha.operation == ST_COMBINE_SOURCE1 &&
                                          unit->alpha.sources[0] != ST_FROM_TEXTURE;
            read_sampling(look, unit);
        }
    }
}

static void read_maps(st_look *look, const st_pass *pass) {
    look->normal_texture = pass->normal_texture ? pass->normal_texture : look->normal_texture;
    look->gloss_texture = pass->gloss_texture ? pass->gloss_texture : look->gloss_texture;
    ST_EACH (unit, pass->units)
        if (unit->is_normal_map && unit->files.count)
            look->normal_texture = unit->files.items->name;
    // Only in an export's pass for metal has a specular colour no shininess.
    if (st_equal(pass->name, ST_MAPS_PASS) && pass->shininess == 0) {
        look->roughness = pass->specular.x;
        look->metallic = pass->specular.y;
    }
}

st_look st_read_look(const st_techniques *techniques) {
    st_look look = st_plain_look();
    st_technique shown = st_shown_technique(techniques);
    ST_EACH (pass, shown.passes) {
        if (pass == shown.passes.items)
            read_first_pass(&look, pass);
        else if (is_lamps_pass(pass))
            read_colours(&look, pass);
        if (pass != shown.passes.items && is_glow_pass(pass))
            read_glow(&look, pass->units.items);
        else
            read_textures(&look, pass);
        look.has_exported_passes |= is_lamps_pass(pass) || look.has_glow_pass || look.lightmap;
    }
    ST_EACH (technique, *techniques)
        ST_EACH (pass, technique->passes)
            read_maps(&look, pass);
    return look;
}
