#include "native/convert/aliases.h"

// Of two aliases with one name, the later counts.
static const char *texture_for(const st_submesh *submesh, const st_texture_unit *unit) {
    const char *texture = NULL;
    ST_EACH (alias, submesh->aliases)
        if (unit->alias[0] && alias->texture[0] && st_equal(alias->name, unit->alias))
            texture = alias->texture;
    return texture;
}

// An import shows only a unit's first file, so the copy has no others.
static st_pass aliased_pass(st_arena *arena, const st_submesh *submesh, const st_pass *pass,
                            st_text *textures) {
    st_pass copy = *pass;
    copy.units = (st_pass){0}.units;
    ST_EACH (unit, pass->units) {
        ST_PUSH(arena, copy.units, *unit);
        const char *texture = texture_for(submesh, unit);
        if (!texture)
            continue;
        st_references files = {0};
        ST_PUSH(arena, files, (st_reference){.name = st_aliased_file(arena, unit, texture)});
        ST_LAST(copy.units)->files = files;
        st_text_format(textures, " (%s=%s)", unit->alias, texture);
    }
    return copy;
}

const st_definition *st_submesh_material(st_arena *arena, st_project *project,
                                         const st_submesh *submesh) {
    const st_definition *found = st_project_material(project, submesh->material);
    if (!found || !submesh->aliases.count)
        return found;
    st_text textures = {.arena = arena};
    st_technique technique = found->technique;
    technique.passes = (st_technique){0}.passes;
    ST_EACH (pass, found->technique.passes)
        ST_PUSH(arena, technique.passes, aliased_pass(arena, submesh, pass, &textures));
    if (!st_text_span(&textures).size)
        return found;
    st_definition *copy = ST_NEW(arena, st_definition);
    *copy = *found;
    copy->name = st_format(arena, "%s%s", found->name, st_copy(arena, st_text_span(&textures)));
    copy->technique = technique;
    copy->look = st_read_look(&(st_techniques){.items = &technique, .count = 1});
    return copy;
}
