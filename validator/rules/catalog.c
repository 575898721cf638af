// bodyCatalog.xml itself.
#include "rules/families.h"

static bool are_same(st_arena *arena, const st_body *a, const st_body *b) {
    return st_equal(st_body_markup(arena, a), st_body_markup(arena, b));
}

static void check_body(st_check *check, const st_catalog *catalog, const st_body *body) {
    st_at at = {.file = catalog->document.path, .place = body->place, .node = body->name};
    const st_body *used = st_catalog_find(catalog, body->name);
    if (body->is_flawed)
        return;
    if (used != body)
        st_flag(check, are_same(check->scratch, body, used) ? ST_BODY_DUPLICATE : ST_BODY_CONFLICT,
                at, "the body \"%s\" is defined again%s", body->name,
                st_line_note(check, used->place.line));
    if (!st_is_one_part(body->name))
        st_flag(check, ST_BODY_UNUSABLE, at,
                "no entity can be of type \"%s\", since names are split at - and .", body->name);
    else if (!body->shapes.count)
        st_flag(check, ST_BODY_UNUSABLE, at, "the body \"%s\" has no shapes", body->name);
}

void st_check_catalog(st_check *check, const char *path) {
    const st_catalog *catalog = st_project_catalog(check->project, check->xml);
    if (catalog->document.is_missing)
        st_flag(check, ST_CATALOG_MISSING, (st_at){.file = path}, "there is no " ST_CATALOG_FILE);
    st_check_document(check, &catalog->document);
    ST_EACH (body, catalog->bodies)
        check_body(check, catalog, *body);
}
