#include "native/import/materials.h"

#include "native/convert/looks.h"

// One that is missing keeps its place, and shows once it is back.
static uint32_t add_image(st_importer *self, const char *name) {
    const char *path = st_project_find(self->project, name);
    if (!path) {
        st_import_warn(self, "the texture %s is not in the media folder", name);
        path = st_format(self->arena, "%s/textures/%s", self->project->layout.media, name);
    }
    ST_PUSH(self->arena, self->reply.snapshot.images, (st_blender_image){name, .source = path});
    return (uint32_t)self->reply.snapshot.images.count - 1;
}

static st_maybe_index image_for(st_importer *self, const char *texture) {
    return texture ? st_import_once(self, &self->images, texture, add_image) : ST_NONE;
}

static uint32_t add_material(st_importer *self, const char *name) {
    const st_definition *found =
        st_definition_of(&st_project_library(self->project)->materials, name);
    st_look look = found ? found->look : st_plain_look();
    st_blender_material material =
        st_material_of(self->arena, &look, self->reply.has_classic_lighting);
    material.name = name;
    if (look.texture)
        material.image = st_import_once(self, &self->images, look.texture, add_image);
    if (look.glow_texture)
        material.glow_image = st_import_once(self, &self->images, look.glow_texture, add_image);
    st_maybe_index normals = image_for(self, look.normal_texture);
    material.maps = st_maps_of(self->arena, &look, normals, image_for(self, look.gloss_texture));
    ST_PUSH(self->arena, self->reply.snapshot.materials, material);
    return (uint32_t)self->reply.snapshot.materials.count - 1;
}

uint32_t st_import_material(st_importer *self, const char *name) {
    return st_import_once(self, &self->materials, name, add_material);
}

void st_import_warn_of_materials(st_importer *self) {
    ST_EACH (material, self->reply.snapshot.materials)
        if (material->name[0] && !st_is_builtin_material(material->name) &&
            !st_definition_of(&st_project_library(self->project)->materials, material->name))
            st_import_warn(self, "no script near the mesh defines \"%s\", so it is plain white",
                           material->name);
}
