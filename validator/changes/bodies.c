#include "changes/bodies.h"

#include "game/floors.h"

st_fit_method st_method_for(const char *name, st_bounds mesh, st_fit_method method,
                            const st_transform *use) {
    vec3s size = st_bounds_size(mesh);
    // A flat mesh that is stood on its edge is a wall.
    bool is_upright = !use || glms_quat_rotatev(use->rotation, GLMS_YUP).y > 0.7F;
    return method == ST_FIT_BEST && is_upright &&
                   st_looks_like_floor(name, use ? glms_vec3_mul(size, use->scale) : size)
               ? ST_FIT_PLANE
               : method;
}

st_body st_fit_body(st_arena *arena, const char *name, const st_triangles *mesh,
                    st_fit_method method, const st_transform *uses, size_t use_count) {
    method = st_method_for(name, st_bounds_of(mesh->vertices, mesh->vertex_count), method,
                           use_count ? uses : NULL);
    st_body body = {.name = name, .is_obstacle = method != ST_FIT_PLANE};
    ST_PUSH(arena, body.shapes, st_fit_shape(arena, mesh, method, uses, use_count));
    return body;
}

const char *st_describe_body(st_arena *arena, const st_body *body) {
    const char *type = body->is_obstacle ? st_words("obstacle") : st_words("floor");
    const st_shape *shape = body->shapes.items;
    if (body->shapes.count != 1)
        return st_format(arena, st_words("%s, %zu shapes"), type, body->shapes.count);
    if (shape->kind == ST_PLANE)
        return st_format(arena, st_words("%s, plane"), type);
    if (shape->kind == ST_SPHERE)
        return st_format(arena, st_words("%s, sphere of radius %.3g m"), type, shape->extent.x);
    return st_format(arena, st_words("%s, %sbox %.3g x %.3g x %.3g m"), type,
                     shape->axes.m00 < 1 || shape->axes.m11 < 1 ? st_words("oriented ") : "",
                     ST_XYZ(glms_vec3_scale(shape->extent, 2)));
}

const st_list_format st_catalog_format = {
    .root = "bodies", .tag = "body", .key = "name", .is_sorted = true};

st_entries *st_open_catalog(st_overlay *staged, st_project *project, st_xml *xml) {
    const char *path = st_project_catalog(project, xml)->document.path;
    if (!staged->files.exists(&staged->files, path))
        st_overlay_put(staged, path, st_span_of(ST_EMPTY_CATALOG));
    return st_entries_open(staged, xml, path, st_catalog_format);
}

void st_stage_bodies(st_overlay *staged, st_project *project, st_xml *xml, const st_body *bodies,
                     size_t count) {
    st_entries *catalog = st_open_catalog(staged, project, xml);
    for (size_t i = 0; i < count; i++)
        st_entries_put(catalog, bodies[i].name, st_body_markup(staged->arena, &bodies[i]));
    st_entries_close(catalog);
}
