// Reads one model, from any folder.
#include "base/path.h"
#include "native/convert/scene_path.h"
#include "native/import/materials.h"
#include "native/import/meshes.h"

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
    st_import_warn_of_materials(&self);
    return self.reply;
}
