#include "rules/spelling.h"

#include "base/path.h"
#include "game/facts.h"

#include <ctype.h>

static const void *load_files(st_project *project, st_xml *xml, st_arena *arena,
                              const char *ending) {
    st_strings names = st_project_names(project, arena, (const char *[]){ending, NULL});
    return st_dictionary_of(arena, &names);
}

const st_dictionary *st_known_files(st_check *check, const char *ending) {
    return st_project_once(check->project, NULL, load_files, ending);
}

static const void *load_materials(st_project *project, st_xml *xml, st_arena *arena,
                                  const char *key) {
    return st_dictionary_of(arena, &st_project_library(project)->materials.names);
}

const st_dictionary *st_known_materials(st_check *check) {
    return st_project_once(check->project, NULL, load_materials, "");
}

static const void *load_templates(st_project *project, st_xml *xml, st_arena *arena,
                                  const char *key) {
    const st_strings *names = &st_project_library(project)->particles.names;
    return st_dictionary_of(arena, names->count ? names : &st_stock_particles);
}

const st_dictionary *st_known_templates(st_check *check) {
    return st_project_once(check->project, NULL, load_templates, "");
}

static const void *load_body_types(st_project *project, st_xml *xml, st_arena *arena,
                                   const char *key) {
    return st_dictionary_of(arena, &st_project_catalog(project, xml)->names);
}

const st_dictionary *st_known_body_types(st_check *check) {
    return st_project_once(check->project, check->xml, load_body_types, "");
}

static const void *load_levels(st_project *project, st_xml *xml, st_arena *arena, const char *key) {
    st_strings ids = st_project_scenes(project, arena);
    ST_EACH (scene, ids)
        *scene = st_level_id(arena, *scene);
    return st_dictionary_of(arena, &ids);
}

const st_dictionary *st_known_levels(st_check *check) {
    return st_project_once(check->project, NULL, load_levels, "");
}

const st_dictionary *st_known_enemy_kinds(st_check *check) {
    if (!check->enemy_kinds)
        check->enemy_kinds = st_dictionary_of(check->scratch, &check->config->enemy_kinds);
    return check->enemy_kinds;
}

const char *st_match_spelling(const char *typed, const st_dictionary *known) {
    st_case_match match = st_match_case(typed, known);
    if (match.any)
        return match.only;
    const char *nearest = st_look_up_nearest(typed, known);
    return nearest && st_is_mistyping(typed, nearest) ? nearest : NULL;
}

bool st_is_mesh_named_after(st_check *check, const st_node *node, const char *word) {
    const char *mesh = st_folded(check->scratch, node->mesh ? node->mesh->text : "").data;
    st_span wanted = st_folded(check->scratch, word);
    for (const char *at = mesh; *at && (at = strstr(at, wanted.data)); at++)
        if ((at == mesh || !isalpha((unsigned char)at[-1])) &&
            !isalpha((unsigned char)at[wanted.size]))
            return true;
    return false;
}
