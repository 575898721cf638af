#include "native/plan/losses.h"

static void note_camera(st_plan *plan, const char *name, const st_blender_camera *camera) {
    if (camera->is_shifted)
        st_add_note(plan, name, "its shift is left out: a scene file cannot hold one");
    if (camera->is_panoramic)
        st_add_note(plan, name, "a scene file has no panoramas, so it is a perspective camera");
    if (camera->is_orthographic)
        st_add_note(plan, name, "the loader reads no orthographic size: its view is %.4g m high",
                    2 * camera->half_height * plan->snapshot->metres_per_unit);
}

void st_note_losses(st_plan *plan) {
    const st_snapshot *snapshot = plan->snapshot;
    ST_EACH (node, plan->nodes) {
        const st_blender_object *object = (*node)->object;
        if (object->kind == ST_OBJECT_CAMERA)
            note_camera(plan, object->name, &snapshot->cameras.items[object->data]);
        else if (object->kind == ST_OBJECT_LIGHT && !plan->target->has_shadowless_lights &&
                 snapshot->lights.items[object->data].is_shadowless)
            st_add_note(plan, object->name, "it casts shadows in the game, as every light does");
    }
}
