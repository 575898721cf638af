#include "native/plan/scene_write.h"

#include "files/input_limits.h"
#include "native/model/lighting.h"
#include "xml/markup.h"

typedef struct {
    st_text out;
    const st_plan *plan;
    const char *navmesh;
    bool is_ogre;
    size_t depth;
} scene_writer;

// Starts a line with this text, and returns where to go on.
static st_text *line(scene_writer *writer, const char *text) {
    memset(st_text_extend(&writer->out, 2 * writer->depth), ' ', 2 * writer->depth);
    st_text_add(&writer->out, text);
    return &writer->out;
}

static void enter(scene_writer *writer) {
    st_text_add(&writer->out, ">\n");
    writer->depth++;
}

static void leave(scene_writer *writer, const char *end_tag) {
    writer->depth--;
    line(writer, end_tag);
}

// An empty element; `names` end with NULL.
static void write_numbers(scene_writer *writer, const char *opening, const char *const *names,
                          const float *values) {
    line(writer, opening);
    for (; *names; names++)
        st_number_attribute(&writer->out, *names, *values++);
    st_text_add(&writer->out, "/>\n");
}

static void write_transform(scene_writer *writer, st_transform transform) {
    versors q = transform.rotation;
    st_vector_element(line(writer, ""), "<position", "xyz", transform.position);
    if (writer->is_ogre)
        write_numbers(writer, "<rotation", (const char *[]){"qw", "qx", "qy", "qz", NULL},
                      (float[]){q.w, q.x, q.y, q.z});
    else
        write_numbers(writer, "<quaternion", (const char *[]){"x", "y", "z", "w", NULL}, q.raw);
    st_vector_element(line(writer, ""), "<scale", "xyz", transform.scale);
}

static void write_property(scene_writer *writer, st_property property) {
    st_attribute(line(writer, "<property"), "name", property.key);
    st_attribute(&writer->out, "type", property.type);
    st_attribute(&writer->out, "data", st_copy(writer->plan->arena, property.value));
    st_text_add(&writer->out, "/>\n");
}

static void write_user_data(scene_writer *writer, const st_planned_node *node) {
    const st_model_object *object = node->object;
    st_property metadata[ST_MOST_METADATA];
    bool has_role = writer->is_ogre
                        ? node->parsed.role != ST_ROLE_PROP
                        : object->kind != ST_OBJECT_LIGHT && object->kind != ST_OBJECT_CAMERA;
    st_name name = node->is_carrier ? st_name_parse(node->entity) : node->parsed;
    size_t count = has_role ? st_name_metadata(name, metadata) : 0;
    if (!count && !(writer->is_ogre && object->properties.count))
        return;
    line(writer, "<userData");
    enter(writer);
    for (size_t i = 0; i < count; i++)
        write_property(writer, metadata[i]);
    if (writer->is_ogre && node->parsed.role == ST_ROLE_NAVMESH && writer->navmesh)
        write_property(writer, (st_property){"meshFile", "str", st_span_of(writer->navmesh)});
    ST_EACH (property, object->properties)
        if (writer->is_ogre && !(has_role && st_is_metadata_key(st_span_of(property->key))))
            write_property(writer, *property);
    leave(writer, "</userData>\n");
}

static void write_entity(scene_writer *writer, const st_planned_node *node) {
    // Ogre's own loader knows no markers, and would draw them.
    const char *kept = node->object->mesh_file;
    if (writer->is_ogre && !node->mesh && !(kept && st_role_is_drawn(node->parsed.role)))
        return;
    const char *file = node->mesh                                      ? node->mesh->file
                       : node->is_carrier                              ? writer->plan->carrier_mesh
                       : node->parsed.role == ST_ROLE_NAVMESH && !kept ? writer->navmesh
                                                                       : kept;
    st_attribute(line(writer, "<entity"), "name", node->entity ? node->entity : node->name);
    if (file)
        st_attribute(&writer->out, "meshFile", file);
    st_text_add(&writer->out, "/>\n");
}

static void write_light(scene_writer *writer, const st_planned_node *node) {
    const st_plan *plan = writer->plan;
    st_light light = st_convert_light(&plan->model->lights.items[node->object->data],
                                      plan->options->has_classic_lighting);
    st_attribute(line(writer, "<light"), "name", node->name);
    st_attribute(&writer->out, "type",
                 writer->is_ogre && light.type == ST_SPOT_LIGHT ? "spot"
                                                                : st_light_type_names[light.type]);
    enter(writer);
    st_vector_element(line(writer, ""), "<colourDiffuse", "rgb", light.diffuse);
    st_vector_element(line(writer, ""), "<colourSpecular", "rgb", light.specular);
    if (light.has_cone)
        write_numbers(writer, "<lightRange", (const char *[]){"inner", "outer", "falloff", NULL},
                      (float[]){light.inner, light.outer, light.falloff});
    if (light.has_attenuation)
        write_numbers(writer, "<lightAttenuation",
                      (const char *[]){"range", "constant", "linear", "quadratic", NULL},
                      (float[]){light.range, light.constant, light.linear, light.quadratic});
    leave(writer, "</light>\n");
}

static void write_camera(scene_writer *writer, const st_planned_node *node) {
    const st_model *model = writer->plan->model;
    const st_model_camera *camera = &model->cameras.items[node->object->data];
    float fov = 2 * atanf(camera->half_height);
    float clipping[] = {glm_max(camera->near * model->metres_per_unit, 1e-4F),
                        camera->far * model->metres_per_unit};
    st_attribute(line(writer, "<camera"), "name", node->name);
    st_number_attribute(&writer->out, "fov", writer->is_ogre ? fov : glm_deg(fov));
    if (writer->is_ogre)
        st_number_attribute(&writer->out, "aspectRatio", camera->aspect);
    st_attribute(&writer->out, "projectionType",
                 camera->is_orthographic ? "orthographic" : "perspective");
    enter(writer);
    write_numbers(writer, "<clipping",
                  writer->is_ogre ? (const char *[]){"near", "far", NULL}
                                  : (const char *[]){"nearPlaneDist", "farPlaneDist", NULL},
                  clipping);
    leave(writer, "</camera>\n");
}

static void write_node(scene_writer *writer, const st_planned_node *node,
                       const st_planned_node *parent) {
    if (writer->depth > ST_MAX_DEPTH)
        st_fail("\"%s\" has over %d parents, which is the limit", node->name, ST_MAX_DEPTH);
    st_attribute(line(writer, "<node"), "name", node->name);
    enter(writer);
    // The navmesh's vertices are in world space already.
    bool is_in_world = node->parsed.role == ST_ROLE_NAVMESH && !writer->is_ogre;
    write_transform(writer,
                    is_in_world ? st_no_transform()
                    : parent ? st_relative_transform(&parent->placement.node, node->placement.node)
                             : node->placement.node);
    if (writer->is_ogre)
        write_user_data(writer, node);
    ST_EACH (child, node->children)
        write_node(writer, *child, node);
    if (node->object->kind == ST_OBJECT_LIGHT)
        write_light(writer, node);
    else if (node->object->kind == ST_OBJECT_CAMERA)
        write_camera(writer, node);
    else
        write_entity(writer, node);
    if (!writer->is_ogre)
        write_user_data(writer, node);
    leave(writer, "</node>\n");
}

st_span st_write_scene(const st_plan *plan, const char *navmesh) {
    bool is_classic = plan->options->has_classic_lighting;
    scene_writer writer = {
        {.arena = plan->arena}, plan, navmesh, plan->options->is_ogre_dialect, .depth = 2};
    st_text_format(&writer.out, ST_XML_DECLARATION "<scene formatVersion=\"%s\">\n  <nodes>\n",
                   writer.is_ogre ? "1.1" : "1.0.0");
    ST_EACH (node, plan->roots)
        write_node(&writer, *node, NULL);
    vec3s world = glms_vec3_clamp(st_screen_colour(plan->model->world_colour, is_classic), 0, 1);
    st_text_add(&writer.out, "  </nodes>\n  <environment>\n");
    st_vector_element(&writer.out, "    <colourAmbient", "rgb",
                      plan->model->has_ambient ? plan->model->ambient
                                               : st_ambient_of(world, is_classic));
    st_vector_element(&writer.out, "    <colourBackground", "rgb", world);
    st_text_add(&writer.out, "  </environment>\n</scene>\n");
    return st_text_span(&writer.out);
}
