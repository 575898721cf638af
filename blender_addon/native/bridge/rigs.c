#include "native/bridge/rigs.h"

bool st_is_sound_rig(const st_blender_rig *rig) {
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

static bool fits(const st_blender_mesh *mesh, const st_blender_rig *rig) {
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
        is_sound &= *bone == ST_NONE || *bone < rig->bones.count;
    ST_EACH (key, skin->shapes)
        is_sound &= key->count == mesh->vertex_count &&
                    (key->channel == ST_NONE || key->channel < rig->channel_count);
    return is_sound;
}

static bool has_bone(const st_blender_rig *rig, uint32_t bone) {
    return bone < rig->bones.count && rig->clips.count == 1 && rig->clips.items->sample_count > 1;
}

bool st_skins_fit_rigs(const st_snapshot *snapshot) {
    ST_EACH (mesh, snapshot->meshes)
        if (mesh->skin && (mesh->skin->rig >= snapshot->rigs.count ||
                           !fits(mesh, &snapshot->rigs.items[mesh->skin->rig])))
            return false;
    ST_EACH (object, snapshot->objects)
        if (object->extras)
            ST_EACH (motion, object->extras->motions)
                if (motion->rig >= snapshot->rigs.count ||
                    !has_bone(&snapshot->rigs.items[motion->rig], motion->bone))
                    return false;
    return true;
}
