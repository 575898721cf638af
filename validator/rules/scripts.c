// Material and particle scripts. The game reads every one at start-up, used or not.
#include "base/suggest.h"
#include "game/facts.h"
#include "game/loading.h"
#include "rules/families.h"

bool st_require_definition(st_check *check, st_at at, const st_definitions *all, const char *name) {
    const st_definition *found = st_definition_of(all, name),
                        *lost = st_map_get(&all->lost, st_span_of(name));
    if (found) {
        st_check_also(check, found->is_material ? ST_TASK_MATERIAL : ST_TASK_PARTICLE, name);
    } else if (lost) {
        st_finding *finding =
            st_flag(check, ST_DEFINITION_UNREAD, at, "\"%s\" at %s:%u is not read, because %s",
                    name, lost->path, lost->place.line, st_words(lost->loss->message));
        st_help(check, finding, "%s", lost->loss->help);
        st_effect(finding, lost->is_material ? st_rules[ST_MATERIAL_MISSING].effect
                                             : st_rules[ST_PARTICLE_UNKNOWN].effect);
    }
    return found || lost;
}

void st_require_material(st_check *check, st_at at, const char *name) {
    const st_definitions *materials = &st_project_library(check->project)->materials;
    if (st_is_builtin_material(name) || st_require_definition(check, at, materials, name))
        return;
    at = st_meaning(at, st_match_case(check, name, &materials->names).only);
    st_help_nearest(
        check,
        st_flag(check, ST_MATERIAL_MISSING, at, "no script defines the material \"%s\"", name),
        name, &materials->names);
}

static void check_references(st_check *check, const st_definition *definition) {
    ST_EACH (reference, definition->references) {
        st_at at = {definition->path, .place = reference->place};
        at = st_written_as(at, ST_CORRECT_WORD, reference->name);
        if (definition->is_material)
            st_require_opaque_file(check, ST_TEXTURE_MISSING, at, st_words("texture"),
                                   reference->name);
        else
            st_require_material(check, at, reference->name);
    }
}

void st_check_material(st_check *check, const char *name) {
    check_references(check, st_definition_of(&st_project_library(check->project)->materials, name));
}

void st_check_particle(st_check *check, const char *name) {
    check_references(check, st_definition_of(&st_project_library(check->project)->particles, name));
}

static void check_parts(st_check *check, const st_definition *definition) {
    ST_EACH (part, definition->parts) {
        st_strings known = st_particle_part_types(part->keyword);
        if (st_strings_have(&known, part->type))
            continue;
        st_at at = {definition->path, .place = part->place,
                    .correction = {ST_CORRECT_WORD, part->type, st_sure_match(part->type, &known)}};
        st_finding *finding =
            st_flag(check, ST_PARTICLE_PART_UNKNOWN, at, "the game has no %s of the type \"%s\"",
                    part->keyword, part->type);
        if (finding)
            st_help(check, finding, "%s", st_suggestion(check->scratch, part->type, &known));
    }
}

static void check_as_at_start_up(st_check *check, const st_script *script) {
    st_check_document(check, &script->document);
    // Another program may have plug-ins that the game lacks.
    if (check->options->is_ogre_dialect)
        return;
    ST_EACH (definition, script->definitions)
        if (!definition->loss)
            check_parts(check, definition);
}

void st_check_script(st_check *check, const char *path) {
    const st_script *script = st_script_read(check->scratch, check->project->files, path);
    check_as_at_start_up(check, script);
    st_check_also(check, ST_TASK_LIBRARY, "");
    ST_EACH (definition, script->definitions)
        check_references(check, definition);
}

void st_check_library(st_check *check, const char *unused) {
    const st_library *library = st_project_library(check->project);
    ST_EACH (script, library->scripts)
        check_as_at_start_up(check, *script);
    ST_EACH (repeat, library->repeats) {
        const st_definition *again = *repeat;
        const st_definition *first = st_definition_of(
            again->is_material ? &library->materials : &library->particles, again->name);
        st_flag(check, again->is_material ? ST_DEFINITION_DUPLICATE : ST_PARTICLE_DUPLICATE,
                (st_at){again->path, .place = again->place}, "\"%s\" is already defined at %s:%u",
                again->name, first->path, first->place.line);
    }
}
