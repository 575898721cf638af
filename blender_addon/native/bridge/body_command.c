// Fit Body.
#include "native/bridge/commands.h"
#include "native/bridge/take_model.h"
#include "native/export/bodies.h"
#include "write/commit.h"

void st_serve_fit_body(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    const st_model *model = st_take_model(arena, arguments);
    st_export export = st_export_begin(arena, model, st_take_options(arena, arguments));
    const char *object = st_take_text(arguments),
               *type = st_copy(arena, st_name_parse(object).subject);
    ST_EACH (node, export.plan->nodes)
        if (st_equal((*node)->name, object) && st_is_chunk((*node)->object)) {
            st_json_string(arena, reply->root, "description",
                           "blocks get colliders of their own at each export");
            return;
        }
    const st_catalog *catalog = st_project_catalog(export.project, export.xml);
    if (!st_take_flag(arguments) && st_catalog_find(catalog, type))
        st_fail("\"%s\" is in the catalog already, and other levels may use it: give the object a "
                "new type, or tick Replace",
                type);
    st_bodies bodies = st_planned_bodies(export.plan, catalog, object);
    const st_body *fitted = NULL;
    ST_EACH (body, bodies)
        if (st_equal(body->name, type))
            fitted = body;
    if (!fitted)
        st_fail("\"%s\" has no faces to fit a body to, or is not exported", object);
    st_stage_bodies(export.staged, export.project, export.xml, bodies.items, bodies.count);
    if (export.plan->options->path)
        st_commit(arena, export.staged);
    st_json_string(arena, reply->root, "description", st_describe_body(arena, fitted));
}
