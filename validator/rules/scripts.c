// Material and particle scripts. The game reads every one at start-up, used or not.
#include "base/path.h"
#include "base/suggest.h"
#include "game/facts.h"
#include "game/loading.h"
#include "rules/families.h"

bool st_require_definition(st_check *check, st_at at, const st_definitions *all, const char *name) {
    const st_definition *found = st_definition_of(all, name),
                        *lost = st_map_get(&all->lost, st_span_of(name));
    if (found) {
        st_check_also(check, found->is_material ? st_check_material : st_check_particle, name);
    } else if (lost) {
        st_finding *finding =
            st_flag(check, ST_DEFINITION_UNREAD, at, "\"%s\" at %s:%u is not read, because %s",
                    name, lost->path, lost->place.line, st_words(lost->loss->message));
        st_help(check, finding, "%s", lost->loss->help);
        st_effect(finding, lost->is_material ? st_rules[ST_MATERIAL_MISSING].effect
                                             : st_rules[ST_PARTICLE_UNKNOWN].effect);
    }
    return found || lost || st_project_media(check->project)->has_zipped_scripts;
}

// Today's Ogre brings some more with it.
static bool is_ogre_s_own(const st_check *check, const char *name) {
    return st_is_builtin_material(name) ||
           (check->options->dialect == ST_OGRE_DIALECT && st_starts_with(name, "Ogre/") &&
            !st_project_material(check->project, name));
}

void st_require_material(st_check *check, st_rule_id rule, st_at at, const char *name) {
    const st_definitions *materials = &st_project_library(check->project)->materials;
    if (is_ogre_s_own(check, name) || st_require_definition(check, at, materials, name))
        return;
    const st_dictionary *known = st_known_materials(check);
    at = st_meaning(at, st_match_case(name, known).only);
    st_help_nearest(check, st_flag(check, rule, at, "no script defines the material \"%s\"", name),
                    name, known);
}

static void check_references(st_check *check, const st_definition *definition) {
    ST_EACH (reference, definition->references) {
        st_at at = {.file = reference->path, .place = reference->place};
        at = st_written_as(at, ST_CORRECT_WORD, reference->name);
        if (definition->is_material)
            st_require_opaque_file(check, ST_TEXTURE_MISSING, at, st_words("texture"),
                                   reference->name);
        else
            st_require_material(check, ST_MATERIAL_MISSING, at, reference->name);
    }
    ST_EACH (clash, definition->clashes)
        st_flag(check, ST_OGRE_FAILS,
                (st_at){.file = clash->texture.path, .place = clash->texture.place},
                "the texture \"%s\" has another type or gamma on line %u" ST_MEND
                "use it in the same way each time, or make a copy of its file",
                clash->texture.name, clash->first_line);
}

void st_check_material(st_check *check, const char *name) {
    check_references(check, st_project_material(check->project, name));
}

void st_check_particle(st_check *check, const char *name) {
    check_references(check, st_definition_of(&st_project_library(check->project)->particles, name));
}

static void check_parts(st_check *check, const st_definition *definition) {
    ST_EACH (part, definition->parts) {
        st_strings known = st_particle_part_types(part->keyword);
        if (st_strings_have(&known, part->type.name))
            continue;
        st_at at = {.file = part->type.path,
                    .place = part->type.place,
                    .correction = {ST_CORRECT_WORD, part->type.name,
                                   st_sure_match(part->type.name, &known)}};
        st_finding *finding =
            st_flag(check, ST_PARTICLE_PART_UNKNOWN, at, "the game has no %s of the type \"%s\"",
                    part->keyword, part->type.name);
        if (finding)
            st_help(check, finding, "%s", st_suggestion(check->scratch, part->type.name, &known));
    }
}

static void check_as_at_start_up(st_check *check, const st_script *script) {
    st_at at = {.file = script->document.path};
    // Ogre finds a script by listing its folder, and only an import asks for one by name.
    st_check_file_name(check, at, at.file, ST_ANY_FILE);
    if (script->definitions.count)
        ST_EACH (import, script->definitions.items->imports)
            st_check_file_name(check, at, *import, ST_GAME_FILE);
    st_check_document(check, &script->document);
    // Another program may have plug-ins that the game lacks.
    if (check->options->dialect == ST_OGRE_DIALECT)
        return;
    ST_EACH (definition, script->definitions)
        if (!definition->loss)
            check_parts(check, definition);
}

void st_check_script(st_check *check, const char *path) {
    const st_script *script = st_project_script(check->project, check->scratch, path);
    check_as_at_start_up(check, script);
    st_check_also(check, st_check_library, "");
    ST_EACH (definition, script->definitions)
        check_references(check, definition);
}

// Today's Ogre allows a material's name once in each resource group, and a folder is in one.
static st_rule_id rule_for_repeat(st_check *check, const st_definition *first,
                                  const st_definition *again) {
    if (!again->is_material)
        return ST_PARTICLE_DUPLICATE;
    return check->options->dialect == ST_OGRE_DIALECT &&
                   st_equal(st_path_folder(check->scratch, first->path),
                            st_path_folder(check->scratch, again->path))
               ? ST_OGRE_FAILS
               : ST_DEFINITION_DUPLICATE;
}

void st_check_library(st_check *check, const char *unused) {
    const st_library *library = st_project_library(check->project);
    const st_map *nearby = &st_project_media(check->project)->nearby;
    ST_EACH (script, library->scripts)
        if (!st_map_get(nearby, st_span_of((*script)->document.path)))
            check_as_at_start_up(check, *script);
    st_check_system_scripts(check);
    ST_EACH (repeat, library->repeats) {
        const st_definition *again = *repeat;
        const st_definition *first = st_definition_of(
            again->is_material ? &library->materials : &library->particles, again->name);
        if (!st_map_get(nearby, st_span_of(again->path)))
            st_flag(check, rule_for_repeat(check, first, again),
                    (st_at){.file = again->path, .place = again->place},
                    "\"%s\" is already defined at %s:%u", again->name, first->path,
                    first->place.line);
    }
}
