// Writes DotScene 1.1, in the order that its DTD asks for.
#include "formats/draft_markup.h"

static void write_camera(st_scene_writer *writer, const st_draft_node *node) {
    const st_camera *camera = node->camera;
    st_attribute(st_write_line(writer, "<camera"), "name", node->name);
    st_number_attribute(&writer->out, "fov", glm_rad(camera->fov));
    st_number_attribute(&writer->out, "aspectRatio", node->aspect);
    st_attribute(&writer->out, "projectionType", st_projection_name(camera));
    st_write_enter(writer);
    st_write_numbers(writer, "<clipping", (const char *[]){"near", "far", NULL},
                     (float[]){camera->near, camera->far});
    st_write_leave(writer, "</camera>\n");
}

static void write_node(st_scene_writer *writer, const st_draft_node *node) {
    versors turn = node->transform.rotation;
    st_attribute(st_write_line(writer, "<node"), "name", node->name);
    st_write_enter(writer);
    st_vector_element(st_write_line(writer, ""), "<position", "xyz", node->transform.position);
    st_write_numbers(writer, "<rotation", (const char *[]){"qw", "qx", "qy", "qz", NULL},
                     (float[]){turn.w, turn.x, turn.y, turn.z});
    st_vector_element(st_write_line(writer, ""), "<scale", "xyz", node->transform.scale);
    st_write_user_data(writer, node);
    for (size_t i = 0; i < node->child_count; i++)
        write_node(writer, &node->children[i]);
    st_write_light(writer, node, (const char *[]){"point", "directional", "spot"});
    if (node->camera)
        write_camera(writer, node);
    st_write_entity(writer, node);
    st_write_leave(writer, "</node>\n");
}

st_span st_write_dotscene(st_arena *arena, const st_draft *draft) {
    return st_write_draft(arena, draft, "1.1", write_node);
}
