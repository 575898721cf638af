// Fit Body, and undoing it.
#include "native/colliders/bodies.h"
#include "files/commit.h"
#include "level/uses.h"
#include "native/export/export.h"

static const char *markup_of(st_arena *arena, const st_entry *element) {
    return element ? st_copy(arena, st_without_returns(arena, element->text)) : "";
}

static void put_bodies(st_fit_reply *reply, const st_export *export, const st_bodies *bodies) {
    st_arena *arena = export->plan->arena;
    st_entries *catalog = st_open_catalog(export->staged, export->project, export->xml);
    ST_EACH (body, *bodies) {
        st_body_change change = {body->name, markup_of(arena, st_entries_find(catalog, body->name)),
                                 st_body_markup(arena, body)};
        ST_PUSH(arena, reply->changes, change);
        st_entries_put(catalog, body->name, change.after);
    }
    st_entries_close(catalog);
}

st_fit_reply st_do_fit_body(st_arena *arena, const st_fit_body_call *call) {
    st_export export = st_export_begin(arena, &call->snapshot, &call->options);
    const char *type = st_copy(arena, st_name_parse(call->name).subject);
    ST_EACH (node, export.plan->nodes)
        if (st_equal((*node)->name, call->name) && st_is_chunk((*node)->object))
            return (st_fit_reply){.description =
                                      st_words("blocks get colliders of their own at each export")};
    const st_catalog *catalog = st_project_catalog(export.project, export.xml);
    if (!catalog->document.is_missing)
        st_document_require(&catalog->document);
    bool is_there = st_catalog_find(catalog, type);
    const char *users = is_there ? st_users_of_body(arena, export.project, export.xml, type) : NULL;
    if (is_there && !call->replaces)
        st_fail("\"%s\" is in the catalog already%s%s: give the object a new type, or tick Replace",
                type, users ? st_words(", and is used by ") : "", users ? users : "");
    st_fit_reply reply = {.users = users};
    st_bodies bodies = st_planned_bodies(export.plan, catalog, call->name);
    ST_EACH (body, bodies)
        if (st_equal(body->name, type))
            reply.description = st_describe_body(arena, body);
    if (!reply.description)
        st_fail("\"%s\" has no faces to fit a body to, or is not exported", call->name);
    put_bodies(&reply, &export, &bodies);
    if (call->options.path)
        st_commit_writes(export.staged, st_only(arena, export.project->layout.media),
                         st_format(arena, st_words("the fitting of %s"), type));
    return reply;
}

st_maybe_string st_do_body_users(st_arena *arena, const st_body_users_call *call) {
    st_project *project = st_project_around(arena, st_scene_path(arena, call->path), NULL);
    return st_users_of_body(arena, project, st_xml_new(arena), call->body_type);
}

// A body that has changed again since is left, and so is one that a level has come to need.
bool st_do_change_bodies(st_arena *arena, const st_change_bodies_call *call) {
    const char *path = st_scene_path(arena, call->path);
    st_lock_media_around(arena, &(st_strings){.items = &path, .count = 1}, NULL);
    st_project *project = st_project_around(arena, path, NULL);
    st_overlay *staged = st_overlay_new(arena, &st_disk);
    st_xml *xml = st_xml_new(arena);
    st_entries *catalog = st_open_catalog(staged, project, xml);
    ST_EACH (change, call->changes)
        if (!st_equal(change->before, change->after) &&
            st_equal(markup_of(arena, st_entries_find(catalog, change->type)), change->before) &&
            (change->after[0] || !st_users_of_body(arena, project, xml, change->type)))
            st_entries_put(catalog, change->type, change->after);
    st_entries_close(catalog);
    st_transaction transaction = {.arena = arena,
                                  .title = st_words("the edit of the catalog by Undo or Redo"),
                                  .roots = st_only(arena, project->layout.media)};
    st_add_writes(&transaction, staged);
    // Where there is no catalog, an export fits every type.
    const char *file = st_project_catalog(project, xml)->document.path;
    if (st_span_is(st_files_read(&staged->files, arena, file), ST_EMPTY_CATALOG))
        st_add_removal(&transaction, file);
    st_committed done = st_commit(&transaction);
    return done.written.count || done.removed.count;
}
