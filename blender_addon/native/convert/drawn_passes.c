#include "native/convert/drawn_passes.h"

#include "base/path.h"
#include "native/convert/images.h"

// As many units as a graphics card gives one pass.
enum { MOST_PASSES = 8, MOST_UNITS = 8 };

static const st_combiner modulating = {.operation = ST_COMBINE_MODULATE,
                                       .sources = {ST_FROM_TEXTURE, ST_FROM_CURRENT}};

static bool uses_texture(const st_combiner *how) {
    return (how->sources[0] == ST_FROM_TEXTURE && how->operation != ST_COMBINE_SOURCE2) ||
           (how->sources[1] == ST_FROM_TEXTURE && how->operation != ST_COMBINE_SOURCE1);
}

// A shader may do anything with its textures. The best guess is one that is called diffuse.
static void guess_at_shaders(st_arena *arena, const st_pass *pass, st_pass *drawn) {
    const st_texture_unit *best = NULL;
    for (size_t i = pass->units.count; i--;)
        best = st_is_on_uvs(&pass->units.items[i]) ? &pass->units.items[i] : best;
    ST_EACH (unit, pass->units) {
        if (st_is_on_uvs(unit) &&
            (strstr(st_folded(arena, unit->name).data, "diff") ||
             strstr(st_folded(arena, unit->files.items->name).data, "diff"))) {
            best = unit;
            break;
        }
    }
    drawn->is_unlit = false;
    if (!best)
        return;
    ST_PUSH(arena, drawn->units, *best);
    drawn->units.items->colour = drawn->units.items->alpha = modulating;
}

// Returns whether all that gives the pass its colour is there.
static bool keep_units(st_arena *arena, const st_pass *pass, st_pass *drawn, st_unshown *unshown) {
    bool is_whole = true;
    ST_EACH (unit, pass->units) {
        bool is_blank = !unit->files.count && !unit->is_rendered && !unit->is_environment_map;
        if (unit->is_normal_map || (is_blank && uses_texture(&unit->colour)))
            continue;
        bool fits = (is_blank || st_is_on_uvs(unit)) && drawn->units.count < MOST_UNITS &&
                    unit->colour.operation != ST_COMBINE_DOT_PRODUCT &&
                    unit->alpha.operation != ST_COMBINE_DOT_PRODUCT;
        bool is_reflection = unit->is_environment_map || unit->type == ST_TEXTURE_CUBE;
        unshown->environment_map |= is_reflection;
        unshown->other |= !fits && !is_reflection;
        is_whole &= fits;
        if (fits)
            ST_PUSH(arena, drawn->units, *unit);
    }
    return is_whole;
}

// Exporters add such a pass for a highlight alone.
static bool adds_no_colour(const st_pass *pass) {
    return st_blend_is(pass->blend, ST_BLEND_ONE, ST_BLEND_ONE) && !pass->is_unlit &&
           !pass->units.count && !pass->emits_vertex_colours &&
           glms_vec3_max(glms_vec3_maxv(glms_vec3(pass->diffuse), pass->emissive)) <= 0;
}

static bool is_opaque_file(st_arena *arena, st_project *project, const char *name) {
    const char *path = st_project_find(project, name);
    st_arena *scratch = st_subarena(arena);
    bool is_opaque = !path || !st_has_transparency(st_files_read(project->files, scratch, path));
    st_arena_clear(scratch);
    return is_opaque;
}

static bool takes_texture_and_colour(const st_combiner *how) {
    st_combine_source other = how->sources[how->sources[0] == ST_FROM_TEXTURE];
    return uses_texture(how) && (other == ST_FROM_CURRENT || other == ST_FROM_DIFFUSE);
}

static bool modulates(const st_combiner *how) {
    return how->operation == ST_COMBINE_MODULATE && takes_texture_and_colour(how);
}

static bool replaces(st_arena *arena, st_project *project, const st_texture_unit *unit) {
    return unit->files.count && unit->colour.sources[0] == ST_FROM_TEXTURE &&
           (unit->colour.operation == ST_COMBINE_SOURCE1 ||
            (unit->colour.operation == ST_COMBINE_BY_TEXTURE_ALPHA &&
             is_opaque_file(arena, project, unit->files.items->name)));
}

// The game has additive shadows. For those, Ogre draws a solid's light first, and then multiplies
// it by the units of each lit pass, as they are without lighting. So even `colour_op replace` is
// lit.
static bool is_split_by_shadows(st_arena *arena, st_project *project,
                                const st_technique *technique) {
    const st_pass *first = technique->passes.items;
    const char *catalog = st_path_join(arena, project->layout.levels, ST_CATALOG_FILE);
    return technique->receives_shadows && st_is_opaque_blend(first->blend) && !first->is_unlit &&
           glms_vec3_max(glms_vec3_maxv(glms_vec3(first->diffuse), first->specular)) > 0 &&
           (project->layout.dialect == ST_GAME_DIALECT ||
            project->files->exists(project->files, catalog));
}

static void make_decal(st_pass *pass) {
    pass->is_unlit = true;
    pass->blend = (st_scene_blend){.source = ST_BLEND_DEST_COLOUR, .dest = ST_BLEND_ZERO};
}

static st_technique split_by_shadows(st_arena *arena, st_project *project,
                                     const st_technique *whole) {
    st_technique split = {0};
    ST_EACH (pass, whole->passes) {
        st_pass made = *pass;
        st_texture_unit *unit = made.units.items;
        bool is_first = pass == whole->passes.items;
        if (is_first && made.units.count == 1 && replaces(arena, project, unit))
            unit->colour = modulating;
        if (is_first &&
            (!made.units.count || (made.units.count == 1 && modulates(&unit->colour)))) {
            ST_PUSH(arena, split.passes, made);
            continue;
        }
        if (is_first) {
            st_pass light = made;
            light.units.count = 0;
            light.rejects_alpha = false;
            ST_PUSH(arena, split.passes, light);
        }
        if (!made.is_unlit && !made.is_per_light)
            make_decal(&made);
        if (made.units.count || made.is_per_light)
            ST_PUSH(arena, split.passes, made);
    }
    return split;
}

static vec3s tint_of(vec3s colour) {
    return glms_vec3_max(colour) > 0 ? glms_vec3_divs(colour, glms_vec3_max(colour)) : colour;
}

// Blender has one colour for all light. Most exporters write a grey ambient, which says nothing.
static bool has_own_ambient(const st_technique *technique) {
    const float noticed = 0.2F;
    vec3s ambient = glms_vec3_zero(), diffuse = glms_vec3_zero();
    bool glows = false;
    ST_EACH (pass, technique->passes) {
        if (pass->is_unlit || pass->uses_vertex_colours || pass->has_shaders)
            continue;
        if (pass->has_vertex_ambient)
            return true;
        ambient = glms_vec3_add(ambient, pass->ambient);
        diffuse = glms_vec3_add(diffuse, glms_vec3(pass->diffuse));
        glows |= glms_vec3_max(pass->emissive) > 0;
    }
    ambient = tint_of(ambient);
    bool is_grey = glms_vec3_min(ambient) > 1 - noticed;
    bool comes_in_black = glms_vec3_max(diffuse) <= 0 && !glows;
    return glms_vec3_max(ambient) > 0 && (!is_grey || comes_in_black) &&
           glms_vec3_distance(ambient, tint_of(diffuse)) > noticed;
}

st_technique st_drawn_passes(st_arena *arena, st_project *project, const st_technique *technique,
                             st_unshown *unshown) {
    st_technique drawn = {.receives_shadows = technique->receives_shadows};
    unshown->shaders = technique->stands_for_shaders;
    ST_EACH (pass, technique->passes) {
        st_pass made = *pass;
        made.units = (st_pass){0}.units;
        bool is_first = !drawn.passes.count, is_whole = !pass->has_shaders;
        if (pass->is_invisible || (!is_first && adds_no_colour(pass)))
            continue;
        unshown->shaders |= pass->has_shaders;
        bool cannot_be_shown =
            pass->has_blend_operation || pass->is_wireframe || pass->culls_fronts;
        unshown->other |= cannot_be_shown || drawn.passes.count == MOST_PASSES;
        ST_EACH (unit, pass->units)
            unshown->animation |= unit->is_animated;
        if (pass->has_shaders)
            guess_at_shaders(arena, pass, &made);
        else
            is_whole = keep_units(arena, pass, &made, unshown);
        // Shaders often start with a pass for ambient light, and bring the texture in later.
        if (pass->has_shaders && drawn.passes.count == 1 && !drawn.passes.items->units.count)
            drawn.passes.items->units = made.units;
        if (is_first || (is_whole && !cannot_be_shown && drawn.passes.count < MOST_PASSES))
            ST_PUSH(arena, drawn.passes, made);
    }
    if (!drawn.passes.count)
        return drawn;
    unshown->ambient = has_own_ambient(&drawn);
    st_scene_blend blend = drawn.passes.items->blend;
    unshown->blending = !st_is_opaque_blend(blend) && !st_is_alpha_blend(blend);
    // A cut-out is left whole, since its alpha comes from its units.
    return !drawn.passes.items->rejects_alpha && is_split_by_shadows(arena, project, &drawn)
               ? split_by_shadows(arena, project, &drawn)
               : drawn;
}

bool st_has_own_border(const st_texture_unit *unit, bool is_alpha) {
    if (unit->address_mode != unit->v_address_mode)
        return unit->address_mode == ST_BORDER || unit->v_address_mode == ST_BORDER;
    vec4s border = unit->border_colour;
    return unit->address_mode == ST_BORDER &&
           (is_alpha ? border.w : glms_vec3_max(glms_vec3(border))) > 0;
}

bool st_look_says(const st_look *look, const st_technique *drawn) {
    const st_pass *pass = drawn->passes.items;
    const st_texture_unit *unit = pass->units.items;
    if (drawn->passes.count > 1 || pass->units.count > 1 || pass->is_unlit ||
        pass->keeps_low_alpha || !glms_vec4_eqv(pass->diffuse, look->diffuse) ||
        !(st_is_opaque_blend(pass->blend) || (st_is_alpha_blend(pass->blend) && look->alpha)))
        return false;
    if (!pass->units.count)
        return !look->texture;
    return unit->files.count && unit->files.items->name == look->texture && !unit->uv_set &&
           modulates(&unit->colour) && unit->address_mode == unit->v_address_mode &&
           !st_has_own_border(unit, false) && !(look->alpha && st_has_own_border(unit, true)) &&
           (!look->alpha || modulates(&unit->alpha) ||
            (look->ignores_texture_alpha && unit->alpha.sources[0] != ST_FROM_MANUAL));
}
