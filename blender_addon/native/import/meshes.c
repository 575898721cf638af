#include "native/import/meshes.h"

#include "base/words.h"
#include "native/convert/lighting.h"
#include "native/convert/meshes.h"
#include "native/convert/uv_maps.h"
#include "native/import/editable.h"
#include "native/import/materials.h"
#include "native/import/rig.h"

static const vec2s *uv_map_of(st_arena *arena, const st_unpacked_mesh *mesh, size_t set) {
    size_t count = 3 * mesh->triangles.triangle_count;
    vec2s *corners = ST_ARRAY(arena, vec2s, count);
    for (size_t i = 0; i < count; i++) {
        vec2s uv = st_uv_set(mesh, set)[mesh->triangles.indices[i]];
        corners[i] = (vec2s){{st_finite_or_zero(uv.x), 1 - st_finite_or_zero(uv.y)}};
    }
    return corners;
}

static void add_corner_data(const st_importer *self, st_blender_mesh *mesh,
                            const st_unpacked_mesh *file) {
    size_t count = mesh->corner_count;
    vec3s *normals = file->normals ? ST_ARRAY(self->arena, vec3s, count) : NULL;
    vec4s *colours = file->colours ? ST_ARRAY(self->arena, vec4s, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        uint32_t vertex = file->triangles.indices[i];
        if (normals && st_finite_or_zero(glms_vec3_norm(file->normals[vertex])) > 0)
            normals[i] = st_to_blender(glms_vec3_normalize(file->normals[vertex]));
        if (colours)
            colours[i] =
                glms_vec4(st_linear_colour(st_finite_vector(glms_vec3(file->colours[vertex])),
                                           self->reply.has_classic_lighting),
                          st_finite_or_zero(file->colours[vertex].w));
    }
    mesh->corner_normals = normals;
    for (size_t set = 0; set < file->uv_sets.count; set++)
        st_add_uv_map(self->arena, mesh, st_uv_map_name(self->arena, set),
                      uv_map_of(self->arena, file, set));
    mesh->corner_colours = colours;
}

// An export would write over the level's own materials with what the import made of them.
static const char *lost_material(const st_importer *self, const char *file, const st_mesh *mesh) {
    bool may_return = st_string_map_get(&self->manifest.files, file);
    ST_EACH (script, st_project_library(self->project)->scripts)
        may_return |= !(*script)->document.is_readable;
    ST_EACH (submesh, mesh->submeshes)
        if (may_return && !st_project_material(self->project, submesh->material) &&
            !st_starts_with(submesh->material, "BaseWhite"))
            return submesh->material;
    return NULL;
}

// Why Blender cannot take the mesh, or NULL.
static const char *excess_of(st_arena *arena, const char *name, const st_mesh *file) {
    st_bounds bounds = file->bounds;
    if (file->submeshes.count > ST_MOST_IMPORTED_SUBMESHES)
        return st_format(arena, st_words("%s is past the limit of %d submeshes"), name,
                         ST_MOST_IMPORTED_SUBMESHES);
    if (file->triangle_count && !(glms_vec3_eqv(st_finite_vector(bounds.min), bounds.min) &&
                                  glms_vec3_eqv(st_finite_vector(bounds.max), bounds.max)))
        return st_format(arena, st_words("%s has a vertex that is too far away for Blender"), name);
    return NULL;
}

const st_mesh *st_import_mesh_file(st_importer *self, const char *name) {
    const char *path = st_project_find(self->project, name);
    const st_mesh *file = path ? st_mesh_read(self->arena, self->arena, &st_disk, path) : NULL;
    if (file && file->document.is_readable)
        return file;
    st_import_warn(self, "%s: %s", name,
                   file ? st_document_trouble(&file->document)
                        : st_words("it is not in the media folder"));
    return NULL;
}

st_maybe_index st_import_sound_mesh(st_importer *self, const char *name, const st_mesh *file) {
    const char *excess = excess_of(self->arena, name, file);
    if (excess) {
        st_import_warn(self, "%s", excess);
        return ST_NONE;
    }
    const char *lost = lost_material(self, name, file);
    if (lost) {
        st_import_warn(self, "%s: no script that can be read defines its material \"%s\"", name,
                       lost);
        return ST_NONE;
    }
    if (st_has_baked_light(self->project, file)) {
        st_import_warn(self, "%s has baked light, and no manifest says what it was made from",
                       name);
        return ST_NONE;
    }
    return st_import_read_mesh(self, name, file);
}

uint32_t st_import_read_mesh(st_importer *self, const char *name, const st_mesh *file) {
    st_arena *arena = self->arena;
    const char *excess = excess_of(arena, name, file);
    if (excess)
        st_fail("%s", excess);
    st_import_warn_of_flaws(self, &file->document);
    st_unpacked_mesh unpacked = st_mesh_unpack(arena, file);
    st_blender_mesh mesh = st_mesh_from_game(
        arena, st_without_suffix(arena, st_without_suffix(arena, name, ".xml"), ".mesh"),
        self->rig_units ? st_import_rig(self, file, &unpacked)
                        : st_editable_triangles(arena, unpacked.triangles));
    mesh.triangle_slots = unpacked.submesh_of;
    mesh.is_imported = true;
    add_corner_data(self, &mesh, &unpacked);
    ST_EACH (submesh, file->submeshes) {
        uint32_t material = st_import_material(self, submesh, &mesh);
        ST_PUSH(arena, mesh.slot_materials, material);
    }
    ST_PUSH(arena, self->reply.snapshot.meshes, mesh);
    return (uint32_t)self->reply.snapshot.meshes.count - 1;
}

static uint32_t add_mesh(st_importer *self, const char *name) {
    const st_mesh *file = st_import_mesh_file(self, name);
    return file ? st_import_sound_mesh(self, name, file) : ST_NONE;
}

uint32_t st_import_mesh(st_importer *self, const char *file) {
    return st_import_once(self, &self->meshes, file, add_mesh);
}

void st_give_mesh(st_imported_object *object, st_maybe_index mesh, const char *file) {
    object->kind = mesh == ST_NONE ? ST_OBJECT_EMPTY : ST_OBJECT_MESH;
    object->data = mesh == ST_NONE ? 0 : mesh;
    object->mesh_file = mesh == ST_NONE ? file : NULL;
}
