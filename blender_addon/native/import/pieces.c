#include "native/import/pieces.h"

#include "base/path.h"
#include "base/words.h"
#include "geometry/topology.h"
#include "native/convert/lighting.h"
#include "native/convert/looks.h"
#include "native/convert/meshes.h"
#include "native/import/rig.h"

void st_import_warn(st_importer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = st_vformat(self->arena, st_words(format), arguments);
    va_end(arguments);
    ST_PUSH(self->arena, self->reply.warnings, text);
}

const char *st_first_flaw(st_arena *arena, const st_document *document) {
    const char *name = st_path_name(document->path), *trouble = st_document_trouble(document);
    uint32_t line = document->flaws.count ? document->flaws.items->place.line : 0;
    return line ? st_format(arena, st_words("%s, line %u: %s"), name, line, trouble)
                : st_format(arena, "%s: %s", name, trouble);
}

void st_import_warn_of_flaws(st_importer *self, const st_document *document) {
    if (document->flaw_count || !document->is_readable)
        st_import_warn(self, "%s", st_first_flaw(self->arena, document));
}

static uint32_t once(st_importer *self, st_map *numbers, const char *name,
                     uint32_t (*add)(st_importer *self, const char *name)) {
    const uint32_t *known = st_map_get(numbers, st_span_of(name));
    if (known)
        return *known;
    uint32_t *number = st_map_ensure(self->arena, numbers, st_span_of(name), sizeof *number);
    return *number = add(self, name);
}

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
    return texture ? once(self, &self->images, texture, add_image) : ST_NONE;
}

static uint32_t add_material(st_importer *self, const char *name) {
    const st_definition *found =
        st_definition_of(&st_project_library(self->project)->materials, name);
    st_look look = found ? found->look : st_plain_look();
    st_blender_material material =
        st_material_of(self->arena, &look, self->reply.has_classic_lighting);
    material.name = name;
    if (look.texture)
        material.image = once(self, &self->images, look.texture, add_image);
    if (look.glow_texture)
        material.glow_image = once(self, &self->images, look.glow_texture, add_image);
    st_maybe_index normals = image_for(self, look.normal_texture);
    material.maps = st_maps_of(self->arena, &look, normals, image_for(self, look.gloss_texture));
    ST_PUSH(self->arena, self->reply.snapshot.materials, material);
    return (uint32_t)self->reply.snapshot.materials.count - 1;
}

const vec2s *st_corner_uvs(st_arena *arena, const st_unpacked_mesh *mesh, const vec2s *uvs) {
    size_t count = 3 * mesh->triangles.triangle_count;
    vec2s *corners = ST_ARRAY(arena, vec2s, count);
    for (size_t i = 0; i < count; i++) {
        vec2s uv = uvs[mesh->triangles.indices[i]];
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
            colours[i] = glms_vec4(st_linear_colour(glms_vec3(file->colours[vertex]),
                                                    self->reply.has_classic_lighting),
                                   file->colours[vertex].w);
    }
    mesh->corner_normals = normals;
    mesh->corner_uvs = file->uvs ? st_corner_uvs(self->arena, file, file->uvs) : NULL;
    mesh->corner_colours = colours;
}

// An export would write over the level's own materials with what the import made of them.
static const char *lost_material(const st_importer *self, const char *file, const st_mesh *mesh) {
    const st_library *library = st_project_library(self->project);
    bool may_return = st_recorded(self->record, "files", file);
    ST_EACH (script, library->scripts)
        may_return |= !(*script)->document.is_readable;
    ST_EACH (submesh, mesh->submeshes)
        if (may_return && !st_definition_of(&library->materials, submesh->material) &&
            !st_starts_with(submesh->material, "BaseWhite"))
            return submesh->material;
    return NULL;
}

static uint32_t add_mesh(st_importer *self, const char *name) {
    st_arena *arena = self->arena;
    const char *path = st_project_find(self->project, name);
    const st_mesh *file = path ? st_mesh_read(arena, arena, &st_disk, path) : NULL;
    if (!file || !file->document.is_readable) {
        st_import_warn(self, "%s: %s", name,
                       file ? st_document_trouble(&file->document)
                            : st_words("it is not in the media folder"));
        return ST_NONE;
    }
    const char *lost = lost_material(self, name, file);
    if (lost) {
        st_import_warn(self, "%s: no script that can be read defines its material \"%s\"", name,
                       lost);
        return ST_NONE;
    }
    if (st_has_baked_light(self->project, file)) {
        st_import_warn(self, "%s has baked light, and no record says what it was made from", name);
        return ST_NONE;
    }
    return st_import_read_mesh(self, name, file);
}

uint32_t st_import_read_mesh(st_importer *self, const char *name, const st_mesh *file) {
    st_arena *arena = self->arena;
    st_import_warn_of_flaws(self, &file->document);
    st_unpacked_mesh unpacked = st_mesh_unpack(arena, file);
    st_blender_mesh mesh = st_mesh_from_game(
        arena, st_without_suffix(arena, st_without_suffix(arena, name, ".xml"), ".mesh"),
        self->rig_units ? st_import_rig(self, file, &unpacked)
                        : st_weld_editable(arena, unpacked.triangles));
    mesh.triangle_slots = unpacked.submesh_of;
    mesh.is_imported = true;
    add_corner_data(self, &mesh, &unpacked);
    ST_EACH (submesh, file->submeshes) {
        uint32_t material = once(self, &self->materials, submesh->material, add_material);
        ST_PUSH(arena, mesh.slot_materials, material);
    }
    ST_PUSH(arena, self->reply.snapshot.meshes, mesh);
    return (uint32_t)self->reply.snapshot.meshes.count - 1;
}

uint32_t st_import_mesh(st_importer *self, const char *file) {
    const char *unlit = st_recorded(self->record, "unlit", file);
    return once(self, &self->meshes, unlit ? unlit : file, add_mesh);
}
