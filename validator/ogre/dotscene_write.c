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

static void write_transform(st_scene_writer *writer, const st_transform *transform) {
    versors turn = transform->rotation;
    st_vector_element(st_write_line(writer, ""), "<position", "xyz", transform->position);
    st_write_numbers(writer, "<rotation", (const char *[]){"qw", "qx", "qy", "qz", NULL},
                     (float[]){turn.w, turn.x, turn.y, turn.z});
    st_vector_element(st_write_line(writer, ""), "<scale", "xyz", transform->scale);
}

// Ogre's DTD has a key's <translation>, but its loader reads <position>.
static void write_animation(st_scene_writer *writer, const st_node_animation *animation) {
    const st_bone_track *track = &animation->track;
    st_attribute(st_write_line(writer, "<animation"), "name", animation->name);
    st_number_attribute(&writer->out, "length", track->keys.items[track->keys.count - 1].seconds);
    st_text_add(&writer->out, " enable=\"false\" loop=\"false\" interpolationMode=\"linear\""
                              " rotationInterpolationMode=\"linear\"");
    st_write_enter(writer);
    ST_EACH (key, track->keys) {
        st_number_attribute(st_write_line(writer, "<keyframe"), "time", key->seconds);
        st_write_enter(writer);
        write_transform(writer, &key->change);
        st_write_leave(writer, "</keyframe>\n");
    }
    st_write_leave(writer, "</animation>\n");
}

static void write_animations(st_scene_writer *writer, const st_draft_node *node) {
    if (!node->animations.count)
        return;
    st_write_line(writer, "<animations");
    st_write_enter(writer);
    ST_EACH (animation, node->animations)
        write_animation(writer, animation);
    st_write_leave(writer, "</animations>\n");
}

static void write_node(st_scene_writer *writer, const st_draft_node *node) {
    st_attribute(st_write_line(writer, "<node"), "name", node->name);
    st_write_enter(writer);
    write_transform(writer, &node->transform);
    st_write_user_data(writer, node);
    write_animations(writer, node);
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
