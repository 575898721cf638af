// Checks what Python hands over. A crash here would cost a designer unsaved work.
#include "native/bridge/forms.h"
#include "native/convert/slots.h"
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

// The values of a layer for each corner, or NULL if they are not as many as they should be.
static const void *on_corners(st_arena *arena, const st_blender_mesh *mesh, const void *values,
                              size_t count, size_t size, bool is_on_vertices) {
    if (count != (is_on_vertices ? mesh->vertex_count : mesh->corner_count))
        return NULL;
    if (!is_on_vertices)
        return values;
    char *spread = st_alloc(arena, mesh->corner_count + 1, size);
    for (size_t i = 0; i < mesh->corner_count; i++)
        memcpy(spread + i * size, (const char *)values + mesh->corner_vertices[i] * size, size);
    return spread;
}

// Ogre has one colour for each vertex, so each face takes the layer that its material reads.
static const vec4s *merged_colours(st_arena *arena, const st_blender_mesh *mesh) {
    vec4s *colours = ST_ARRAY(arena, vec4s, mesh->corner_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        size_t slot = st_triangle_slot(mesh, i / 3), corner = mesh->triangle_corners[i];
        st_maybe_index layer =
            slot < mesh->slot_colour_layers.count ? mesh->slot_colour_layers.items[slot] : ST_NONE;
        colours[corner] = mesh->colour_layers.items[layer == ST_NONE ? 0 : layer].colours[corner];
    }
    return colours;
}

static const char *validate_mesh(st_arena *arena, st_blender_mesh *mesh) {
    bool is_sound = are_below(mesh->corner_vertices, mesh->corner_count, mesh->vertex_count) &&
                    are_below(mesh->triangle_corners, 3 * mesh->triangle_count, mesh->corner_count);
    ST_EACH (map, mesh->slot_uv_maps)
        is_sound &= is_none_or_below(*map, mesh->uv_maps.count);
    ST_EACH (layer, mesh->slot_colour_layers)
        is_sound &= is_none_or_below(*layer, mesh->colour_layers.count);
    if (!is_sound)
        return OUT_OF_RANGE;
    ST_EACH (it, mesh->uv_maps) {
        it->uvs = on_corners(arena, mesh, it->uvs, it->count, sizeof(vec2s), it->is_on_vertices);
        it->count = mesh->corner_count;
        is_sound &= it->uvs != NULL;
    }
    ST_EACH (it, mesh->colour_layers) {
        it->colours =
            on_corners(arena, mesh, it->colours, it->count, sizeof(vec4s), it->is_on_vertices);
        is_sound &= it->colours != NULL;
    }
    if (!is_sound)
        return "its arrays differ in length";
    if (mesh->colour_layers.count)
        mesh->corner_colours = mesh->colour_layers.count == 1 ? mesh->colour_layers.items->colours
                                                              : merged_colours(arena, mesh);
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

static bool is_sound_rig(const st_blender_rig *rig) {
    bool is_sound = true;
    for (size_t i = 0; i < rig->bones.count; i++)
        is_sound &= rig->bones.items[i].parent == ST_NONE ? !rig->bones.items[i].is_segment
                                                          : rig->bones.items[i].parent < i;
    ST_EACH (clip, rig->clips)
        is_sound &=
            clip->sample_count && clip->frames_per_second > 0 &&
            clip->matrix_numbers == clip->sample_count * rig->bones.count * ST_MATRIX_NUMBERS &&
            clip->value_count == clip->sample_count * rig->channel_count;
    return is_sound;
}

static bool skin_fits(const st_blender_mesh *mesh, const st_blender_rig *rig) {
    const st_blender_skin *skin = mesh->skin;
    bool is_sound = !skin->own_bone || skin->own_bone < rig->bones.count;
    if (skin->weight_counts) {
        size_t total = 0;
        for (size_t i = 0; i < skin->vertex_count; i++)
            total += skin->weight_counts[i];
        is_sound &= skin->vertex_count == mesh->vertex_count && total == skin->weight_count &&
                    (!total || (skin->groups && skin->weights));
    }
    ST_EACH (bone, skin->group_bones)
        is_sound &= is_none_or_below(*bone, rig->bones.count);
    ST_EACH (key, skin->shapes)
        is_sound &=
            key->count == mesh->vertex_count && is_none_or_below(key->channel, rig->channel_count);
    return is_sound;
}

static bool has_bone(const st_blender_rig *rig, uint32_t bone) {
    return bone < rig->bones.count && rig->clips.count == 1 && rig->clips.items->sample_count > 1;
}

static bool skins_fit_rigs(const st_snapshot *snapshot) {
    ST_EACH (mesh, snapshot->meshes)
        if (mesh->skin && (mesh->skin->rig >= snapshot->rigs.count ||
                           !skin_fits(mesh, &snapshot->rigs.items[mesh->skin->rig])))
            return false;
    ST_EACH (object, snapshot->objects)
        ST_EACH (motion, object->motions)
            if (motion->rig >= snapshot->rigs.count ||
                !has_bone(&snapshot->rigs.items[motion->rig], motion->bone))
                return false;
    return true;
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
    is_sound &= skins_fit_rigs(snapshot);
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
           : st_equal(form->name, "Rig")           ? (is_sound_rig(record) ? NULL : OUT_OF_RANGE)
           : st_equal(form->name, "NavmeshRecipe") ? validate_recipe(record)
                                                   : NULL;
}
