// Checks what Python hands over. A crash here would cost a designer unsaved work.
#include "native/bridge/forms.h"
#include "native/bridge/rigs.h"
#include "os/os.h"

#define OUT_OF_RANGE "an index is out of range"

static bool are_below(const uint32_t *indices, size_t count, size_t limit) {
    enum { BLOCK = 16 }; // a loop of known length becomes vector instructions
    uint32_t bound = limit < ST_NONE ? (uint32_t)limit : ST_NONE;
    int is_wrong = 0;
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK)
        for (size_t j = 0; j < BLOCK; j++)
            is_wrong |= indices[i + j] >= bound;
    for (; i < count; i++)
        is_wrong |= indices[i] >= bound;
    return !is_wrong;
}

static bool is_none_or_below(st_maybe_index index, size_t limit) {
    return index == ST_NONE || index < limit;
}

static const char *validate_mesh(st_arena *arena, st_blender_mesh *mesh) {
    if (!are_below(mesh->corner_vertices, mesh->corner_count, mesh->vertex_count) ||
        !are_below(mesh->triangle_corners, 3 * mesh->triangle_count, mesh->corner_count))
        return OUT_OF_RANGE;
    if (mesh->vertex_colours) {
        vec4s *colours = ST_ARRAY(arena, vec4s, mesh->corner_count);
        for (size_t i = 0; i < mesh->corner_count; i++)
            colours[i] = mesh->vertex_colours[mesh->corner_vertices[i]];
        mesh->corner_colours = colours;
    }
    ST_EACH (map, mesh->uv_maps)
        if (map->corner_count != mesh->corner_count)
            return "its arrays differ in length";
    ST_EACH (map, mesh->slot_uv_maps)
        if (!is_none_or_below(*map, mesh->uv_maps.count))
            return OUT_OF_RANGE;
    return NULL;
}

static const char *validate_image(st_arena *arena, st_blender_image *image) {
    enum { LONGEST_SIDE = 16384 };
    if (image->width > LONGEST_SIDE || image->height > LONGEST_SIDE)
        return st_format(arena, "it is past the limit of %d pixels along a side", LONGEST_SIDE);
    if (image->pixels && image->pixel_count != (size_t)image->width * image->height)
        return "its pixels do not match its size";
    image->source = st_os_path(arena, image->source);
    image->pixels = image->pixel_count ? image->pixels : NULL;
    return NULL;
}

static const char *validate_snapshot(const st_snapshot *snapshot) {
    bool is_sound = true;
    ST_EACH (material, snapshot->materials)
        is_sound &= is_none_or_below(material->image, snapshot->images.count) &&
                    is_none_or_below(material->glow_image, snapshot->images.count);
    ST_EACH (material, snapshot->materials)
        is_sound &= !material->maps ||
                    (is_none_or_below(material->maps->normal_image, snapshot->images.count) &&
                     is_none_or_below(material->maps->gloss_image, snapshot->images.count));
    ST_EACH (mesh, snapshot->meshes)
        ST_EACH (material, mesh->slot_materials)
            is_sound &= is_none_or_below(*material, snapshot->materials.count);
    is_sound &= st_skins_fit_rigs(snapshot);
    const size_t counts[] = {[ST_OBJECT_EMPTY] = 1,
                             [ST_OBJECT_MESH] = snapshot->meshes.count,
                             [ST_OBJECT_LIGHT] = snapshot->lights.count,
                             [ST_OBJECT_CAMERA] = snapshot->cameras.count,
                             [ST_OBJECT_INSTANCER] = 1};
    ST_EACH (object, snapshot->objects)
        is_sound &= object->data < counts[object->kind] &&
                    is_none_or_below(object->parent, snapshot->objects.count);
    return is_sound ? NULL : OUT_OF_RANGE;
}

static const char *validate_recipe(st_navmesh_recipe *recipe) {
    const float largest_agent = 10, largest_cell = 2;
    recipe->agent_radius = glm_clamp(recipe->agent_radius, 0, largest_agent);
    recipe->agent_height = glm_clamp(recipe->agent_height, 0, largest_agent);
    recipe->cell_size = glm_clamp(recipe->cell_size, 0, largest_cell);
    return NULL;
}

const char *st_validate_record(st_arena *arena, const st_form *form, void *record) {
    return st_equal(form->name, "Mesh")            ? validate_mesh(arena, record)
           : st_equal(form->name, "Image")         ? validate_image(arena, record)
           : st_equal(form->name, "Snapshot")      ? validate_snapshot(record)
           : st_equal(form->name, "Rig")           ? (st_is_sound_rig(record) ? NULL : OUT_OF_RANGE)
           : st_equal(form->name, "NavmeshRecipe") ? validate_recipe(record)
                                                   : NULL;
}
