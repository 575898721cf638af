#include "native/plan/losses.h"

static void note_camera(st_plan *plan, const char *name, const st_model_camera *camera) {
    if (camera->is_shifted)
        st_add_note(plan, name, "its shift is left out: a scene file cannot hold one");
    if (camera->is_panoramic)
        st_add_note(plan, name, "a scene file has no panoramas, so it is a perspective camera");
    if (camera->is_orthographic)
        st_add_note(plan, name, "the loader reads no orthographic size: its view is %.4g m high",
                    2 * camera->half_height * plan->model->metres_per_unit);
}

void st_note_losses(st_plan *plan) {
    const st_model *model = plan->model;
    ST_EACH (node, plan->nodes) {
        const st_model_object *object = (*node)->object;
        if (object->kind == ST_OBJECT_CAMERA)
            note_camera(plan, object->name, &model->cameras.items[object->data]);
        else if (object->kind == ST_OBJECT_LIGHT && !plan->loader.has_shadowless_lights &&
                 model->lights.items[object->data].is_shadowless)
            st_add_note(plan, object->name, "it casts shadows in the game, as every light does");
    }
}
