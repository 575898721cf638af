// Reads one model, from any folder.
#include "base/path.h"
#include "native/convert/scene_path.h"
#include "native/import/pieces.h"

static void warn_of_materials(st_importer *self) {
    const st_library *library = st_project_library(self->project);
    ST_EACH (material, self->reply.snapshot.materials)
        if (!st_definition_of(&library->materials, material->name) &&
            !st_starts_with(material->name, "BaseWhite"))
            st_import_warn(self, "no script near the mesh defines \"%s\", so it is plain white",
                           material->name);
}

st_import_reply st_do_import_model(st_arena *arena, const st_import_model_call *call) {
    const char *path = st_scene_path(arena, call->path);
    const st_mesh *file = st_mesh_read(arena, arena, &st_disk, path);
    if (!file->document.is_readable)
        st_fail("%s", st_first_flaw(arena, &file->document));
    st_importer self = {.arena = arena,
                        .project = st_ogre_project_around(arena, path),
                        .reply.has_classic_lighting = call->has_classic_lighting,
                        .rig_units = &call->units};
    st_import_read_mesh(&self, st_path_name(path), file);
    if (!file->triangle_count)
        st_import_warn(&self, "%s has no faces", st_path_name(path));
    warn_of_materials(&self);
    return self.reply;
}
