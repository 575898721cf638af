// Fit Body, and undoing it.
#include "files/commit.h"
#include "level/uses.h"
#include "native/bridge/commands.h"
#include "native/bridge/take_model.h"
#include "native/colliders/bodies.h"

static const char *markup_of(st_arena *arena, const st_element *element) {
    return element ? st_copy(arena, st_without_returns(arena, element->text)) : "";
}

// Replies with each type's name, and its markup before and after, for undoing it.
static void put_bodies(st_reply *reply, const st_export *export, const st_bodies *bodies) {
    st_splicer *catalog = st_splice_catalog(export->staged, export->project, export->xml);
    cJSON *changes = st_json_array(reply->root, "changes");
    ST_EACH (body, *bodies) {
        const char *change[] = {body->name,
                                markup_of(reply->arena, st_splicer_find(catalog, body->name)),
                                st_body_markup(reply->arena, body)};
        st_reply_strings(reply, changes, NULL,
                         &(st_strings){.items = change, .count = ST_COUNT(change)});
        st_put_body(catalog, body->name, change[2]);
    }
    st_splicer_close(catalog);
}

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
    if (!catalog->document.is_missing)
        st_document_require(&catalog->document);
    bool is_there = st_catalog_find(catalog, type);
    const char *users = is_there ? st_users_of_body(arena, export.project, export.xml, type) : NULL;
    if (!st_take_flag(arguments) && is_there)
        st_fail("\"%s\" is in the catalog already%s%s: give the object a new type, or tick Replace",
                type, users ? ", and is used by " : "", users ? users : "");
    st_json_string(arena, reply->root, "users", users);
    st_bodies bodies = st_planned_bodies(export.plan, catalog, object);
    const st_body *fitted = NULL;
    ST_EACH (body, bodies)
        if (st_equal(body->name, type))
            fitted = body;
    if (!fitted)
        st_fail("\"%s\" has no faces to fit a body to, or is not exported", object);
    put_bodies(reply, &export, &bodies);
    if (export.plan->options->path)
        st_commit(arena, export.staged);
    st_json_string(arena, reply->root, "description", st_describe_body(arena, fitted));
}

void st_serve_body_users(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    st_project *project =
        st_project_around(arena, st_scene_path(arena, st_take_optional_text(arguments)), NULL);
    st_json_string(arena, reply->root, "users",
                   st_users_of_body(arena, project, st_xml_new(arena), st_take_text(arguments)));
}

// A body that has changed again since is left, and so is one that a level has come to need.
void st_serve_swap_bodies(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    const char *path = st_scene_path(arena, st_take_text(arguments));
    st_lock_media_around(arena, &(st_strings){.items = &path, .count = 1}, NULL);
    st_project *project = st_project_around(arena, path, NULL);
    st_overlay *staged = st_overlay_new(arena, &st_disk);
    st_xml *xml = st_xml_new(arena);
    st_splicer *catalog = st_splice_catalog(staged, project, xml);
    for (st_fields changes = st_take_list(arguments); changes.left;) {
        st_fields change = st_take_list(&changes);
        const char *type = st_take_text(&change), *from = st_take_text(&change),
                   *to = st_take_text(&change);
        if (!st_equal(from, to) &&
            st_equal(markup_of(arena, st_splicer_find(catalog, type)), from) &&
            (to[0] || !st_users_of_body(arena, project, xml, type)))
            st_put_body(catalog, type, to);
    }
    st_splicer_close(catalog);
    st_commit(arena, staged);
    // Where there is no catalog, an export fits every type.
    const char *file = st_project_catalog(project, xml)->document.path;
    if (st_span_is(st_files_read(&st_disk, arena, file), ST_EMPTY_CATALOG))
        st_os_remove(file);
}
