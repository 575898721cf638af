// bodyCatalog.xml itself.
#include "rules/families.h"

static bool has_square_axes(const st_shape *shape) {
    mat3s products = glms_mat3_mul(glms_mat3_transpose(shape->axes), shape->axes);
    for (int i = 0; i < 9; i++)
        if (fabsf(products.raw[i / 3][i % 3] - (i % 4 == 0 ? 1.0F : 0.0F)) > 0.05F)
            return false;
    return true;
}

static const char *fault_of(const st_shape *shape) {
    if (shape->kind == ST_PLANE)
        return glms_vec3_norm2(shape->axes.col[1]) > 0 ? NULL : "has a normal of zero";
    if (glms_vec3_min(shape->extent) < 0)
        return shape->kind == ST_AABB ? "has its minPos above its maxPos" : "has a negative size";
    if (glms_vec3_max(shape->extent) == 0)
        return "has no size";
    return has_square_axes(shape) ? NULL : "has axes that are not of length 1 and at right angles";
}

static void check_body(st_check *check, const st_catalog *catalog, const st_body *body) {
    st_at at = {catalog->document.path, body->place, .node = body->name};
    const st_body *used = st_catalog_find(catalog, body->name);
    if (body->is_flawed)
        return;
    if (used != body)
        st_flag(check, ST_BODY_DUPLICATE, at, "the body \"%s\" is defined again on line %u",
                body->name, used->place.line);
    if (!st_is_one_part(body->name))
        st_flag(check, ST_BODY_UNUSABLE, at,
                "no entity can be of type \"%s\", since names are split at - and .", body->name);
    else if (!body->shapes.count)
        st_flag(check, ST_BODY_UNUSABLE, at, "the body \"%s\" has no shapes", body->name);
    ST_EACH (shape, body->shapes)
        if (fault_of(shape))
            st_flag(check, ST_SHAPE_INVALID, at, "the %s of \"%s\" %s", st_shape_names[shape->kind],
                    body->name, fault_of(shape));
}

void st_check_catalog(st_check *check, const char *path) {
    const st_catalog *catalog = st_project_catalog(check->project, check->xml);
    if (catalog->document.is_missing)
        st_flag(check, ST_CATALOG_MISSING, (st_at){.file = path}, "there is no " ST_CATALOG_FILE);
    st_check_document(check, &catalog->document);
    ST_EACH (body, catalog->bodies)
        check_body(check, catalog, *body);
}
