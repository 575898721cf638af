// stvalidate bodies MESH...
#include "edit/bodies.h"
#include "base/path.h"
#include "base/unicode.h"
#include "cli/cli.h"
#include "files/commit.h"
#include "level/uses.h"

static st_body fit_file(const st_invocation *call, const char *path, const char *type) {
    st_arena *arena = call->arena;
    const st_mesh *mesh = st_mesh_read(arena, arena, &st_disk, path);
    st_document_require(&mesh->document);
    if (!mesh->triangle_count)
        st_fail("%s: the mesh has no triangles", path);
    st_triangles triangles = st_mesh_unpack(arena, mesh).triangles;
    return st_fit_body(arena, type, &triangles, call->fit_method, NULL, 0);
}

static void add_body(st_invocation *call, st_overlay *staged, st_xml *xml, const char *path) {
    st_arena *arena = call->arena;
    const char *type =
        call->body_name
            ? call->body_name
            : st_as_one_part(arena, st_without_suffix(arena, st_path_name(path), ".mesh"));
    // Through the staged files, so that it sees the bodies before this one.
    st_project *project = st_project_new(
        arena, &staged->files, st_layout_around(arena, &st_disk, path, call->check.media));
    const st_catalog *catalog = st_project_catalog(project, xml);
    const st_body *old = st_catalog_find(catalog, type);
    st_body body = fit_file(call, path, type);
    const char *line;
    if (old && !call->replaces) {
        line = st_format(arena, "kept \"%s\" (%s); --replace would make it: %s", type,
                         st_describe_body(arena, old), st_describe_body(arena, &body));
    } else {
        st_stage_bodies(staged, project, xml, &body, 1);
        line = st_format(arena, "%s \"%s\" in %s: %s", old ? "replaced" : "added", type,
                         catalog->document.path, st_describe_body(arena, &body));
    }
    const char *users = old && call->replaces ? st_users_of_body(arena, project, xml, type) : NULL;
    if (users)
        line = st_format(arena, "%s; it is used by %s", line, users);
    st_text_format(&call->out, "%s\n", st_printable(arena, st_span_of(line)));
}

int st_command_bodies(st_invocation *call) {
    if (!call->operands.count)
        st_fail("bodies: name a mesh, such as meshes/table.mesh");
    if (call->body_name && (call->operands.count > 1 || !st_is_one_part(call->body_name)))
        st_fail("--name goes with one mesh, and has no - or . in it");
    ST_EACH (path, call->operands)
        st_require_path(*path);
    st_lock_media_around(call->arena, &call->operands, call->check.media);
    st_overlay *staged = st_overlay_new(call->arena, &st_disk);
    st_xml *xml = st_xml_new(call->arena);
    ST_EACH (path, call->operands)
        add_body(call, staged, xml, *path);
    st_commit(call->arena, staged);
    return ST_EXIT_OK;
}
