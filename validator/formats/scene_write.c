// Writes the game's dialect.
#include "formats/draft_markup.h"

static void write_camera(st_scene_writer *writer, const st_draft_node *node) {
    const st_camera *camera = node->camera;
    st_attribute(st_write_line(writer, "<camera"), "name", node->name);
    st_number_attribute(&writer->out, "fov", camera->fov);
    st_attribute(&writer->out, "projectionType", st_projection_name(camera));
    st_write_enter(writer);
    st_write_numbers(writer, "<clipping", (const char *[]){"nearPlaneDist", "farPlaneDist", NULL},
                     (float[]){camera->near, camera->far});
    st_write_leave(writer, "</camera>\n");
}

static void write_node(st_scene_writer *writer, const st_draft_node *node) {
    st_attribute(st_write_line(writer, "<node"), "name", node->name);
    st_write_enter(writer);
    st_vector_element(st_write_line(writer, ""), "<position", "xyz", node->transform.position);
    st_write_numbers(writer, "<quaternion", (const char *[]){"x", "y", "z", "w", NULL},
                     node->transform.rotation.raw);
    st_vector_element(st_write_line(writer, ""), "<scale", "xyz", node->transform.scale);
    st_write_light(writer, node, st_light_type_names);
    if (node->camera)
        write_camera(writer, node);
    st_write_entity(writer, node);
    st_write_user_data(writer, node);
    st_write_leave(writer, "</node>\n");
}

st_span st_write_scene(st_arena *arena, const st_draft *draft) {
    return st_write_draft(arena, draft, "1.0.0", write_node);
}
