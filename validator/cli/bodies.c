// stvalidate bodies MESH...
#include "changes/bodies.h"
#include "base/path.h"
#include "changes/fix/mended_files.h"
#include "cli/cli.h"
#include "files/commit.h"
#include "level/uses.h"

// What is asked of one catalog. Each is read and written once, however many meshes there are.
typedef struct {
    st_project *project;
    st_map fitted;    // by type, the latest of those to be written
    st_strings types; // of those, each once
    st_strings replaced;
    st_map users; // of the replaced, by type
} catalog_change;

typedef struct {
    catalog_change *change;
    const st_body *old;
    st_body body;
} fitting;

typedef struct {
    st_invocation *call;
    st_xml *xml;
    st_map by_real_path;
    ST_LIST(catalog_change *) changes;
} job;

static st_body fit_file(const st_invocation *call, const char *path, const char *type) {
    st_arena *scratch = st_subarena(call->arena);
    const st_mesh *mesh = st_mesh_read(scratch, scratch, &st_disk, path);
    st_document_require(&mesh->document);
    if (!mesh->triangle_count)
        st_fail("%s: the mesh has no triangles", path);
    st_triangles triangles = st_mesh_unpack(scratch, mesh).triangles;
    st_body fitted = st_fit_body(scratch, type, &triangles, call->fit_method, NULL, 0),
            kept = {.name = type, .is_obstacle = fitted.is_obstacle};
    ST_EACH (shape, fitted.shapes)
        ST_PUSH(call->arena, kept.shapes, *shape);
    st_arena_clear(scratch);
    return kept;
}

static catalog_change *change_around(job *self, const char *path) {
    st_arena *arena = self->call->arena;
    st_layout layout = st_layout_around(arena, &st_disk, path, self->call->check.media);
    const char *real = st_real_path(arena, st_path_join(arena, layout.levels, ST_CATALOG_FILE));
    catalog_change *change =
        st_map_ensure(arena, &self->by_real_path, st_span_of(real), sizeof *change);
    if (!change->project) {
        change->project = st_project_new(arena, &st_disk, layout);
        ST_PUSH(arena, self->changes, change);
    }
    return change;
}

static void fit(job *self, const char *path, fitting *made) {
    const st_invocation *call = self->call;
    st_arena *arena = call->arena;
    const char *type =
        call->body_name
            ? call->body_name
            : st_as_one_part(arena, st_without_suffix(arena, st_path_name(path), ".mesh"));
    catalog_change *change = change_around(self, path);
    const st_body *earlier = st_map_get(&change->fitted, st_span_of(type)),
                  *listed = st_catalog_find(st_project_catalog(change->project, self->xml), type);
    *made = (fitting){change, earlier ? earlier : listed, fit_file(call, path, type)};
    if (made->old && !call->replaces)
        return;
    *st_map_slot(arena, &change->fitted, st_span_of(type)) = &made->body;
    if (!earlier)
        ST_PUSH(arena, change->types, type);
    if (made->old)
        ST_PUSH(arena, change->replaced, type);
}

static void stage(st_overlay *staged, st_xml *xml, catalog_change *change) {
    ST_LIST(st_body) bodies = {0};
    ST_EACH (type, change->types)
        ST_PUSH(staged->arena, bodies, *(st_body *)st_map_get(&change->fitted, st_span_of(*type)));
    if (bodies.count)
        st_stage_bodies(staged, change->project, xml, bodies.items, bodies.count);
    change->users = st_users_of_bodies(staged->arena, change->project, xml, &change->replaced);
}

static void say(const job *self, const fitting *made) {
    st_arena *arena = self->call->arena;
    const char *type = made->body.name, *described = st_describe_body(arena, &made->body), *line;
    if (made->old && !self->call->replaces)
        line = st_format(arena, "kept \"%s\" (%s); --replace would make it: %s", type,
                         st_describe_body(arena, made->old), described);
    else
        line = st_format(arena, "%s \"%s\" in %s: %s", made->old ? "replaced" : "added", type,
                         st_project_catalog(made->change->project, self->xml)->document.path,
                         described);
    const char *users = made->old ? st_map_get(&made->change->users, st_span_of(type)) : NULL;
    st_say(self->call, "%s%s%s", line, users ? "; it is used by " : "", users ? users : "");
}

int st_command_bodies(st_invocation *call) {
    if (!call->operands.count)
        st_fail("bodies: name a mesh, such as meshes/table.mesh");
    if (call->body_name && (call->operands.count > 1 || !st_is_one_part(call->body_name)))
        st_fail("--name goes with one mesh, and has no - or . in it");
    ST_EACH (path, call->operands)
        st_require_path(*path);
    st_strings roots = st_lock_media_around(call->arena, &call->operands, call->check.media);
    st_overlay *staged = st_overlay_new(call->arena, &st_disk);
    job self = {.call = call, .xml = st_xml_new(call->arena)};
    fitting *all = ST_ARRAY(call->arena, fitting, call->operands.count);
    for (size_t i = 0; i < call->operands.count; i++)
        fit(&self, call->operands.items[i], &all[i]);
    ST_EACH (change, self.changes)
        stage(staged, self.xml, *change);
    for (size_t i = 0; i < call->operands.count; i++)
        say(&self, &all[i]);
    st_commit_writes(staged, roots, "the fitting of bodies");
    return ST_EXIT_OK;
}
