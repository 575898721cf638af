// Writes a draft in the game's dialect, or as DotScene 1.1.
#include "formats/draft.h"

#include "formats/dialect.h"
#include "xml/markup.h"

typedef struct {
    st_text out;
    size_t depth;
} scene_writer;

void st_add_metadata(st_arena *arena, st_draft_node *node, st_name name) {
    node->properties.items = ST_ARRAY(arena, st_property, ST_MOST_METADATA);
    node->properties.capacity = ST_MOST_METADATA;
    node->properties.count = st_name_metadata(name, node->properties.items);
}

// Starts a line with this text, and returns where to go on.
static st_text *write_line(scene_writer *writer, const char *text) {
    memset(st_text_extend(&writer->out, 2 * writer->depth), ' ', 2 * writer->depth);
    st_text_add(&writer->out, text);
    return &writer->out;
}

// Ends a start tag.
static void write_enter(scene_writer *writer) {
    st_text_add(&writer->out, ">\n");
    writer->depth++;
}

static void write_leave(scene_writer *writer, const char *end_tag) {
    writer->depth--;
    write_line(writer, end_tag);
}

// An empty element; `names` end with NULL.
static void write_numbers(scene_writer *writer, const char *opening, const char *const *names,
                          const float *values) {
    write_line(writer, opening);
    for (; *names; names++)
        st_number_attribute(&writer->out, *names, *values++);
    st_text_add(&writer->out, "/>\n");
}

static void write_user_data(scene_writer *writer, const st_draft_node *node) {
    if (!node->properties.count)
        return;
    write_line(writer, "<userData");
    write_enter(writer);
    ST_EACH (property, node->properties) {
        st_attribute(write_line(writer, "<property"), "name", property->key);
        st_attribute(&writer->out, "type", property->type);
        st_attribute(&writer->out, "data", st_copy(writer->out.arena, property->value));
        st_text_add(&writer->out, "/>\n");
    }
    write_leave(writer, "</userData>\n");
}

static void write_entity(scene_writer *writer, const st_draft_node *node) {
    if (!node->entity)
        return;
    st_attribute(write_line(writer, "<entity"), "name", node->entity);
    if (node->mesh_file)
        st_attribute(&writer->out, "meshFile", node->mesh_file);
    st_text_add(&writer->out, "/>\n");
}

static void write_light(scene_writer *writer, const st_draft_node *node,
                        const char *const type_names[3]) {
    const st_light *light = node->light;
    if (!light)
        return;
    st_attribute(write_line(writer, "<light"), "name", node->name);
    st_attribute(&writer->out, "type", type_names[light->type]);
    if (light->is_shadowless)
        st_attribute(&writer->out, "castShadows", "false");
    write_enter(writer);
    st_vector_element(write_line(writer, ""), "<colourDiffuse", "rgb", light->diffuse);
    st_vector_element(write_line(writer, ""), "<colourSpecular", "rgb", light->specular);
    if (light->has_cone)
        write_numbers(writer, "<lightRange", (const char *[]){"inner", "outer", "falloff", NULL},
                      (float[]){light->inner, light->outer, light->falloff});
    if (light->has_attenuation)
        write_numbers(writer, "<lightAttenuation",
                      (const char *[]){"range", "constant", "linear", "quadratic", NULL},
                      (float[]){light->range, light->constant, light->linear, light->quadratic});
    write_leave(writer, "</light>\n");
}

// The game has degrees, and Ogre radians and an aspect ratio.
static void write_camera(scene_writer *writer, const st_draft_node *node, st_dialect dialect) {
    static const char *const clipping[ST_DIALECTS][3] = {
        [ST_GAME_DIALECT] = {"nearPlaneDist", "farPlaneDist"}, [ST_OGRE_DIALECT] = {"near", "far"}};
    const st_camera *camera = node->camera;
    if (!camera)
        return;
    st_attribute(write_line(writer, "<camera"), "name", node->name);
    st_number_attribute(&writer->out, "fov",
                        dialect == ST_OGRE_DIALECT ? glm_rad(camera->fov) : camera->fov);
    if (dialect == ST_OGRE_DIALECT)
        st_number_attribute(&writer->out, "aspectRatio", node->aspect);
    st_attribute(&writer->out, "projectionType",
                 camera->is_orthographic ? "orthographic" : "perspective");
    write_enter(writer);
    write_numbers(writer, "<clipping", clipping[dialect], (float[]){camera->near, camera->far});
    write_leave(writer, "</camera>\n");
}

static st_span write_draft(st_arena *arena, const st_draft *draft, const char *version,
                           void (*write_node)(scene_writer *writer, const st_draft_node *node)) {
    scene_writer writer = {.out = {.arena = arena}, .depth = 2};
    st_text_format(&writer.out, ST_XML_DECLARATION "<scene formatVersion=\"%s\">\n  <nodes>\n",
                   version);
    for (size_t i = 0; i < draft->node_count; i++)
        write_node(&writer, &draft->nodes[i]);
    st_text_add(&writer.out, "  </nodes>\n  <environment>\n");
    st_vector_element(&writer.out, "    <colourAmbient", "rgb", draft->ambient);
    st_vector_element(&writer.out, "    <colourBackground", "rgb", draft->background);
    st_text_add(&writer.out, "  </environment>\n</scene>\n");
    return st_text_span(&writer.out);
}

static void write_game_node(scene_writer *writer, const st_draft_node *node) {
    st_attribute(write_line(writer, "<node"), "name", node->name);
    write_enter(writer);
    st_vector_element(write_line(writer, ""), "<position", "xyz", node->transform.position);
    write_numbers(writer, "<quaternion", (const char *[]){"x", "y", "z", "w", NULL},
                  node->transform.rotation.raw);
    st_vector_element(write_line(writer, ""), "<scale", "xyz", node->transform.scale);
    write_light(writer, node, st_light_type_names);
    write_camera(writer, node, ST_GAME_DIALECT);
    write_entity(writer, node);
    write_user_data(writer, node);
    write_leave(writer, "</node>\n");
}

st_span st_write_scene(st_arena *arena, const st_draft *draft) {
    return write_draft(arena, draft, "1.0.0", write_game_node);
}

static void write_transform(scene_writer *writer, const st_transform *transform) {
    versors turn = transform->rotation;
    st_vector_element(write_line(writer, ""), "<position", "xyz", transform->position);
    write_numbers(writer, "<rotation", (const char *[]){"qw", "qx", "qy", "qz", NULL},
                  (float[]){turn.w, turn.x, turn.y, turn.z});
    st_vector_element(write_line(writer, ""), "<scale", "xyz", transform->scale);
}

// Ogre's DTD has a key's <translation>, but its loader reads <position>.
static void write_animation(scene_writer *writer, const st_node_animation *animation) {
    const st_bone_track *track = &animation->track;
    st_attribute(write_line(writer, "<animation"), "name", animation->name);
    st_number_attribute(&writer->out, "length", track->keys.items[track->keys.count - 1].seconds);
    st_text_add(&writer->out, " enable=\"false\" loop=\"false\" interpolationMode=\"linear\""
                              " rotationInterpolationMode=\"linear\"");
    write_enter(writer);
    ST_EACH (key, track->keys) {
        st_number_attribute(write_line(writer, "<keyframe"), "time", key->seconds);
        write_enter(writer);
        write_transform(writer, &key->change);
        write_leave(writer, "</keyframe>\n");
    }
    write_leave(writer, "</animation>\n");
}

static void write_animations(scene_writer *writer, const st_draft_node *node) {
    if (!node->animations.count)
        return;
    write_line(writer, "<animations");
    write_enter(writer);
    ST_EACH (animation, node->animations)
        write_animation(writer, animation);
    write_leave(writer, "</animations>\n");
}

// In the order that the DTD asks for.
static void write_dotscene_node(scene_writer *writer, const st_draft_node *node) {
    st_attribute(write_line(writer, "<node"), "name", node->name);
    write_enter(writer);
    write_transform(writer, &node->transform);
    write_user_data(writer, node);
    write_animations(writer, node);
    for (size_t i = 0; i < node->child_count; i++)
        write_dotscene_node(writer, &node->children[i]);
    write_light(writer, node, (const char *[]){"point", "directional", "spot"});
    write_camera(writer, node, ST_OGRE_DIALECT);
    write_entity(writer, node);
    write_leave(writer, "</node>\n");
}

st_span st_write_dotscene(st_arena *arena, const st_draft *draft) {
    return write_draft(arena, draft, "1.1", write_dotscene_node);
}
