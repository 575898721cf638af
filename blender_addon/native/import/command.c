// Tells what kind of file an import is given, and has it read.
#include "base/path.h"
#include "native/convert/scene_path.h"
#include "native/import/materials.h"
#include "native/import/meshes.h"
#include "native/import/readers.h"
#include "native/import/skeletons.h"

static void import_model(st_importer *self, const char *path) {
    const st_mesh *file = st_mesh_read(self->arena, self->arena, &st_disk, path);
    if (!file->document.is_readable)
        st_fail("%s", st_first_flaw(self->arena, &file->document));
    self->project = st_ogre_project_around(self->arena, path);
    uint32_t mesh = st_import_read_mesh(self, st_path_name(path), file);
    ST_PUSH(self->arena, self->reply.objects,
            (st_imported_object){.name = self->reply.snapshot.meshes.items[mesh].name,
                                 .world = glms_mat4_identity(),
                                 .kind = ST_OBJECT_MESH,
                                 .data = mesh,
                                 .parent = ST_NONE});
    if (!file->triangle_count)
        st_import_warn(self, "%s has no faces", st_path_name(path));
}

static st_target_name target_of(st_arena *arena, const char *path) {
    const char *name = st_without_suffix(arena, st_folded(arena, path).data, ".xml");
    if (st_ends_with(name, ".skeleton"))
        st_fail("%s is a skeleton: import its mesh, which brings it along", st_path_name(path));
    if (st_ends_with(name, ".mesh"))
        return ST_MODEL_TARGET;
    if (st_ends_with(name, ".scene"))
        return ST_OGRE_SCENE_TARGET;
    const st_document *read = &st_scene_read(st_xml_new(arena), arena, &st_disk, path)->document;
    bool is_nested = st_file_kind_of(path) != ST_SCENE_FILE && read->count_of[ST_FLAW_NESTED_NODE];
    return is_nested || read->count_of[ST_FLAW_DIALECT] ? ST_OGRE_SCENE_TARGET : ST_LEVEL_TARGET;
}

st_import_reply st_do_import_file(st_arena *arena, const st_import_file_call *call) {
    const char *path = st_scene_path(arena, call->path);
    st_importer self = {.arena = arena, .reply.has_classic_lighting = call->has_classic_lighting};
    if (call->body_type) {
        st_import_body(&self, path, call->body_type);
        return self.reply;
    }
    const st_target *target = &st_targets[target_of(arena, path)];
    self.reply.target = *target;
    self.has_own_scene = call->own_units && !target->is_one_mesh;
    if (target->has_animation)
        self.rig_units = self.has_own_scene ? call->own_units : &call->units;
    if (target->is_one_mesh)
        import_model(&self, path);
    else if (target->is_level)
        st_import_level(&self, path);
    else
        st_import_ogre_scene(&self, path);
    st_import_warn_of_materials(&self);
    st_import_armatures(&self);
    return self.reply;
}
